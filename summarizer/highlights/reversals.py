"""Which decisions no longer hold. Any fair doubt drops one, since a stale decision misleads."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.conversation import Conversation, minutes_between
from summarizer.highlights.dates import Slot
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line
from summarizer.highlights.setbacks import Setbacks, Values

_REACH_DECISIONS = 30
# Whoever undoes something older than this says what it was.
_UNNAMED_MINUTES = 12 * 60
_UNNAMED_MESSAGES = 150
_REPLACED_WITHIN = 12
_LEAD_IN = 3
_THAT_DAY = re.compile(
    r"(?<![가-힣])그 ?(?:날|때|시간|주)|\bthat (?:\w*day|date|time|night|week)", re.IGNORECASE
)
_THAT_THING = re.compile(
    r"(?<![가-힣])(?:그 |거[기긴]|그[집곳]|아까)|\b(?:that|they|there|our)\b", re.IGNORECASE
)


class _Kind(Enum):
    WHEN = auto()
    HOW_MUCH = auto()
    WHAT = auto()


def still_standing(chat: Conversation, setbacks: Setbacks, decisions: list[Decision]) -> list[Decision]:
    if not decisions:
        return []
    decisions = sorted(decisions, key=lambda decision: decision.last.index)
    values = Values(chat, decisions)
    doubts = {decision: line for decision in decisions if (line := setbacks.first_about(decision))}
    # Talk that names one older decision is not held against the others.
    explained: set[Line] = set()
    for decision, line in doubts.items():
        explained.update(chat.burst(line), chat.responses(line))
        if decision.last not in (stretch := chat.stretch(line)) and _names(chat.burst(line), decision):
            explained.update(other for other in stretch if other.index >= line.index - _LEAD_IN)
    troubled = {line for news in setbacks.news for line in chat.stretch(news) if line.index >= news.index}
    unexplained = troubled - explained
    gone = {old for old in decisions if old in doubts or values.have_rival_for(old, unexplained)}
    for position, new in enumerate(decisions):
        earlier = decisions[max(position - _REACH_DECISIONS, 0) : position]
        gone.update(
            old for old in earlier if old not in gone and (_overrides(new, old) or _reopens(chat, new, old))
        )
    ends = [decision.last.index for decision in decisions]
    for news in setbacks.news:
        split = bisect_left(ends, chat.burst(news)[0].index)
        before = [old for old in decisions[max(split - _REACH_DECISIONS, 0) : split] if _in_reach(old, news)]
        after = [
            new for new in decisions[split : split + 1] if new.last.index - news.index <= _REPLACED_WITHIN
        ]
        kinds = set(_kinds_named(chat.burst(news)))
        if news not in explained:
            kinds.update(_kinds_implied(chat, chat.burst(news), after, setbacks.fallbacks.get(news)))
        if news not in explained and any(new.words and new.last.topic == news.topic for new in after):
            # A new choice with a date in it may replace one that had none.
            gone.update(old for old in before if old.last.topic == news.topic and _kind(old) is _Kind.WHAT)
        gone.update(_undone(chat, news, before, kinds, in_any_topic=news not in explained))
    return [decision for decision in decisions if decision not in gone]


def _names(lines: list[Line], decision: Decision) -> bool:
    return any(line.words & decision.words or line.compounds & decision.quoted.compounds for line in lines)


def _overrides(new: Decision, old: Decision) -> bool:
    """The same matter with another value, or the same decision said again."""
    shared = new.words & old.words
    if not shared and new.words and old.words:
        return False
    if set(new.slots.values()) & set(old.slots.values()):
        return bool(shared) or (new.last.topic == old.last.topic and _kind(new) is _kind(old))
    return (
        bool(shared) and 2 * len(shared) >= min(len(new.words), len(old.words)) and _kind(new) is _kind(old)
    )


def _reopens(chat: Conversation, new: Decision, old: Decision) -> bool:
    """A topic is taken up again with a report, and the same kind of thing is chosen anew."""
    if new.last.topic != old.last.topic or _kind(new) is not _kind(old) or _is_policy(old):
        return False
    opener = chat.stretch(new.last)[0]
    reports = not any(line.does(Act.ASK, Act.PROPOSE) for line in chat.burst(opener))
    return (
        opener.index > old.last.index
        and reports
        and opener.topic == old.last.topic
        and opener in chat.after_lulls
    )


def _in_reach(decision: Decision, news: Line) -> bool:
    last = decision.last
    recent = news.index - last.index <= _UNNAMED_MESSAGES and minutes_between(last, news) <= _UNNAMED_MINUTES
    return recent or last.topic == news.topic


def _kinds_named(news: list[Line]) -> Iterator[_Kind]:
    revises = any(line.does(Act.REVISE) for line in news)
    if any(_THAT_DAY.search(line.plain) or (revises and _kind(line) is _Kind.WHEN) for line in news):
        yield _Kind.WHEN


def _kinds_implied(
    chat: Conversation, news: list[Line], after: list[Decision], fallback: Line | None
) -> Iterator[_Kind]:
    """Bad news may not say what it undoes. Then it is the kind of thing that is chosen anew."""
    if fallback and (after or _is_taken_up(chat, fallback)):
        yield _kind(fallback)
    if any(_THAT_DAY.search(line.plain) for line in news):
        return
    # An "oh no" alone counts only within its own topic.
    definite = any(line.does(Act.TROUBLE, Act.REVISE) for line in news)
    yield from (_kind(new) for new in after if definite or new.last.topic == news[0].topic)
    if definite and any(_THAT_THING.search(line.plain) for line in news):
        yield _Kind.WHAT


def _is_taken_up(chat: Conversation, fallback: Line) -> bool:
    return fallback.does(Act.PROPOSE, Act.SETTLE) or any(
        other.does(*CONSENT, Act.THANK) for other in chat.responses(fallback)[:2]
    )


def _undone(
    chat: Conversation, news: Line, before: list[Decision], kinds: set[_Kind], *, in_any_topic: bool
) -> Iterator[Decision]:
    same_topic = [old for old in before if old.last.topic == news.topic]
    if news.does(Act.REVISE) and not news.terms:
        yield from (same_topic or before)[-1:]
    if same_topic and any(
        _fixes_a_day(chat, line) for line in chat.after_in_topic(news, _REPLACED_WITHIN // 2)
    ):
        yield from (old for old in same_topic if _kind(old) is _Kind.WHEN)
    for kind in kinds:
        alike = [old for old in same_topic if _kind(old) is kind]
        yield from alike or (
            old for old in before if in_any_topic and _kind(old) is kind and not _is_policy(old)
        )


def _is_policy(decision: Decision) -> bool:
    """Events overtake a day, a place or a price. Whoever lifts a rule names it."""
    return _kind(decision) is _Kind.WHAT and any(line.does(Act.RULE) for line in decision.statements)


def _fixes_a_day(chat: Conversation, line: Line) -> bool:
    """Too loosely to be shown as a decision, but enough to doubt an earlier day."""
    if Slot.DAY not in line.slots.values() or line.does(Act.REQUEST, Act.COMMIT):
        return False
    return any(other.does(Act.AGREE, Act.ACKNOWLEDGE) for other in chat.responses(line)[:2])


def _kind(choice: Decision | Line) -> _Kind:
    kinds = set(choice.slots.values())
    if Slot.CLOCK in kinds or (Slot.DAY in kinds and Slot.MONEY not in kinds):
        return _Kind.WHEN
    return _Kind.HOW_MUCH if kinds else _Kind.WHAT
