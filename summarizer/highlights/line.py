"""One message, read for what it does and what it is about."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.dates import Slot, slots
from summarizer.highlights.english import english_acts
from summarizer.highlights.patterns import START, STOP, SYLLABLE
from summarizer.message import Message
from summarizer.text.language import UNDETERMINED
from summarizer.text.normalize import HANGUL, URL, normalize
from summarizer.text.words import Kind, stems_of

QUOTED_WHOLE = 90
_LONGEST_SENTENCE = 300
# A long text makes its point at the start and its requests at the end.
_EDGE_SENTENCES = 15
_OPENING = 6

_SENTENCE_END = re.compile(r" (?:(?<=[^\d\s][.!?] )|(?<=\d[!?] )|(?<=\w\d\. )) *|\n")
_FULL_WIDTH_END = re.compile("[。！？]")
_NOT_SPEECH = re.compile(r"```.*?```|^ {0,3}>[^\n]*", re.DOTALL | re.MULTILINE)
_LAUGHTER = re.compile(r"ㅋㅋ|[😂🤣💀]|\b(?:lol|lmf?ao|ha(?:ha)+)\b", re.IGNORECASE)
_PASSING = re.compile(
    r"점심(?! ?(?:먹고|후|때|시간|전))|커피(?! ?머신)|담배|야식|학식"
    r"|(?<!at )(?<!after )(?<!before )\b(?:lunch|coffee|smoke)\b",
    re.IGNORECASE,
)
_COMPOUND = re.compile(
    f"{START}({SYLLABLE}{{3,12}}?)(?<![요다죠데고게서까네면])(?:으로|에서|[은는이가을를도로에])?{STOP}"
)
# These say that something is decided, and not what.
_PROCEDURAL = frozenset(
    ["확정", "결정", "픽스", "진행", "변경", "취소", "찬성", "동의", "이의", "최종", "담당", "고고", "땅땅"]
)


class _Sentence(NamedTuple):
    written: str
    plain: str
    acts: frozenset[Act]


class Line:
    def __init__(self, message: Message, topic: int = 0, language: str = UNDETERMINED) -> None:
        self.message, self.topic, self.language = message, topic, language
        self.speaker = message.speaker
        self.minute = message.time.timestamp() / 60 if message.time else None
        self.index = 0
        self.replies: list[Line] = []
        self.parent: Line | None = None
        self.addresses: list[str] = URL.findall(message.text)
        self._sentences = _read(message.text, language, has_links=bool(self.addresses))
        if len(self._sentences) == 1:
            _, self.plain, self.acts = self._sentences[0]
        else:
            self.plain = " ".join([sentence.plain for sentence in self._sentences])
            self.acts = frozenset().union(*[sentence.acts for sentence in self._sentences])

    @cached_property
    def words(self) -> frozenset[str]:
        """The nouns that say what it is about."""
        return _stems(self.plain, Kind.SUBJECT)

    @cached_property
    def content(self) -> frozenset[str]:
        """Its verbs too."""
        return _stems(self.plain, Kind.SUBJECT, Kind.PLAIN)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {value: slot for sentence in self._sentences for value, slot in slots(sentence.plain)}

    @cached_property
    def terms(self) -> frozenset[str]:
        return self.words.union(self.slots)

    @cached_property
    def compounds(self) -> frozenset[str]:
        """Its long Korean words less their particles. MeCab cuts an unknown name differently each time."""
        return frozenset(_COMPOUND.findall(self.plain))

    @property
    def is_passing(self) -> bool:
        """Today's lunch is over before anybody catches up."""
        return bool(_PASSING.search(self.plain)) and not {Slot.DAY, Slot.MONEY} & set(self.slots.values())

    @property
    def offers_several(self) -> bool:
        """As in "8일이랑 15일". A date with its weekday, or a span of hours, is one value."""
        values = Counter(slot for value, slot in self.slots.items() if value[0].isdigit())
        return values[Slot.DAY] > 1 or values[Slot.MONEY] > 1

    @property
    def laughs(self) -> bool:
        return bool(_LAUGHTER.search(self.message.text))

    @property
    def opens_with_laughter(self) -> bool:
        return bool(_LAUGHTER.search(self.message.text[:_OPENING]))

    def does(self, *acts: Act) -> bool:
        """Any of them."""
        return not self.acts.isdisjoint(acts)

    def settle(self) -> None:
        """For a line that states a choice by its place in the talk, and not by its wording."""
        self.acts |= {Act.SETTLE}

    def sentence(self, *acts: Act) -> str:
        """The first that does one of `acts`, as it was written."""
        return next((part.written for part in self._sentences if not part.acts.isdisjoint(acts)), "")

    def quote(self, *acts: Act) -> str:
        """A short message whole; of a long one, the sentence that does the first of `acts` that it can."""
        text = " ".join(self.message.text.split())
        if len(text) <= QUOTED_WHOLE:
            return text
        for act in acts:
            for position, sentence in enumerate(self._sentences):
                if act in sentence.acts:
                    # "I'll do it" needs the sentence before it.
                    leans = Act.POINT_BACK in sentence.acts or not _stems(
                        sentence.plain, Kind.SUBJECT, Kind.FIGURE
                    )
                    quoted = self._sentences[max(position - leans, 0) : position + 1]
                    return " ".join(word for part in quoted for word in part.written.split())
        return text if len(text) <= _LONGEST_SENTENCE else f"{text[:_LONGEST_SENTENCE]}…"


def _read(text: str, language: str, *, has_links: bool) -> list[_Sentence]:
    if ">" in text or "```" in text:
        text = _NOT_SPEECH.sub(" ", text)
    if not text.isascii():
        text = _FULL_WIDTH_END.sub(r"\g<0>\n", text)
    parts = [part for part in map(str.strip, _SENTENCE_END.split(text)) if part]
    if len(parts) > 2 * _EDGE_SENTENCES:
        parts = parts[:_EDGE_SENTENCES] + parts[-_EDGE_SENTENCES:]
    found: list[_Sentence] = []
    for written in parts:
        # Pasted logs and unbroken walls of text cannot be quoted, so they are not read either.
        if 0 < len(spoken := URL.sub("", written) if has_links else written) <= _LONGEST_SENTENCE:
            plain = normalize(spoken)
            acts = _acts(plain, language)
            found.append(_Sentence(written, plain, acts - CONSENT if len(found) > 1 else acts))
    return found


def _acts(plain: str, language: str) -> frozenset[Act]:
    if HANGUL.search(plain):
        return _korean_reader()(plain)
    if language in ("ko", "en", UNDETERMINED):
        return english_acts(plain)
    return frozenset([Act.ASK] if plain.endswith(("?", "？", "؟")) else [])


@cache
def _korean_reader() -> Callable[[str], frozenset[Act]]:
    """Its patterns take longer to compile than a thousand English messages take to read."""
    from summarizer.highlights.korean import korean_acts

    return korean_acts


def _stems(plain: str, *kinds: Kind) -> frozenset[str]:
    return (
        frozenset([stem for word in plain.split() for stem, kind in stems_of(word) if kind in kinds])
        - _PROCEDURAL
    )
