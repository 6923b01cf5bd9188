"""Which language a chat is in. It decides on a model, and a model never gets a language that it lacks."""

import re
from collections import Counter
from collections.abc import Iterable

from summarizer.decoding import composed
from summarizer.text.normalize import URL

UNDETERMINED = "und"

_SAMPLED_TEXTS = 400
_SAMPLED_CHARACTERS = 400
# With the number of Latin letters that one character is worth.
_SCRIPTS = {
    "ko": (re.compile(r"[가-힣ㄱ-ㅣ]"), 4),
    "zh": (re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]"), 4),
    "ru": (re.compile(r"[\u0400-\u04ff]"), 1),
    "el": (re.compile(r"[\u0370-\u03ff]"), 1),
    "he": (re.compile(r"[\u0590-\u05ff]"), 1),
    "ar": (re.compile(r"[\u0600-\u06ff]"), 1),
    "hi": (re.compile(r"[\u0900-\u097f]"), 1),
    "th": (re.compile(r"[\u0e00-\u0e7f]"), 1),
}
_KANA = re.compile(r"[\u3040-\u30ff]")
_UKRAINIAN = re.compile(r"[іїєґ]")
_LATIN_WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ]+")
_LETTER = re.compile(r"[^\W\d_]")

# Each language's commonest words, less those that are also common in English chat.
COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": """the and you to of it that for this with have are what be not but can just we my your i is in
            on at will so if about there they he she was how do yes ok thanks please see ll don when who why
            would should could from going get got know think need any some good here now one out up our hi hey
            sure tomorrow today tonight let yeah""",
        "es": """el la los las que de en un una por para con es está pero muy como qué sí yo lo se del al
            mañana hoy gracias hola vale bien también hay tengo vamos puedo eso esto ya las nos te mi y""",
        "pt": """o os que de em um uma por para com é está mas muito como não sim eu você da dos das na amanhã
            hoje obrigado obrigada também tem vou vamos isso já pra né e ao""",
        "fr": """le la les des que de en un une pour avec est et mais très pas oui je tu vous nous il elle du
            au demain merci bonjour aussi ça ce qui dans sur suis ai c j""",
        "de": """der die das und ist ich du wir nicht ein eine mit für auf zu den dem es auch aber ja nein
            morgen heute danke noch schon wie kann habe bin um im bei wer uhr""",
        "it": """il lo la gli le che di un una per con è ma molto non sì io ci del della al alle domani oggi
            grazie ciao anche sono ho questo bene va e""",
        "nl": """de het een en ik je jij wij niet met voor op te dat maar ook ja nee morgen vandaag bedankt
            nog wel kan heb ben van zijn om er naar""",
        "id": """yang dan di ke dari ini itu saya aku kamu kita tidak nggak gak ada untuk dengan sudah udah
            bisa besok juga mau apa aja jam nanti""",
        "tr": "ve bir bu için ile ben sen biz değil evet hayır yarın bugün çok da de mi ne var yok tamam ama",
        "pl": "nie się że na jest jak ale tak co ja ty jutro dzisiaj czy już dla mam będzie też w z",
        "sv": "och att det är jag du vi inte en ett på för med som har kan ska imorgon idag tack också",
        "vi": "và là của có không tôi bạn mình anh em được cho này với đi nhé rồi mai nay thì",
        "tl": "ang ng mga sa na ako ka siya tayo kami hindi oo po ba naman lang bukas salamat yung",
    }.items()
}


def detect_language(texts: Iterable[str]) -> str:
    """An ISO 639-1 code, or `und`. Korean with English in it is Korean, unless English clearly prevails."""
    texts = list(texts)
    sample = texts[:: len(texts) // _SAMPLED_TEXTS + 1]
    text = URL.sub(" ", " ".join(text[:_SAMPLED_CHARACTERS] for text in sample))
    text = composed(text).lower()
    words = _LATIN_WORD.findall(text)
    if not text.isascii():
        latin = sum(map(len, words))
        counts = {code: len(script.findall(text)) for code, (script, _) in _SCRIPTS.items()}
        code = max(counts, key=lambda code: counts[code] * _SCRIPTS[code][1])
        if len(_LETTER.findall(text)) > 2 * (latin + sum(counts.values())):
            return UNDETERMINED
        weight = counts[code] * _SCRIPTS[code][1]
        # Loose English nouns, as in developers' Korean, do not make a text English.
        if weight > latin or (3 * weight > latin and _latin_language(words) == UNDETERMINED):
            return _within_script(code, text, counts[code])
    return _latin_language(words)


def _within_script(code: str, text: str, characters: int) -> str:
    if code == "zh" and len(_KANA.findall(text)) > characters / 10:
        return "ja"
    return "uk" if code == "ru" and _UKRAINIAN.search(text) else code


def _latin_language(words: list[str]) -> str:
    counts = Counter(words)
    # Capped, so that one frequent look-alike (Polish "to", Dutch "is") cannot decide.
    cap = 1 + len(words) // 40
    hits = {
        language: sum(min(counts[word], cap) for word in counts.keys() & common)
        for language, common in COMMON_WORDS.items()
    }
    language = max(hits, key=hits.__getitem__)
    accented = sum(count for word, count in counts.items() if not word.isascii())
    if not hits[language] or hits[language] < len(words) / 10:
        return UNDETERMINED
    return UNDETERMINED if language == "en" and accented > hits["en"] / 2 else language
