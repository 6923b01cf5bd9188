"""The words of a generated sentence that may name a person, a place or a product."""

import re
from collections.abc import Iterator

from summarizer.grounding.english import AUXILIARIES, JOINERS, LATIN_WORD, NEGATIONS
from summarizer.grounding.korean import NAME_WITH_PARTICLE
from summarizer.grounding.lexicon import spellings, word_set
from summarizer.text.korean import morphemes
from summarizer.text.normalize import HANGUL, URL
from summarizer.text.words import Kind, words

_OPENERS = word_set("""
    a an the this these those there it its he his she her they their and or to of in on at for with from by
    about as after before during then also now some all both each every other others another most many one
    something everything someone somebody everyone everybody people according however therefore meanwhile
    later finally instead currently apparently recently due despite unfortunately eventually otherwise next
    last ok""").union(AUXILIARIES, JOINERS, NEGATIONS)

# Many given names, such as 지원 and 하늘, are also nouns. They are known by their syllables and place.
_SYLLABLES = (
    "가강건경광규균근기길나남늘다단대덕도동두라람란래량련렬령례로록룡루률리린림마명문미민바배범별병보"
    "복봄봉비빈빛사산상새서석선설섭성세소솔솜송수숙순슬승시식신아안애양언엄여연열엽영예오옥온완요용우"
    "욱운웅원유윤율은을음의이익인일임자재정제조종주준중지진찬창채천철초춘충치태택필하한해혁현형혜호홍"
    "화환효후훈휘희결겸"
)
_SURNAMES = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민"
_PERSON = re.compile(
    rf"(?<![가-힣])(?P<name>[{_SURNAMES}]??[{_SYLLABLES}]{{2}})"
    r"(?:(?P<sure>(?: ?씨| ?님|이(?=[가는랑와도를의])|에게|한테)[가-힣]{0,2})"
    r"|[이가은는와과]|이?랑)(?![가-힣])"
)
_NOT_NAMES = word_set("""
    선수 의원 의사 기사 강사 주인 주민 남자 여자 아이 상대 상사 후배 선배 동기 형제 가수 배우 연인 애인 기자
    임원 단원 조원 요원 시민 지인 우리 자신 서로 사이 이유 하나 아래 선생 사장 비용 일정 인원 주문
    사람 요일 주소 시기 인사 수리 남은 재정""")
# In Korean these serve as names, and a model that never saw the speakers' own is quick to supply one.
_RELATIONS = spellings("""
    mother=엄마 어머니 어머님, father=아빠 아버지 아버님, grandmother=할머니 할머님,
    grandfather=할아버지 할아버님, uncle=삼촌, aunt=이모, paternal aunt=고모, sister=언니 누나, brother=오빠,
    younger=동생, son=아들, husband=남편 신랑, wife=아내 와이프,
    team lead=팀장, director=부장, professor=교수""")


def synonyms(name: str) -> list[str]:
    return [other for other, relation in _RELATIONS.items() if relation == _RELATIONS.get(name)] or [name]


def possible_names(prepared: str) -> Iterator[str]:
    """In lower case. The speakers' own names are marked in `prepared`, and are not among them."""
    text = URL.sub(" ", prepared)
    return _korean(NAME_WITH_PARTICLE.sub("누군가", text)) if HANGUL.search(text) else _english(text)


def _english(text: str) -> Iterator[str]:
    """A sentence's first word counts in either case, unless it is one of grammar's."""
    for word in LATIN_WORD.finditer(text):
        if (not word[0].islower() or not word.start()) and word[0].lower() not in _OPENERS:
            yield word[0].lower()
    # A model that writes no capitals gives no sign of a name, so any noun may be one.
    if text[:1].islower() and text.islower():
        nouns = (text[word.start : word.end] for word in words(text) if word.kind is Kind.SUBJECT)
        yield from (noun for noun in nouns if noun.isalpha() and not noun.endswith(("ing", "ed")))


def _korean(text: str) -> Iterator[str]:
    for surface, tag, _, start in morphemes(text):
        opens_word = not HANGUL.match(text[max(start - 1, 0) : start])
        if len(surface) > 1 and (tag in ("SL", "SH") or (tag in ("NNP", "UNKNOWN") and opens_word)):
            yield surface.lower()
        elif surface in _RELATIONS:
            yield surface
    for person in _PERSON.finditer(text):
        if person["name"] not in _NOT_NAMES and (person["sure"] or _opens_clause(text[: person.start()])):
            yield person["name"]


def _opens_clause(before: str) -> bool:
    """Nothing comes before it but another clause, a theme such as 축사는, or one word such as 결국."""
    if not (parts := morphemes(before)):
        return True
    tag = parts[-1].tag
    return tag.endswith(("EC", "MAJ", "SC", "JX")) or (len(before.split()) == 1 and not tag.startswith("J"))
