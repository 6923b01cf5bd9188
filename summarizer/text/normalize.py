"""Chat spelling turned into plain spelling, for analysis only. Quotations keep the author's words."""

import re

from summarizer.decoding import composed
from summarizer.text.memo import remembered

URL = re.compile(r"(?:https?://|www\.)[^\s<>\"]+", re.IGNORECASE)
LAUGHTER = r"a?(?:h[ae]){2,}h?|l+o+l+z?|lmf?ao+|rofl|xd+"


def _table(entries: str) -> dict[str, str]:
    pairs = (entry.strip().partition("=") for entry in entries.split(","))
    return {short: full for shorts, _, full in pairs for short in shorts.split()}


_JAMO = _table("""
    ㅇㅋ ㅇㅋㅇㅋ ㅇㅋㄷㅋ=오케이, ㅇㅇ ㅇㅇㅇ ㅇ=응, ㄴㄴ ㄴㄴㄴ=아니, ㄱ ㄱㄱ ㄱㄱㄱ ㄱㄱㅆ=가자,
    ㄱㅅ ㄱㅅㄱㅅ ㄳ=감사, ㅈㅅ=죄송, ㅊㅋ ㅊㅋㅊㅋ=축하, ㅅㄱ=수고, ㅇㅈ=인정, ㄹㅇ=진짜, ㄱㅊ=괜찮아,
    ㅁㄹ=몰라, ㅇㄷ=어디, ㄱㄴ=가능, ㅂㄱㄴ=불가능, ㅎㅇ=안녕, ㅂㅂ ㅂㅇ ㅃㅃ=잘 가, ㄱㄷ=기다려""")
_KOREAN = _table("""
    걍=그냥, 넘 넘나=너무, 글구 글고 그리구=그리고, 근뎅=근데, 어케 어캐=어떻게, 어떰 어떄=어때, 젤=제일,
    머=뭐, 넵 넹 넴 네네 넵넵 넹넹 옙 네엡=네, 웅 웅웅 응응=응, 오키 오키오키 오케=오케이, 조아 죠아=좋아,
    조아요=좋아요, 마자=맞아, 않이=아니, 글쿤=그렇군, 나두=나도, 저두=저도, 그걸루=그걸로, 암튼=아무튼,
    알써 알쓰=알았어, 담에=다음에, 담엔=다음에는, 첨=처음, 첨에=처음에, 갠적으로=개인적으로, 일케=이렇게""")
_KOREAN_STEMS = _table("""
    담주=다음 주, 다담주=다다음 주, 담달=다음 달, 담번=다음번, 담날=다음 날, 담학기=다음 학기,
    낼모레=모레, 셤=시험, 생파=생일 파티, 겜=게임""")
_ENGLISH = _table("""
    u=you, ur=your, pls plz=please, thx thanx ty tysm=thanks, abt=about, ppl=people, bc cuz coz=because,
    tmrw tmr tmw tomoz 2moro=tomorrow, tonite 2nite=tonight, 2day=today, thru=through, tho=though, b4=before,
    w/=with, w/o=without, rn=right now, idk dunno=i do not know, imo imho=i think, btw=by the way,
    nvm=never mind, lmk=let me know, wfm=works for me, sgtm=sounds good to me, lgtm=looks good to me,
    np=no problem, omw=on my way, gonna=going to, wanna=want to, gotta=have to, lemme=let me, gimme=give me,
    kk okay okey oki=ok, yep yup yeah yea ya=yes, nope nah=no, srsly=seriously, prob probs prolly=probably,
    tues=tuesday, weds=wednesday, thu thur thurs=thursday, fri=friday, hrs=hours, mins=minutes, mtg=meeting,
    can't cant cannot=can not, won't wont=will not, shan't=shall not, ain't aint=is not, let's lets=let us,
    im=i am, ive=i have, youre=you are, youll=you will, youve=you have, theyre=they are, theyll=they will,
    weve=we have, itll=it will, itd=it would, thats that's=that is, it's=it is, whats what's=what is,
    theres there's=there is, here's=here is, hes he's=he is, shes she's=she is, whos who's=who is,
    wheres where's=where is, hows how's=how is, when's=when is""")
