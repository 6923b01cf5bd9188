"""A chat's messages in order, and who responds to whom."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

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
    return 0 if earlier.minute is None or later.minute is None else later.minute - earlier.minute


class Conversation:
    def __init__(self, topics: Sequence[Sequence[Message]], language: str) -> None:
        self._topics = [[Line(message, at, language) for message in topic] for at, topic in enumerate(topics)]
        self.lines = _in_chat_order(self._topics)
        self._places = {line: place for topic in self._topics for place, line in enumerate(topic)}
        self._speakers = [line.speaker for line in self.lines]
        self._named: dict[Line, set[str]] = {}
        earlier: dict[str | None, Line] = {}
        for index, line in enumerate(self.lines):
            line.index = index
            if parent := earlier.get(line.message.reply_to):
                line.parent = parent
                parent.replies.append(line)
            earlier[line.message.id] = line

    @cached_property
    def names(self) -> Names:
        return Names({speaker: speaker for speaker in self._speakers})

    @cached_property
    def welcomed(self) -> set[Line]:
        """What a yes or a promise may be meant for. These are few, so it is quick to look back from them."""
        return {other for line in self.doing(*CONSENT, Act.COMMIT) for other in self.leading_to(line)}

    @cached_property
    def chairs(self) -> set[str]:
        """Whoever most often settles things or hands out work."""
        calls = Counter(
            line.speaker
            for line in self.doing(Act.SETTLE, Act.REQUEST)
            if line.does(Act.SETTLE) or self.addressees(line)
        )
        most = max(calls.values(), default=0)
        return {speaker for speaker, count in calls.items() if count >= max(most * 2 / 3, 2)}

    @cached_property
    def after_lulls(self) -> set[Line]:
        return {line for previous, line in pairwise(self.lines) if _is_a_lull(previous, line)}

    def doing(self, *acts: Act) -> list[Line]:
        """The lines that do any of them, in order."""
        return [line for line in self.lines if not line.acts.isdisjoint(acts)]

    def addressees(self, line: Line) -> set[str]:
        if line not in self._named:
            self._named[line] = self.names.named_in(line.message.text) - {line.speaker}
        return self._named[line]

    def speakers_around(self, line: Line) -> int:
        return len(set(self._speakers[max(line.index - _CROWD_MESSAGES, 0) : line.index + _CROWD_MESSAGES]))

    def after(self, line: Line, count: int) -> list[Line]:
        """In the whole chat."""
        return self.lines[line.index + 1 : line.index + 1 + count]

    def after_in_topic(self, line: Line, count: int) -> list[Line]:
        start = self._places[line] + 1
        return self._topics[line.topic][start : start + count]

    def before_in_topic(self, line: Line, count: int) -> list[Line]:
        """The nearest first."""
        end = self._places[line]
        return self._topics[line.topic][max(end - count, 0) : end][::-1]

    def end_of_topic(self, line: Line) -> Line:
        return self._topics[line.topic][-1]

    def stretch(self, line: Line) -> list[Line]:
        """The talk around the line, as far as a lull on either side."""
        start, end = line.index, line.index + 1
        while line.index - start < _STRETCH_MESSAGES and start and self.lines[start] not in self.after_lulls:
            start -= 1
        last = min(line.index + _STRETCH_MESSAGES, len(self.lines))
        while end < last and self.lines[end] not in self.after_lulls:
            end += 1
        return self.lines[start:end]

    def leading_to(self, line: Line) -> list[Line]:
        """What the line may be responding to, the nearest first."""
        if line.parent:
            return [line.parent]
        near = self.before_in_topic(line, _EXCHANGE_MESSAGES)
        if line.index and (previous := self.lines[line.index - 1]).topic != line.topic:
            near.insert(0, previous)
        return [other for other in near if _in_one_exchange(other, line)]

    def responses(self, line: Line) -> list[Line]:
        """What others say to it or soon after it, less their replies to other people."""
        near = self.after_in_topic(line, _EXCHANGE_MESSAGES)
        near[:0] = [other for other in self.after(line, 1) if other.topic != line.topic]
        found = [
            other
            for other in near
            if other.speaker != line.speaker
            and (not other.parent or other.parent.speaker == line.speaker)
            and _in_one_exchange(line, other)
        ]
        if replies := [reply for reply in line.replies if reply.speaker != line.speaker]:
            return sorted({*found, *replies}, key=lambda other: other.index)
        return found

    def burst(self, line: Line) -> list[Line]:
        """The line among the fragments that its speaker sent just before and after it."""
        start, end = line.index, line.index + 1
        while start > max(line.index + 1 - _BURST_MESSAGES, 0) and _in_one_breath(
            self.lines[start - 1], line
        ):
            start -= 1
        while end < min(line.index + _BURST_MESSAGES, len(self.lines)) and _in_one_breath(
            line, self.lines[end]
        ):
            end += 1
        return self.lines[start:end]

    def passage(self, line: Line, *acts: Act) -> tuple[str, list[Line]]:
        """The quotation with the fragments that complete it, and their lines, the given one first."""
        parts = [line]
        around = {part.index - line.index: part for part in self.burst(line)}
        before, after = around.get(-1), around.get(1)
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


def _in_one_breath(earlier: Line, later: Line) -> bool:
    return earlier.speaker == later.speaker and abs(minutes_between(earlier, later)) <= _BURST_MINUTES


def _is_a_lull(previous: Line, line: Line) -> bool:
    """Where there are no times, the yes or the promise that closed a matter stands for the silence."""
    if previous.minute is not None and line.minute is not None:
        return line.minute - previous.minute > LULL_MINUTES
    return previous.topic != line.topic or (previous.does(*_CLOSING) and not line.does(*_CLOSING))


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
    ranks = {line: (len(line.message.id), line.message.id) for line in lines}
    if all(ranks[a] < ranks[b] for topic in topics for a, b in pairwise(topic)):
        lines.sort(key=ranks.__getitem__)
    if all(line.message.time for line in lines):
        lines.sort(key=attrgetter("minute"))
    return lines
