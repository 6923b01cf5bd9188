"""A chat's messages in order, and who responds to whom."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.dates import due_date
from summarizer.highlights.line import QUOTED_WHOLE, Line
from summarizer.highlights.names import Names
from summarizer.message import Message

LULL_MINUTES = 20
CROWD = 10
"""More speakers at once than this make a help channel, where strangers talk past each other."""
_BURST_MINUTES = 3
_BURST_MESSAGES = 4
_EXCHANGE_MINUTES = 30
_EXCHANGE_MESSAGES = 6
_STRETCH_MESSAGES = 12
_PARTICLES = 5
_CROWD_MESSAGES = 50
_CLOSING = (*CONSENT, Act.COMMIT, Act.THANK)
_COMPLETE = (Act.ASK, Act.MUSE, Act.COMMIT, Act.JEST, Act.THANK, Act.OBJECT, Act.SETTLE)
_UNFINISHED = re.compile(r"(?:[고서면데은는,:]|니까|\b(?:and|so|but))$")


def minutes_between(earlier: Line, later: Line) -> float:
    """Messages without times count as following each other at once."""
    return 0 if earlier.seconds is None or later.seconds is None else (later.seconds - earlier.seconds) / 60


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

    @cached_property
    def chairs(self) -> set[str]:
        """Whoever most often settles things or hands out work."""
        calls = Counter(
            line.speaker
            for line in self.lines
            if line.does(Act.SETTLE) or (line.does(Act.REQUEST) and self.addressees(line))
        )
        most = max(calls.values(), default=0)
        return {speaker for speaker, count in calls.items() if count >= max(most * 2 / 3, 2)}

    def addressees(self, line: Line) -> set[str]:
        return self.names.named_in(line.message.text) - {line.speaker}

    def speakers_around(self, line: Line) -> int:
        around = self.lines[max(line.index - _CROWD_MESSAGES, 0) : line.index + _CROWD_MESSAGES]
        return len({other.speaker for other in around})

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

    def follows_a_lull(self, line: Line) -> bool:
        """Where there are no times, the yes or the promise that closed a matter stands for the silence."""
        if not line.index:
            return False
        previous = self.lines[line.index - 1]
        if line.message.time and previous.message.time:
            return minutes_between(previous, line) > LULL_MINUTES
        return previous.topic != line.topic or (previous.does(*_CLOSING) and not line.does(*_CLOSING))

    def stretch(self, line: Line) -> list[Line]:
        """The talk around the line, as far as a lull on either side."""
        start, end = line.index, line.index + 1
        while line.index - start < _STRETCH_MESSAGES and start and not self.follows_a_lull(self.lines[start]):
            start -= 1
        last = min(line.index + _STRETCH_MESSAGES, len(self.lines))
        while end < last and not self.follows_a_lull(self.lines[end]):
            end += 1
        return self.lines[start:end]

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

    def passage(self, line: Line, *acts: Act) -> tuple[str, list[Line]]:
        """The quotation with the fragments that complete it, and their lines, the given one first."""
        parts = [line]
        before, after = next(self._fragments(line, -1), None), next(self._fragments(line, 1), None)
        if before and before.words and (_UNFINISHED.search(before.plain) or not line.words):
            parts.insert(0, before)
        if after and (_runs_on(line) or _is_only_a_date(after)):
            parts.append(after)
        parts = [
            part for part in parts if part is line or not (part.does(*_COMPLETE) or part.topic != line.topic)
        ]
        text = " ".join(part.quote(*acts) for part in parts)
        if len(text) > QUOTED_WHOLE:
            return line.quote(*acts), [line]
        return text, list(dict.fromkeys([line, *parts]))

    def _fragments(self, line: Line, step: int) -> Iterator[Line]:
        for index in range(line.index + step, line.index + step * _BURST_MESSAGES, step):
            if not 0 <= index < len(self.lines):
                return
            other = self.lines[index]
            if other.speaker != line.speaker or abs(minutes_between(line, other)) > _BURST_MINUTES:
                return
            yield other


def _runs_on(line: Line) -> bool:
    """A ruling is whole in any form, and what follows it is another matter."""
    return bool(_UNFINISHED.search(line.plain)) and not line.does(Act.RULE)


def _is_only_a_date(line: Line) -> bool:
    due = due_date(line.plain)
    return bool(due) and len(line.plain) <= len(due or "") + _PARTICLES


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
        lines.sort(key=lambda line: line.seconds or 0)
    return lines


def _rank(line: Line) -> tuple[int, str]:
    return len(line.message.id), line.message.id