_CLITICS = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\u200b\u2060\ufeff\ud800-\udfff]")
HANGUL = re.compile(r"[ㄱ-ㅣ가-힣]")
_JAMO_RUN = re.compile(r"[ㄱ-ㅣ]+")
_KOREAN_WORD = re.compile(r"[가-힣]+")
_KOREAN_STEM = re.compile("|".join(sorted(_KOREAN_STEMS, key=len, reverse=True)))
# 낼 is also "will pay" or "will hand in", as in 돈 낼 수 있어 and 내가 낼게.
_TOMORROW = re.compile(
    r"(?<![가-힣])(?<![돈비을를] )낼(?=[은도까부이로의]|아침|점심|저녁|오[전후]|밤|봐|\d|$|[^가-힣])"
    r"(?!까(?!지))(?! (?:수|거|것|게|께|때|돈|예정|생각|사람|듯|테)(?![가-힣])| 거[야예에임]| 테니)"
)
_WEEKDAY = re.compile(r"(?<=[월화수목금토일])욜")
_ENGLISH_WORD = re.compile(
    r"(?<![\w@#./-])(?:w/o?(?!\w)|[a-z0-9]+(?:'[a-z]+)?(?![\w@/-]|\.\w))", re.IGNORECASE
)
_NEGATION = re.compile(r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)n'?t")
_LAUGHTER = re.compile(LAUGHTER)
_STRETCHED = re.compile(r"([a-z가-힣!?~])\1{3,}")

# Nearly every word is spelled plainly. One look for what the rules above need spares it all of them.
_MAY_BE_CHAT_SPELLING = re.compile(
    rf"(.)\1\1\1|[ㄱ-ㅣ욜]|^(?:{_KOREAN_STEM.pattern}|(?:{LAUGHTER}|{_NEGATION.pattern})\b)"
    r"|[a-z][^\x00-\x7f]|[^\x00-\x7f][a-z]"
)


@remembered
def normalize(text: str) -> str:
    """Laughter dropped and abbreviations spelled out, on one line. Links and the case of other words stay."""
    text = composed(text)
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    if "낼" in text:
        text = _TOMORROW.sub("내일", text)
    return " ".join(filter(None, map(_respell, text.split())))


@remembered
def _respell(token: str) -> str:
    """Of what stands between two spaces. A link runs to its end."""
    bare = token.rstrip(".,:?!").lower()
    if bare.isalpha() and bare not in _ENGLISH and not _MAY_BE_CHAT_SPELLING.search(token.lower()):
        return _KOREAN.get(bare, token[: len(bare)]) + token[len(bare) :]
    link = URL.search(token)
    text, rest = (token[: link.start()], token[link.start() :]) if link else (token, "")
    text = _STRETCHED.sub(lambda run: run[0][:2], text.replace("’", "'"))
    if HANGUL.search(text):
        text = _JAMO_RUN.sub(_spell_jamo, text)
        text = _WEEKDAY.sub("요일", text)
        text = _KOREAN_WORD.sub(_spell_korean, text)
    return " ".join((_ENGLISH_WORD.sub(_spell_english, text) + rest).split())


def _spell_korean(match: re.Match[str]) -> str:
    if stem := _KOREAN_STEM.match(match[0]):
        return _KOREAN_STEMS[stem[0]] + match[0][stem.end() :]
    return _KOREAN.get(match[0], match[0])


def _spell_jamo(run: re.Match[str]) -> str:
    # Laughter may follow, and ㅇㅋ itself ends in its letter: ㅇㅋㅋㅋ.
    word = _JAMO.get(run[0]) or _JAMO.get(run[0][:2]) or _JAMO.get(run[0].strip("ㅋㅎㅠㅜㅡ"), "")
    return f" {word} "


def _spell_english(match: re.Match[str]) -> str:
    word = match[0].lower()
    if word in _ENGLISH:
        return _ENGLISH[word]
    if _LAUGHTER.fullmatch(word):
        return ""
    if negation := _NEGATION.fullmatch(word):
        return f"{negation[1]} not"
    stem, _, clitic = match[0].partition("'")
    return f"{stem} {_CLITICS[clitic.lower()]}" if clitic.lower() in _CLITICS else match[0]
