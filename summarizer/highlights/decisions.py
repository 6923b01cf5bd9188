"""What the group settled on: a choice stated as made, or a proposal that somebody else agreed to."""

import re
from dataclasses import dataclass, field

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, Line, minutes_between
from summarizer.highlights.dates import Slot

_SAME_MATTER_MESSAGES = 8
_SAME_MATTER_MINUTES = 30
# Today's lunch is over before anybody catches up.
_PASSING = re.compile(r"점심|커피|담배|야식|학식|간식|\b(?:lunch|coffee|smoke)\b", re.IGNORECASE)


@dataclass(eq=False)
class Decision:
    statements: list[Line]
    """The messages that say what was decided, in order."""
    support: list[Line] = field(default_factory=list)

    @property
    def quoted(self) -> Line:
        """The statement that makes the most sense alone."""
        return max(self.statements, key=_clarity)

    @property
    def last(self) -> Line:
        return max(self.statements + self.support[:1], key=lambda line: line.index)

    @property
    def words(self) -> set[str]:
        return {word for line in self.statements for word in line.words}

    @property
    def slots(self) -> dict[str, Slot]:
        return {value: slot for line in self.statements for value, slot in line.slots.items()}

    @property
    def evidence(self) -> list[Line]:
        """The quoted message first, then the last word on it."""
        return list(dict.fromkeys([self.quoted, *self.statements[:-3:-1], *self.support]))

    @property
    def weight(self) -> float:
        settled = any(line.does(Act.SETTLE) for line in self.statements + self.support)
        return 2 * settled + min(len(self.support), 3) / 2 + len(set(self.slots.values()))


def find_decisions(chat: Conversation) -> list[Decision]:
    """In order, with the ones that were reversed later."""
    decisions: list[Decision] = []
    belongs: dict[Line, Decision] = {}
    for line in chat.lines:
        if not line.does(Act.AGREE, Act.ACKNOWLEDGE, Act.SETTLE, Act.PROPOSE):
            continue
        states = line.does(Act.SETTLE) and _names_a_choice(line)
        target = _endorsed(chat, line)
        if not target and not states:
            continue
        first = target or line
        decision = belongs.get(first) or _restated(decisions, first)
        if not decision:
            decision = Decision([])
            decisions.append(decision)
        if first not in belongs:
            decision.statements.append(first)
        if target:
            (decision.statements if states else decision.support).append(line)
        belongs[first] = belongs[line] = decision
    return [decision for decision in decisions if _stands(chat, decision)]


def _clarity(line: Line) -> tuple[bool, float]:
    said = min(len(line.words), 4) + len(line.slots) + 1.5 * line.does(Act.SETTLE) - line.does(Act.ASK)
    return not line.does(Act.POINT_BACK), said


def _names_a_choice(line: Line) -> bool:
    return bool(line.slots or (line.words and not line.does(Act.POINT_BACK)))


def _endorsed(chat: Conversation, line: Line) -> Line | None:
    """The earlier message that this one says yes to."""
    if line.does(Act.ASK, Act.MUSE, Act.JEST) or (line.does(Act.OBJECT) and not line.does(Act.SETTLE)):
        return None
    earlier = [other for other in chat.leading_to(line) if not other.does(Act.JEST, Act.MUSE)]
    approves = line.does(Act.AGREE, Act.SETTLE)
    if approves:
        for other in earlier:
            if _echoes(line, other) and (other.speaker != line.speaker or line.does(Act.SETTLE)):
                return other
    brings_its_own = line.does(Act.SETTLE, Act.PROPOSE) and _names_a_choice(line) and not line.parent
    if (
        brings_its_own
        or not (approves or line.does(Act.ACKNOWLEDGE))
        or (line.slots and not line.parent and not line.does(Act.COMMIT))
    ):
        return None
    others = [other for other in earlier if other.speaker != line.speaker or line.does(Act.SETTLE)]
    for distance, other in enumerate(others):
        if other.does(Act.PROPOSE, Act.SETTLE) and other.terms:
            return other if approves or distance <= 1 else None
        if _is_plan(other, line) and distance <= approves:
            return other
        if other.does(Act.OBJECT, Act.ASK, Act.REQUEST, Act.COMMIT) and not other.parent:
            return None
    return None


def _echoes(line: Line, other: Line) -> bool:
    """Whether the line repeats the other's choice, and not merely its subject with another value."""
    if not other.does(Act.PROPOSE, Act.SETTLE, Act.ANNOUNCE, Act.ASK) or other.does(Act.OBJECT):
        return False
    if other.does(Act.ASK) and not other.does(Act.PROPOSE) and not other.slots and len(other.words) > 2:
        return False
    if other.slots and line.slots:
        return not other.slots.keys().isdisjoint(line.slots)
    return 2 * len(line.words & other.words) >= max(len(line.words), 1)


def _is_plan(line: Line, response: Line) -> bool:
    """Whether a message with no proposal's ending is one all the same, given how it was answered."""
    if line.does(Act.OBJECT, Act.TROUBLE, Act.AGREE, Act.ACKNOWLEDGE) or not line.terms:
        return False
    if line.does(Act.ASK):
        return bool(line.slots) and response.does(Act.AGREE) and not line.does(Act.REQUEST)
    if not line.does(Act.ANNOUNCE):
        return False
    if response.does(Act.SETTLE) or (response.does(Act.AGREE) and not response.words):
        return bool(line.slots) or len(line.words) >= 2
    return len(line.slots) >= 2 or (response.does(Act.AGREE) and bool(line.slots))


def _restated(decisions: list[Decision], line: Line) -> Decision | None:
    for decision in reversed(decisions[-3:]):
        last = decision.last
        near = (
            line.index - last.index <= _SAME_MATTER_MESSAGES
            and minutes_between(last, line) <= _SAME_MATTER_MINUTES
        )
        if near and not line.does(Act.REVISE) and any(_echoes(line, other) for other in decision.statements):
            return decision
    return None


def _stands(chat: Conversation, decision: Decision) -> bool:
    """Not if it cannot be understood alone, is a trifle, or met an objection that nobody overrode."""
    quoted = decision.quoted
    if not quoted.terms or (_PASSING.search(quoted.plain) and Slot.DAY not in decision.slots.values()):
        return False
    last = decision.statements[-1]
    responses = [other for other in chat.responses(last)[:3] if other not in decision.support]
    objections = [
        other
        for other in responses
        if other.does(Act.OBJECT)
        and (other.parent is last or other.terms & last.terms or other.index <= last.index + 2)
    ]
    return not objections or any(line.index > objections[-1].index for line in decision.support)
