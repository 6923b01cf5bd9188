"""One message, read for what it does and what it is about."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.dates import Slot, slots
from summarizer.highlights.english import english_acts
from summarizer.highlights.korean import korean_acts
from summarizer.message import Message
from summarizer.text.language import UNDETERMINED
from summarizer.text.normalize import HANGUL, URL, normalize
from summarizer.text.words import Kind, terms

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
    r"(?<![가-힣])([가-힣]{3,12}?)(?<![요다죠데고게서까네면])(?:으로|에서|[은는이가을를도로에])?(?![가-힣])"
)
# These say that something is decided, and not what.
_PROCEDURAL = frozenset(
    ["확정", "결정", "픽스", "진행", "변경", "취소", "찬성", "동의", "이의", "최종", "담당", "고고", "땅땅"]
)


class _Sentence(NamedTuple):
    written: str
    plain: str
    acts: frozenset[Act]


@dataclass(eq=False)
class Line:
    message: Message
    topic: int = 0
    index: int = 0
    language: str = UNDETERMINED
    replies: list["Line"] = field(default_factory=list, repr=False)
    parent: "Line | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.speaker = self.message.speaker
        self.seconds = self.message.time.timestamp() if self.message.time else None
        self._sentences = _read(self.message.text, self.language)
        self._acts = frozenset([act for sentence in self._sentences for act in sentence.acts])
        self.plain = " ".join([sentence.plain for sentence in self._sentences])

    @cached_property
    def words(self) -> frozenset[str]:
        """The nouns that say what it is about."""
        return _stems(self._sentences, Kind.SUBJECT)

    @cached_property
    def content(self) -> frozenset[str]:
        """Its verbs too."""
        return _stems(self._sentences, Kind.SUBJECT, Kind.PLAIN)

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
        return not self._acts.isdisjoint(acts)

    def settle(self) -> None:
        """For a line that states a choice by its place in the talk, and not by its wording."""
        self._acts |= {Act.SETTLE}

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
                        [sentence], Kind.SUBJECT, Kind.FIGURE
                    )
                    quoted = self._sentences[max(position - leans, 0) : position + 1]
                    return " ".join(word for part in quoted for word in part.written.split())
        return text if len(text) <= _LONGEST_SENTENCE else f"{text[:_LONGEST_SENTENCE]}…"


def _read(text: str, language: str) -> list[_Sentence]:
    if ">" in text or "```" in text:
        text = _NOT_SPEECH.sub(" ", text)
    if _FULL_WIDTH_END.search(text):
        text = _FULL_WIDTH_END.sub(r"\g<0>\n", text)
    parts = [part for part in map(str.strip, _SENTENCE_END.split(text)) if part]
    if len(parts) > 2 * _EDGE_SENTENCES:
        parts = parts[:_EDGE_SENTENCES] + parts[-_EDGE_SENTENCES:]
    found: list[_Sentence] = []
    for written in parts:
        # Pasted logs and unbroken walls of text cannot be quoted, so they are not read either.
        if 0 < len(spoken := URL.sub("", written)) <= _LONGEST_SENTENCE:
            plain = normalize(spoken)
            acts = _acts(plain, language)
            found.append(_Sentence(written, plain, acts - CONSENT if len(found) > 1 else acts))
    return found


def _acts(plain: str, language: str) -> frozenset[Act]:
    if HANGUL.search(plain):
        return korean_acts(plain)
    if language in ("ko", "en", UNDETERMINED):
        return english_acts(plain)
    return frozenset([Act.ASK] if plain.endswith(("?", "？", "؟")) else [])


def _stems(sentences: list[_Sentence], *kinds: Kind) -> frozenset[str]:
    found = [stem for sentence in sentences for stem, kind in terms(sentence.plain).items() if kind in kinds]
    return frozenset(found) - _PROCEDURAL
