"""Which decisions no longer hold. Any fair doubt drops one, since a stale decision misleads."""

import re
from bisect import bisect_right
from collections import defaultdict

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, Line, minutes_between
from summarizer.highlights.dates import Slot
from summarizer.highlights.decisions import Decision

# Outside a decision's own topic, the same word farther on than this is about something else.
_REACH_MESSAGES = 400
_REACH_DECISIONS = 30
_PAUSE_MINUTES = 20
_REPLACED_WITHIN = 12
_THAT_DAY = re.compile(r"그 ?(?:날|때|시간|주)|\bthat (?:day|date|time|night|week)", re.IGNORECASE)
_WHEN = {Slot.DAY, Slot.CLOCK}


def still_standing(chat: Conversation, decisions: list[Decision]) -> list[Decision]:
    setbacks = _setbacks(chat)
    doubted = _doubted(chat, decisions, setbacks)
    news = sorted((line for line in setbacks if _is_news(chat, line)), key=lambda line: line.index)
    places = [line.index for line in news]
    gone = set(doubted)
    for position, decision in enumerate(decisions):
        earlier = decisions[max(position - _REACH_DECISIONS, 0) : position]
        gone.update(old for old in earlier if _overrides(decision, old))
        end = decision.statements[-1].index
        causes = news[bisect_right(places, end - _REPLACED_WITHIN) : bisect_right(places, end)]
        if causes:
            gone.update(_replaced(decision, causes, earlier, doubted))
    for line in news:
        if line.does(Act.REVISE) and not line.slots and len(line.words) <= 1 or _THAT_DAY.search(line.plain):
            gone.update(_called_off(line, decisions))
    return [decision for decision in decisions if decision not in gone]


def _setbacks(chat: Conversation) -> dict[Line, frozenset[str]]:
    """Messages that report trouble or a change, with what they and their fragments speak of."""
    return {
        line: frozenset(term for part in chat.burst(line) for term in part.terms)
        for line in chat.lines
        if line.does(Act.REVISE)
        or (line.does(Act.TROUBLE, Act.ALARM, Act.OBJECT) and not line.does(Act.ASK, Act.MUSE))
    }


def _is_news(chat: Conversation, line: Line) -> bool:
    """Trouble that opens a stretch of talk is news. In the middle of one, it is an argument."""
    if line.does(Act.REVISE, Act.ALARM):
        return True
    first = chat.burst(line)[0]
    previous = chat.before_in_topic(first, 1)
    return (
        not previous
        or minutes_between(previous[0], first) > _PAUSE_MINUTES
        or first.index - previous[0].index > 3
    )


def _doubted(
    chat: Conversation, decisions: list[Decision], setbacks: dict[Line, frozenset[str]]
) -> dict[Decision, Line]:
    """Decisions whose subject comes up again in a setback, each with the first such message."""
    by_term: dict[str | tuple[int, str], list[int]] = defaultdict(list)
    for line, terms in setbacks.items():
        for term in terms:
            by_term[term].append(line.index)
            by_term[line.topic, term].append(line.index)
    doubted = {}
    for decision in decisions:
        last = decision.last
        end = chat.burst(last)[-1].index if not last.does(Act.ACKNOWLEDGE, Act.AGREE) else last.index
        hits = [
            reply.index
            for line in decision.statements
            for reply in line.replies
            if reply in setbacks and reply.index > end
        ]
        values = {value for value, slot in decision.slots.items() if slot is not Slot.COUNT}
        for term in decision.words | values:
            for places, reach in (
                (by_term.get(term, []), _REACH_MESSAGES),
                (by_term.get((last.topic, term), []), len(chat.lines)),
            ):
                following = bisect_right(places, end)
                hits += [index for index in places[following : following + 1] if index - end <= reach]
        if hits:
            doubted[decision] = chat.lines[min(hits)]
    return doubted


def _overrides(new: Decision, old: Decision) -> bool:
    """The same matter with another value, or the same decision said again."""
    shared = new.words & old.words
    kinds = set(new.slots.values()) & set(old.slots.values()) - {Slot.COUNT}
    if kinds:
        return bool(shared) or (new.quoted.topic == old.quoted.topic and not (new.words and old.words))
    return (
        bool(shared)
        and 2 * len(shared) >= min(len(new.words), len(old.words))
        and not (new.slots or old.slots)
    )


def _replaced(
    new: Decision, causes: list[Line], earlier: list[Decision], doubted: dict[Decision, Line]
) -> list[Decision]:
    """A decision that follows bad news replaces one of its kind, even if nobody says which."""
    start = causes[0].index
    before = [old for old in earlier if old.last.index < causes[-1].index]
    alike = [old for old in before if _kind(old) == _kind(new)]
    same_topic = [old for old in alike if old.quoted.topic == new.quoted.topic]
    if any(old in doubted and start <= doubted[old].index <= new.last.index for old in before):
        return []
    return same_topic or [
        old for old in alike if start - old.last.index <= _REACH_MESSAGES and old.last.index < start
    ]


def _kind(decision: Decision) -> str:
    kinds = set(decision.slots.values())
    return "when" if kinds & _WHEN else "price" if Slot.MONEY in kinds else "what"


def _called_off(line: Line, decisions: list[Decision]) -> list[Decision]:
    """ "Cancel that" and "I can't make that day" name nothing: they mean the latest that fits."""
    end = bisect_right(decisions, line.index, key=lambda decision: decision.statements[0].index)
    fitting = [
        old
        for old in decisions[max(end - _REACH_DECISIONS, 0) : end]
        if old.last.index < line.index and (_kind(old) == "when" or not _THAT_DAY.search(line.plain))
    ]
    return ([old for old in fitting if old.quoted.topic == line.topic] or fitting)[-1:]
