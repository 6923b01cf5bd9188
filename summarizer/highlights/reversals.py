"""Which decisions no longer hold. Any fair doubt drops one, since a stale decision misleads."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, minutes_between
from summarizer.highlights.dates import Slot, unit
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line

# Outside a decision's own topic, the same word farther on than this is about something else.
_REACH_MESSAGES = 400
_REACH_DECISIONS = 30
_PAUSE_MINUTES = 20
_REPLACED_WITHIN = 12
_FALLBACK_WITHIN = 5
_WHEN = {Slot.DAY, Slot.CLOCK}
_THAT_DAY = re.compile(
    r"(?<![가-힣])그 ?(?:날|때|시간|주)|\bthat (?:\w*day|date|time|night|week)", re.IGNORECASE
)
_THAT_THING = re.compile(
    r"(?<![가-힣])(?:그 |거[기긴]|그[집곳]|아까)|\b(?:that|they|there|our)\b", re.IGNORECASE
)


def still_standing(chat: Conversation, decisions: list[Decision]) -> list[Decision]:
    decisions = sorted(decisions, key=lambda decision: decision.last.index)
    setbacks = _Setbacks(chat)
    doubts = {decision: line for decision in decisions if (line := setbacks.first_about(decision))}
    values = _Values(chat)
    gone = set(doubts) | {decision for decision in decisions if values.rival(decision)}
    for position, new in enumerate(decisions):
        earlier = decisions[max(position - _REACH_DECISIONS, 0) : position]
        gone.update(old for old in earlier if _overrides(new, old))
    explained = {other for line in doubts.values() for other in (*chat.burst(line), *chat.responses(line))}
    ends = [decision.last.index for decision in decisions]
    for line in setbacks.news:
        burst = chat.burst(line)
        split = bisect_left(ends, burst[0].index)
        before = decisions[max(split - _REACH_DECISIONS, 0) : split]
        after = [
            new for new in decisions[split : split + 1] if new.last.index - line.index <= _REPLACED_WITHIN
        ]
        if line.does(Act.REVISE) and not line.terms:
            gone.update(([old for old in before if old.last.topic == line.topic] or before)[-1:])
        if any(_fixes_a_day(chat, other) for other in chat.after_in_topic(line, _REPLACED_WITHIN // 2)):
            gone.update(old for old in before if old.last.topic == line.topic and _kind(old) == "when")
        kinds = set(_kinds_undone(burst, after, explained=line in explained))
        if line in setbacks.fallbacks and line not in explained:
            kinds.add(_kind(setbacks.fallbacks[line]))
        for kind in kinds:
            alike = [old for old in before if _kind(old) == kind]
            gone.update(
                [old for old in alike if old.last.topic == line.topic]
                or [
                    old
                    for old in alike
                    if line not in explained and line.index - old.last.index <= _REACH_MESSAGES
                ]
            )
    return [decision for decision in decisions if decision not in gone]


class _Setbacks:
    """Messages that report trouble or a change, by what they and their fragments speak of."""

    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self.fallbacks = {line: turn for line in chat.lines if (turn := _fallback_after(chat, line))}
        self._lines = {line for line in chat.lines if _is_setback(line)}.union(self.fallbacks)
        self._places: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        self.news: list[Line] = []
        for line in sorted(self._lines, key=lambda line: line.index):
            news = self._is_news(line)
            if news:
                self.news.append(line)
            for term in {term for part in (chat.burst(line) if news else [line]) for term in part.terms}:
                self._places[None, term].append(line.index)
                self._places[line.topic, term].append(line.index)

    def _is_news(self, line: Line) -> bool:
        """Trouble that opens a stretch of talk is news. In the middle of one, it is an argument."""
        if line.does(Act.REVISE, Act.ALARM) or line in self.fallbacks:
            return True
        first = self._chat.burst(line)[0]
        previous = self._chat.before_in_topic(first, 1)
        return line.does(Act.TROUBLE) and (
            not previous or minutes_between(previous[0], first) > _PAUSE_MINUTES
        )

    def first_about(self, decision: Decision) -> Line | None:
        last = decision.last
        end = self._chat.burst(last)[-1].index if last in decision.statements else last.index
        hits = [
            reply.index
            for line in decision.statements
            for reply in line.replies
            if reply in self._lines and reply.index > end
        ]
        values = {value for value, slot in decision.slots.items() if slot is not Slot.COUNT}
        for term in decision.words | values:
            for topic in (None, last.topic):
                places = self._places.get((topic, term), [])
                start = bisect_right(places, end)
                hits += [
                    at for at in places[start : start + 1] if topic is not None or at - end <= _REACH_MESSAGES
                ]
        return self._chat.lines[min(hits)] if hits else None


class _Values:
    """Days, times and amounts by unit. A new one often replaces an old one without a word of why."""

    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self._lines: dict[str, list[Line]] = defaultdict(list)
        for line in chat.lines:
            if not line.does(Act.JEST, Act.MUSE) and (
                line.does(Act.REVISE, Act.SETTLE) or not line.does(Act.COMMIT)
            ):
                for name in {unit(*value) for value in line.slots.items()} - {""}:
                    self._lines[name].append(line)

    def rival(self, decision: Decision) -> bool:
        last = decision.last
        for name in {unit(*value) for value in decision.slots.items()} - {""}:
            lines = self._lines.get(name, [])
            start = bisect_right(lines, self._chat.burst(last)[-1].index, key=lambda line: line.index)
            for line in lines[start : start + _REACH_DECISIONS]:
                given = {value for value, slot in line.slots.items() if unit(value, slot) == name}
                if given - decision.slots.keys() and self._same_matter(decision, line, name):
                    return True
        return False

    def _same_matter(self, decision: Decision, line: Line, name: str) -> bool:
        last = decision.last
        if line.index - last.index > _REACH_MESSAGES and line.topic != last.topic:
            return False
        if line.does(Act.ASK) and not line.does(Act.PROPOSE, Act.REVISE):
            return False
        if line.words & decision.words or (name == "%" and not line.does(Act.TROUBLE)):
            return True
        # A value with no subject of its own, or one that revises, can only be about an earlier one.
        reopened = minutes_between(last, line) > _PAUSE_MINUTES
        if line.topic == last.topic:
            return line.does(Act.REVISE) or (reopened and line.does(Act.ANNOUNCE, Act.PROPOSE, Act.SETTLE))
        if name in _WHEN:
            return reopened and not line.words and line.does(Act.SETTLE, Act.PROPOSE)
        return reopened and (
            line.does(Act.REVISE, Act.FALL_BACK) or (not line.words and line.does(Act.PROPOSE))
        )


def _fallback_after(chat: Conversation, line: Line) -> Line | None:
    """A report after a silence is bad news, whatever its words, if somebody soon turns to a next best thing."""
    if not line.index or minutes_between(chat.lines[line.index - 1], line) <= _PAUSE_MINUTES:
        return None
    for other in [line, *chat.after(line, _FALLBACK_WITHIN)]:
        if minutes_between(line, other) > _PAUSE_MINUTES:
            break
        if other is not line and other.does(Act.FALL_BACK) and not other.does(Act.MUSE, Act.JEST):
            return other
        if other.does(Act.PROPOSE) or (other.does(Act.ASK) and other.speaker == line.speaker):
            # This opens a new matter, and a next best thing would replace what it proposes.
            break
    return None


def _is_setback(line: Line) -> bool:
    return line.does(Act.REVISE) or (
        line.does(Act.TROUBLE, Act.ALARM, Act.OBJECT) and not line.does(Act.ASK, Act.MUSE, Act.JEST)
    )


def _overrides(new: Decision, old: Decision) -> bool:
    """The same matter with another value, or the same decision said again."""
    shared = new.words & old.words
    if not shared and new.words and old.words:
        return False
    if set(new.slots.values()) & set(old.slots.values()):
        return bool(shared) or (new.last.topic == old.last.topic and _kind(new) == _kind(old))
    return (
        bool(shared) and 2 * len(shared) >= min(len(new.words), len(old.words)) and _kind(new) == _kind(old)
    )


def _kinds_undone(news: list[Line], after: list[Decision], *, explained: bool) -> Iterator[str]:
    """Bad news may not name what it undoes. It points at a kind of thing, or one is decided anew."""
    text = " ".join(line.plain for line in news)
    if any(line.does(Act.REVISE) for line in news) and any(_WHEN & set(line.slots.values()) for line in news):
        yield "when"
    if not any(line.does(Act.TROUBLE, Act.REVISE) for line in news) and not _THAT_DAY.search(text):
        # An "oh no" alone counts once something is decided in answer to it.
        yield from (_kind(new) for new in after if new.last.topic == news[0].topic and not explained)
    elif _THAT_DAY.search(text):
        yield "when"
    elif not explained:
        yield from map(_kind, after)
        if _THAT_THING.search(text):
            yield "what"


def _fixes_a_day(chat: Conversation, line: Line) -> bool:
    """Too loosely to be shown as a decision, but enough to doubt an earlier day."""
    if Slot.DAY not in line.slots.values() or line.does(Act.REQUEST, Act.COMMIT):
        return False
    return any(other.does(Act.AGREE, Act.ACKNOWLEDGE) for other in chat.responses(line)[:2])


def _kind(choice: Decision | Line) -> str:
    kinds = set(choice.slots.values())
    if kinds & _WHEN:
        return "when"
    return "how much" if kinds else "what"
