"""A chat's messages in order, with what each does and who responds to it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import Slot, slots
from summarizer.highlights.english import english_acts
from summarizer.highlights.korean import korean_acts
from summarizer.highlights.names import Names
from summarizer.message import Message
from summarizer.text.language import UNDETERMINED
from summarizer.text.normalize import HANGUL, URL, normalize
from summarizer.text.words import Kind, terms

_QUOTED_WHOLE = 90
_LONGEST_SENTENCE = 300
_BURST_MINUTES = 3
_BURST_MESSAGES = 4
_EXCHANGE_MINUTES = 30
_EXCHANGE_MESSAGES = 6

_SENTENCE_END = re.compile(r"(?<=[^\d\s.][.!?])\s+|(?<=\d[!?])\s+|(?<=\w\d\.)\s+|(?<=[。！？])|\n")
_NOT_SPEECH = re.compile(r"```.*?```|^ *>[^\n]*", re.DOTALL | re.MULTILINE)
_PROCEDURAL = frozenset(
    "확정 결정 픽스 진행 변경 취소 찬성 동의 이의 접수 최종 담당 고고 땅땅 그걸로".split()
)
_LAUGHTER = re.compile(r"ㅋㅋ|[😂🤣💀]|\b(?:lol|lmf?ao|ha(?:ha)+)\b", re.IGNORECASE)


@dataclass(eq=False)
class Line:
    message: Message
    topic: int = 0
    index: int = 0
    language: str = UNDETERMINED
    replies: list["Line"] = field(default_factory=list)
    parent: "Line | None" = None

    @property
    def speaker(self) -> str:
        return self.message.speaker

    @cached_property
    def _sentences(self) -> list[tuple[str, str, set[Act]]]:
        found = []
        for written in _SENTENCE_END.split(_NOT_SPEECH.sub(" ", self.message.text)):
            # Pasted logs and unbroken walls of text cannot be quoted, so they are not read either.
            if 0 < len(spoken := URL.sub("", written).strip()) <= _LONGEST_SENTENCE:
                plain = normalize(spoken)
                found.append((written.strip(), plain, self._read(plain)))
        return found

    def _read(self, plain: str) -> set[Act]:
        if HANGUL.search(plain):
            return korean_acts(plain)
        if self.language in ("ko", "en", UNDETERMINED):
            return english_acts(plain)
        return {Act.ASK} if plain.endswith(("?", "？", "؟")) else set()

    @cached_property
    def acts(self) -> set[Act]:
        return {act for _, _, acts in self._sentences for act in acts}

    @cached_property
    def plain(self) -> str:
        return " ".join(plain for _, plain, _ in self._sentences)

    @cached_property
    def words(self) -> frozenset[str]:
        """The nouns that say what it is about."""
        return (
            frozenset(stem for stem, kind in terms(self.plain).items() if kind is Kind.SUBJECT) - _PROCEDURAL
        )

    @cached_property
    def content(self) -> frozenset[str]:
        """Its verbs too."""
        return _content(self.plain)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return slots(self.plain)

    @cached_property
    def terms(self) -> frozenset[str]:
        return self.words.union(self.slots)

    @property
    def laughs(self) -> bool:
        return bool(_LAUGHTER.search(unicodedata.normalize("NFC", self.message.text)))

    def does(self, *acts: Act) -> bool:
        """Any of them."""
        return not self.acts.isdisjoint(acts)

    def quote(self, *acts: Act) -> str:
        """A short message whole; of a long one, the sentence that does the first of `acts` that it can."""
        text = " ".join(self.message.text.split())
        if len(text) <= _QUOTED_WHOLE:
            return text
        for act in acts:
            for position, (written, plain, done) in enumerate(self._sentences):
                if act in done:
                    # "I'll do it" needs the sentence before it.
                    if position and not _content(plain):
                        written = f"{self._sentences[position - 1][0]} {written}"
                    return " ".join(written.split())
        return text if len(text) <= _LONGEST_SENTENCE else f"{text[:_LONGEST_SENTENCE]}…"


def _content(plain: str) -> frozenset[str]:
    return frozenset(stem for stem, kind in terms(plain).items() if kind in (Kind.SUBJECT, Kind.PLAIN))


def minutes_between(earlier: Line, later: Line) -> float:
    """Messages without times count as following each other at once."""
    start, end = earlier.message.time, later.message.time
    return (end - start).total_seconds() / 60 if start and end else 0


class Conversation:
    def __init__(self, topics: Sequence[Sequence[Message]], language: str) -> None:
        self.lines = _in_chat_order(
            [
                [Line(message, number, language=language) for message in topic]
                for number, topic in enumerate(topics)
            ]
        )
        by_id = {line.message.id: line for line in self.lines}
        self._topics: list[list[Line]] = [[] for _ in topics]
        self._places: list[int] = []
        for index, line in enumerate(self.lines):
            line.index = index
            self._places.append(len(self._topics[line.topic]))
            self._topics[line.topic].append(line)
        for line in self.lines:
            parent = by_id.get(line.message.reply_to or "")
            if parent and parent.index < line.index:
                line.parent = parent
                parent.replies.append(line)

    @cached_property
    def names(self) -> Names:
        return Names({line.speaker: line.speaker for line in self.lines})

    def after(self, line: Line, count: int) -> list[Line]:
        """In the whole chat."""
        return self.lines[line.index + 1 : line.index + 1 + count]

    def after_in_topic(self, line: Line, count: int) -> list[Line]:
        start = self._places[line.index] + 1
        return self._topics[line.topic][start : start + count]

    def before_in_topic(self, line: Line, count: int) -> list[Line]:
        """The nearest first."""
        end = self._places[line.index]
        return self._topics[line.topic][max(end - count, 0) : end][::-1]

    def leading_to(self, line: Line) -> list[Line]:
        """What the line may be responding to, the nearest first."""
        if line.parent:
            return [line.parent]
        near = {
            *self.before_in_topic(line, _EXCHANGE_MESSAGES),
            *self.lines[max(line.index - 1, 0) : line.index],
        }
        return sorted(
            (other for other in near if _in_one_exchange(other, line)), key=lambda other: -other.index
        )

    def responses(self, line: Line) -> list[Line]:
        """What others say to it or soon after it, less their replies to other people."""
        near = {*self.after_in_topic(line, _EXCHANGE_MESSAGES), *self.after(line, 1)}
        found = {
            other
            for other in near
            if _in_one_exchange(line, other) and (not other.parent or other.parent.speaker == line.speaker)
        }
        return sorted(
            (other for other in found.union(line.replies) if other.speaker != line.speaker),
            key=lambda other: other.index,
        )

    def burst(self, line: Line) -> list[Line]:
        """The line among the fragments that its speaker sent just before and after it."""
        return [*reversed(list(self._fragments(line, -1))), line, *self._fragments(line, 1)]

    def _fragments(self, line: Line, step: int) -> Iterator[Line]:
        for index in range(line.index + step, line.index + step * _BURST_MESSAGES, step):
            if not 0 <= index < len(self.lines):
                return
            other = self.lines[index]
            if other.speaker != line.speaker or abs(minutes_between(line, other)) > _BURST_MINUTES:
                return
            yield other


def _in_one_exchange(earlier: Line, later: Line) -> bool:
    same_thread = later.message.thread in (earlier.message.thread, earlier.message.id)
    limit = _EXCHANGE_MINUTES if earlier.topic == later.topic else _BURST_MINUTES
    return same_thread and (later.message.thread is not None or minutes_between(earlier, later) <= limit)


def _in_chat_order(topics: list[list[Line]]) -> list[Line]:
    """By time. Ids that count upwards order what has no time, or the same minute."""
    lines = [line for topic in topics for line in topic]
    if all(_rank(a) < _rank(b) for topic in topics for a, b in pairwise(topic)):
        lines.sort(key=_rank)
    if all(line.message.time for line in lines):
        lines.sort(key=lambda line: line.message.time.timestamp() if line.message.time else 0)
    return lines


def _rank(line: Line) -> tuple[int, str]:
    return len(line.message.id), line.message.id
