"""The pieces of Korean grammar that the patterns are built from."""

import re
from operator import add

from summarizer.highlights.patterns import START, SYLLABLE, Cue, Lexicon, one_of
from summarizer.text.korean import morphemes

# A phrase is looked up by one or two of its syllables, since Korean chat is careless with spaces.
LEXICON = Lexicon(
    lambda phrase: max(phrase.split("#"), key=len)[:2], lambda text: [*text, *map(add, text, text[1:])]
)
cue = LEXICON.add

_FINALS = 28
_NIEUN, _RIEUL, _MIEUM, _BIEUP, _SSANG_SIOT = 4, 8, 16, 17, 20


def _closed_by(final: int) -> str:
    """Every syllable with this final consonant, as the inside of a character class."""
    return "".join(chr(code) for code in range(ord("가") + final, ord("힣") + 1, _FINALS))


N, L, M, B, SS = map(_closed_by, (_NIEUN, _RIEUL, _MIEUM, _BIEUP, _SSANG_SIOT))
PAST = SS.replace("있", "").replace("겠", "")
YO = "[요용여욤염영유]?"
NIDA = "니[다당닷더]"
H = SYLLABLE


def inflected(stems: str) -> str:
    """Verb stems for a list, each also with an ending fused to its last syllable: 보 gives 본, 볼, 봄, 봅."""
    forms = []
    for stem in stems.split():
        last = ord(stem[-1])
        is_open = (last - ord("가")) % _FINALS == 0
        finals = (0, _NIEUN, _RIEUL, _MIEUM, _BIEUP) if is_open else (0,)
        forms += [stem[:-1] + chr(last + final) for final in finals]
    return ", ".join(forms)


FIRST_PERSON = cue(f"{START}<내가, 제가, 저희가>", "[은는건]<내가, 제가>")
QUESTION_WORD = cue(
    f"{START}<뭐, 뭘, 뭔, 무슨, 누[가구굴], 언제, 어디, 어딨, 어떻게, 어떡, 어느, 얼마, 몇, 며칠, 왜>"
    "(?!든|라도|나 |에게도|한테도|도 )"
)
_PAST_OR_HABIT = cue(
    f"{START}<방금, 아까, 어제, 이미, 벌써, 지난, 저번, 작년, 원래, 맨날, 항상, 요즘, 가끔, 처음>",
    "<중임, 중이, 중입>",
)
_PAST_ENDING = re.compile(f"[{PAST}]{H}{{1,4}}$")
_VERBS = ("VV", "VX", "XSV")
_PREDICATES = (*_VERBS, "VA", "XSA", "VCP", "VCN")
_STATES = re.compile(one_of("되 있 없 알 모르 싶 보이 같 걸리 남 끝나 나오 오 맞 들"))


def looks_back(text: str, found: set[Cue]) -> bool:
    """At the past, a habit or something under way."""
    return _PAST_OR_HABIT in found or bool(_PAST_ENDING.search(text, len(text) - 5))


def ends_in_action(text: str) -> bool:
    tag, base = _last_predicate(text)
    return tag.startswith(_VERBS) and not _STATES.fullmatch(base)


def ends_in_description(text: str) -> bool:
    tag, _ = _last_predicate(text)
    return bool(tag) and not tag.startswith(_VERBS)


def _last_predicate(text: str) -> tuple[str, str]:
    """The tag and base of the last word's predicate, if an ending follows it."""
    text = " ".join(text.rsplit(" ", 2)[-2:])
    parts = morphemes(text)
    if parts and ("E" in parts[-1].tag or parts[-1].tag == "JX"):
        start = text.rfind(" ") + 1
        for part in reversed(parts):
            if part.start >= start and part.tag.startswith(_PREDICATES):
                return part.tag, part.base
    return "", ""
