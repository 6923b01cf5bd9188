"""The messages that may undo an earlier decision, and the values that may replace one."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import LULL_MINUTES, Conversation, minutes_between
from summarizer.highlights.dates import WHEN, Slot, unit
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line

# Outside a decision's own topic, the same word farther on than this is about something else.
_REACH_MESSAGES = 400
_REOPENED_MESSAGES = 8
_FALLBACK_WITHIN = 8
_INDEX = attrgetter("index")


class Setbacks:
    """Reports of trouble or of a change."""

    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self.fallbacks = {line: turn for line in chat.after_lulls if (turn := _fallback_after(chat, line))}
        """Reports that count as trouble only by what follows them, each with that message."""
        signs = chat.doing(Act.REVISE, Act.ALARM, Act.CONTRAST, Act.TROUBLE, Act.OBJECT)
        self._lines = sorted({*filter(_is_setback, signs), *self.fallbacks}, key=_INDEX)
        self.news = dict.fromkeys(filter(self._is_news, self._lines))

    def _is_news(self, line: Line) -> bool:
        """Trouble that opens a stretch of talk is news. In the middle of one, it is an argument."""
        if line.does(Act.REVISE, Act.ALARM) or line in self.fallbacks:
            return True
        if not line.does(Act.TROUBLE):
            return False
        first = self._chat.burst(line)[0]
        resumes_topic = all(_is_long_after(other, first) for other in self._chat.before_in_topic(first, 1))
        return resumes_topic or first in self._chat.after_lulls

    def first_about(self, decision: Decision) -> Line | None:
        """After the decision, and naming its subject or value, or in reply to it."""
        last = decision.last
        end = self._chat.burst(last)[-1].index if last in decision.statements else last.index
        words = decision.words | decision.quoted.compounds
        values = {value for value, slot in decision.slots.items() if slot is not Slot.COUNT}
        for line in _within_reach(self._chat, self._lines, last, end):
            if line.parent in decision.statements:
                return line
            if line in self.news:
                parts = self._chat.burst(line)
                if any(
                    part.words & words or part.compounds & words or (values and values & part.terms)
                    for part in parts
                ):
                    return line
            elif line.words & words or (
                values and (line.topic == last.topic or line.does(Act.OBJECT)) and values & line.terms
            ):
                return line
        return None


class Values:
    """Days, times and amounts by unit. A new one often replaces an old one without a word of why."""

    def __init__(self, chat: Conversation, decisions: list[Decision]) -> None:
        self._chat = chat
        valued = [decision for decision in decisions if _units(decision.slots)]
        topics = {decision.last.topic for decision in valued}
        words = {word for decision in valued for word in decision.words}
        choosing = set(chat.doing(Act.PROPOSE, Act.SETTLE, Act.REVISE, Act.CONTRAST, Act.FALL_BACK))
        self._lines = [
            line
            for line in (chat.lines[valued[0].last.index :] if valued else [])
            if (line in choosing or line.topic in topics or not words.isdisjoint(line.words))
            and line.slots
            # The date in a promise is the promise's own.
            and (line.does(Act.REVISE, Act.SETTLE) or not line.does(Act.COMMIT, Act.JEST, Act.MUSE))
        ]

    def have_rival_for(self, decision: Decision, troubled: set[Line]) -> bool:
        """`troubled` are the messages that follow bad news of which the subject is not known."""
        if not (units := _units(decision.slots)):
            return False
        end = self._chat.burst(decision.last)[-1].index
        return any(
            _same_matter(decision, line, name, line in troubled or not self._has_own_matter(line))
            for line in _within_reach(self._chat, self._lines, decision.last, end)
            for value, slot in line.slots.items()
            if value not in decision.slots and (name := unit(value, slot)) in units
        )

    def _has_own_matter(self, line: Line) -> bool:
        """Whether the talk that leads to it has raised a subject for it to be about."""
        earlier = [other for other in self._chat.stretch(line) if other.index < line.index]
        if any(other.does(Act.POINT_BACK, Act.TROUBLE, Act.ALARM) for other in earlier[:1]):
            return False
        return any(other.words and other.does(Act.ASK, Act.PROPOSE, Act.ANNOUNCE) for other in earlier)


def _within_reach(chat: Conversation, lines: list[Line], last: Line, end: int) -> Iterator[Line]:
    """Those of `lines` after `end` that may still be about what `last` decided."""
    reach = end + _REACH_MESSAGES
    farthest = max(reach, chat.end_of_topic(last).index)
    near = lines[bisect_right(lines, end, key=_INDEX) : bisect_right(lines, farthest, key=_INDEX)]
    return (line for line in near if line.index <= reach or line.topic == last.topic)


def _units(slots: dict[str, Slot]) -> set[str]:
    return {unit(value, slot) for value, slot in slots.items()} - {""}


def _same_matter(decision: Decision, line: Line, name: str, troubled: bool) -> bool:
    last = decision.last
    if line.does(Act.ASK) and not line.does(Act.PROPOSE, Act.REVISE, Act.CONTRAST):
        return False
    if line.words & decision.words or (name == "%" and line.does(Act.PROPOSE, Act.SETTLE, Act.REVISE)):
        return True
    reopened = _is_long_after(last, line)
    chooses = line.does(Act.PROPOSE, Act.SETTLE)
    if line.topic == last.topic:
        return line.does(Act.REVISE, Act.CONTRAST) or (
            reopened and (len(line.words) <= chooses or (chooses and not decision.words))
        )
    # A value with no subject of its own, or one that revises, can only be about an earlier one.
    revises = name not in WHEN and line.does(Act.REVISE, Act.CONTRAST, Act.FALL_BACK)
    return reopened and (revises or (chooses and not line.words and troubled))


def _is_long_after(earlier: Line, later: Line) -> bool:
    if earlier.message.time and later.message.time:
        return minutes_between(earlier, later) > LULL_MINUTES
    return later.index - earlier.index > _REOPENED_MESSAGES


def _is_setback(line: Line) -> bool:
    if line.does(Act.REVISE) or (
        line.does(Act.ALARM) and line.does(Act.PROPOSE) and not line.does(Act.ADOPT)
    ):
        return True
    if line.does(Act.CONTRAST):
        return not line.does(Act.ADOPT)
    if line.does(Act.ASK, Act.MUSE, Act.JEST):
        return False
    return line.does(Act.TROUBLE, Act.OBJECT) or (
        line.does(Act.ALARM) and not line.does(Act.AGREE, Act.ADOPT)
    )


def _fallback_after(chat: Conversation, line: Line) -> Line | None:
    """A report after a silence is bad news, in any words, if somebody soon turns to a next best thing."""
    for other in [line, *chat.after(line, _FALLBACK_WITHIN)]:
        if minutes_between(line, other) > LULL_MINUTES:
            break
        if other is not line and other.does(Act.FALL_BACK) and not other.does(Act.MUSE, Act.JEST):
            return other
        # After "that day", a proposal is a way out of the trouble.
        proposes = other.does(Act.PROPOSE) and not line.does(Act.POINT_BACK)
        if proposes or (other.does(Act.ASK, Act.PROPOSE) and other.speaker == line.speaker):
            # This opens a new matter, and a next best thing would replace what it proposes.
            break
    return None
