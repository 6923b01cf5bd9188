"""The messages that may undo an earlier decision, indexed by what they speak of."""

from bisect import bisect_right
from collections import defaultdict

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import LULL_MINUTES, Conversation, minutes_between
from summarizer.highlights.dates import WHEN, Slot, unit
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line

# Outside a decision's own topic, the same word farther on than this is about something else.
_REACH_MESSAGES = 400
_REACH_VALUES = 30
_REOPENED_MESSAGES = 8
_FALLBACK_WITHIN = 8


class Setbacks:
    """Reports of trouble or of a change."""

    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self.fallbacks = {line: turn for line in chat.lines if (turn := _fallback_after(chat, line))}
        """Reports that count as trouble only by what follows them, each with that message."""
        lines = [line for line in chat.lines if _is_setback(line) or line in self.fallbacks]
        self._lines = set(lines)
        self.news = [line for line in lines if self._is_news(line)]
        news = set(self.news)
        self._places: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        for line in lines:
            parts = (
                [part.terms | part.compounds for part in chat.burst(line)] if line in news else [line.terms]
            )
            for term in frozenset().union(*parts):
                self._places[line.topic, term].append(line.index)
                if line in news or line.does(Act.OBJECT) or term not in line.slots:
                    self._places[None, term].append(line.index)

    def _is_news(self, line: Line) -> bool:
        """Trouble that opens a stretch of talk is news. In the middle of one, it is an argument."""
        if line.does(Act.REVISE, Act.ALARM) or line in self.fallbacks:
            return True
        first = self._chat.burst(line)[0]
        resumes_topic = all(_is_long_after(other, first) for other in self._chat.before_in_topic(first, 1))
        return line.does(Act.TROUBLE) and (resumes_topic or self._chat.follows_a_lull(first))

    def first_about(self, decision: Decision) -> Line | None:
        """After the decision, and naming its subject or value, or in reply to it."""
        last = decision.last
        end = self._chat.burst(last)[-1].index if last in decision.statements else last.index
        replies = (reply for line in decision.statements for reply in line.replies)
        hits = [reply.index for reply in replies if reply in self._lines and reply.index > end]
        values = {value for value, slot in decision.slots.items() if slot is not Slot.COUNT}
        for term in decision.words | decision.quoted.compounds | values:
            for topic, reach in ((None, _REACH_MESSAGES), (last.topic, len(self._chat.lines))):
                places = self._places.get((topic, term), [])
                start = bisect_right(places, end)
                hits += [index for index in places[start : start + 1] if index - end <= reach]
        return self._chat.lines[min(hits)] if hits else None


class Values:
    """Days, times and amounts by unit. A new one often replaces an old one without a word of why."""

    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self._lines: dict[str, list[Line]] = defaultdict(list)
        for line in chat.lines:
            # The date in a promise is the promise's own.
            if line.does(Act.REVISE, Act.SETTLE) or not line.does(Act.COMMIT, Act.JEST, Act.MUSE):
                for name in _units(line.slots):
                    self._lines[name].append(line)

    def have_rival_for(self, decision: Decision, troubled: set[Line]) -> bool:
        """`troubled` are the messages that follow bad news of which the subject is not known."""
        end = self._chat.burst(decision.last)[-1].index
        for name in _units(decision.slots):
            lines = self._lines.get(name, [])
            start = bisect_right(lines, end, key=lambda line: line.index)
            for line in lines[start : start + _REACH_VALUES]:
                if _same_matter(
                    decision, line, name, line in troubled or not self._has_own_matter(line)
                ) and any(
                    value not in decision.slots and unit(value, slot) == name
                    for value, slot in line.slots.items()
                ):
                    return True
        return False

    def _has_own_matter(self, line: Line) -> bool:
        """Whether the talk that leads to it has raised a subject for it to be about."""
        earlier = [other for other in self._chat.stretch(line) if other.index < line.index]
        if any(other.does(Act.POINT_BACK, Act.TROUBLE, Act.ALARM) for other in earlier[:1]):
            return False
        return any(other.words and other.does(Act.ASK, Act.PROPOSE, Act.ANNOUNCE) for other in earlier)


def _units(slots: dict[str, Slot]) -> set[str]:
    return {unit(value, slot) for value, slot in slots.items()} - {""}


def _same_matter(decision: Decision, line: Line, name: str, troubled: bool) -> bool:
    last = decision.last
    if line.index - last.index > _REACH_MESSAGES and line.topic != last.topic:
        return False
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
    if not chat.follows_a_lull(line):
        return None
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
