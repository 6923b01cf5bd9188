"""What the group settled on: a choice stated as made, or a proposal that somebody else agreed to."""

from bisect import insort
from dataclasses import dataclass, field
from functools import cached_property

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, minutes_between
from summarizer.highlights.dates import Slot
from summarizer.highlights.line import Line

_SAME_MATTER_MESSAGES = 8
_SAME_MATTER_MINUTES = 30
_ECHO_CHARACTERS = 50
_BARE_CHARACTERS = 18


@dataclass(eq=False)
class Decision:
    statements: list[Line]
    """The messages that say what was decided, in order."""
    support: list[Line] = field(default_factory=list)

    @property
    def quoted(self) -> Line:
        """The statement that makes the most sense alone, of those that agree with the last word."""
        final = self.statements[-1]
        return max((line for line in self.statements if _says_as_much(line, final)), key=_clarity)

    @property
    def last(self) -> Line:
        """Where it became a decision."""
        stated = self.statements[-1]
        return self.support[0] if self.support and self.support[0].index > stated.index else stated

    @property
    def lines(self) -> list[Line]:
        return self.statements + self.support

    # Asked for only once the decision is complete.
    @cached_property
    def words(self) -> set[str]:
        return {word for line in self.statements for word in line.words}

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {value: slot for line in self.statements for value, slot in line.slots.items()}

    @property
    def evidence(self) -> list[Line]:
        """The quoted message first, then the last word on it."""
        return list(dict.fromkeys([self.quoted, *self.statements[:-3:-1], *self.support]))

    @property
    def weight(self) -> float:
        settled = any(line.does(Act.SETTLE) for line in self.lines)
        return 2 * settled + min(len(self.support), 3) / 2 + len(set(self.slots.values()))


def find_decisions(chat: Conversation) -> list[Decision]:
    """In order, with the ones that were reversed later."""
    decisions: list[Decision] = []
    belongs: dict[Line, Decision] = {}
    for line in chat.doing(Act.AGREE, Act.ACKNOWLEDGE, Act.SETTLE, Act.ADOPT):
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
            insort(decision.statements, first, key=lambda line: line.index)
        if target:
            (decision.statements if states else decision.support).append(line)
        belongs[first] = belongs[line] = decision
    return [decision for decision in decisions if _is_a_choice(decision) and not _disputed(chat, decision)]


def _says_as_much(line: Line, final: Line) -> bool:
    """A ruling that shares a word with a proposal may still turn it down, or pick one of its options."""
    if (
        line is final
        or not final.does(Act.SETTLE)
        or (final.does(Act.ADOPT, Act.POINT_BACK) and not final.slots)
    ):
        return True
    return not final.does(Act.RULE) and (not line.offers_several or line.slots.keys() == final.slots.keys())


def _clarity(line: Line) -> tuple[bool, float]:
    said = min(len(line.words), 4) + len(line.slots) + 1.5 * line.does(Act.SETTLE)
    chooses = line.does(Act.SETTLE, Act.PROPOSE) and bool(line.words)
    only_consents = line.does(Act.ADOPT, Act.AGREE) and not (
        line.does(Act.SETTLE, Act.PROPOSE, Act.ADOPT) and line.words
    )
    return not only_consents, said + 4 * chooses - 3 * line.does(Act.POINT_BACK) - line.does(Act.ASK)


def _names_a_choice(line: Line) -> bool:
    if line.does(Act.ADOPT):
        return bool(line.slots) or len(line.words) > 1
    return bool(line.terms) or (len(line.content) > 1 and line.does(Act.PROPOSE))


def _endorsed(chat: Conversation, line: Line) -> Line | None:
    """The earlier message that this one says yes to."""
    if line.does(Act.JEST) or (line.does(Act.OBJECT) and not line.does(Act.SETTLE, Act.ADOPT)):
        return None
    earlier = [
        other
        for other in chat.leading_to(line)
        if not other.does(Act.JEST, Act.MUSE) and (other.speaker != line.speaker or line.does(Act.SETTLE))
    ]
    if line.does(Act.SETTLE) or len(line.plain) <= _ECHO_CHARACTERS:
        for other in earlier:
            if _echoes(line, other):
                return other
    if line.does(Act.ACKNOWLEDGE) and earlier and earlier[0].does(Act.SETTLE) and not earlier[0].slots:
        return earlier[0] if earlier[0].terms else None
    has_own_choice = line.does(Act.SETTLE, Act.PROPOSE) and _names_a_choice(line) and not line.does(Act.ADOPT)
    if not line.parent and (has_own_choice or (line.slots and not line.does(Act.COMMIT, Act.ADOPT))):
        return None
    approves = line.does(Act.AGREE, Act.SETTLE, Act.ADOPT)
    for distance, other in enumerate(earlier):
        if _is_proposal(other):
            if distance and _means_another(line, other, earlier[:distance]):
                return None
            heard = not distance and not other.does(Act.ASK) and not line.does(Act.ASK, Act.THANK)
            return other if approves or heard or (distance <= 1 and line.content <= other.content) else None
        if distance <= approves and _is_plan(chat, other, line):
            return next(
                (part for part in chat.burst(other) if part.index < line.index and _is_proposal(part)), other
            )
        if other.does(Act.OBJECT, Act.ASK, Act.REQUEST, Act.COMMIT) and not other.parent:
            return None
    return None


def _means_another(approval: Line, proposal: Line, between: list[Line]) -> bool:
    """It names something else, or its "that" is the nearer thing that was named in between."""
    if approval.words:
        return approval.words.isdisjoint(proposal.words)
    return approval.does(Act.POINT_BACK) and any(len(line.words - proposal.words) > 1 for line in between)


def _is_proposal(line: Line) -> bool:
    return line.does(Act.PROPOSE, Act.SETTLE) and bool(line.terms or len(line.content) > 1)


def _echoes(line: Line, other: Line) -> bool:
    """Whether the line repeats the other's choice, and not merely its subject with another value."""
    if not (other.does(Act.PROPOSE, Act.SETTLE, Act.ANNOUNCE, Act.ASK, Act.AGREE) or line.does(Act.SETTLE)):
        return False
    if line.words.isdisjoint(other.words) and not line.slots:
        return False
    if other.does(Act.OBJECT, Act.REQUEST) and not _is_proposal(other):
        return False
    if other.does(Act.ASK) and not other.does(Act.PROPOSE) and not line.does(Act.AGREE, Act.SETTLE):
        return False
    if other.slots and line.slots:
        repeated = any(slot is not Slot.COUNT for value, slot in line.slots.items() if value in other.slots)
        return (repeated or line.slots.keys() <= other.slots.keys()) and other.does(
            Act.PROPOSE, Act.SETTLE, Act.ANNOUNCE, Act.ASK
        )
    # A name on its own, such as "강릉은?", is a candidate.
    offered = (
        _is_proposal(other)
        or line.does(Act.SETTLE)
        or (len(other.words) <= 2 and other.does(Act.ASK, Act.AGREE))
    )
    return offered and 2 * len(line.words & other.words) >= max(len(line.words), 1)


def _is_plan(chat: Conversation, line: Line, response: Line) -> bool:
    """Whether a message with no proposal's ending is one all the same, given how it was answered."""
    if line.does(Act.OBJECT, Act.TROUBLE, Act.ADOPT, Act.AGREE) or not line.terms or line.laughs:
        return False
    values = [slot for slot in line.slots.values() if slot is not Slot.COUNT]
    bare = len(response.plain) <= _BARE_CHARACTERS and not response.does(Act.COMMIT)
    if line.does(Act.REQUEST) and chat.names.named_in(line.message.text):
        return False
    if response.does(Act.ADOPT):
        telling = len(line.terms) > 2 or (len(line.content) > 1 and line.does(Act.COMMIT))
        return response.parent is line or telling
    if line.does(Act.ASK):
        short = len(line.plain) <= _ECHO_CHARACTERS
        return short and bool(values) and response.does(Act.AGREE) and not line.does(Act.REQUEST)
    if line.does(Act.REQUEST) and not line.does(Act.SEEK):
        # An order to everybody, with a day or a sum, sets a rule.
        return bare and (Slot.DAY in values or Slot.MONEY in values)
    if not line.does(Act.ANNOUNCE):
        return line.does(Act.COMMIT) and Slot.MONEY in values and bare and response.does(Act.AGREE)
    if response.does(Act.SETTLE) or (response.does(Act.AGREE) and response.words <= line.words):
        direct = response.parent is line or (
            response.index == line.index + 1 and not response.does(Act.POINT_BACK)
        )
        return bool(values) or (bool(line.slots) and direct)
    return len(values) >= 2


def _restated(decisions: list[Decision], line: Line) -> Decision | None:
    for decision in reversed(decisions[-3:]):
        last = decision.last
        if (
            line.index - last.index > _SAME_MATTER_MESSAGES
            or minutes_between(last, line) > _SAME_MATTER_MINUTES
        ):
            continue
        # "The one from before" is agreed, and then somebody names it.
        unnamed = (
            all(other.does(Act.POINT_BACK) for other in decision.statements) and last.topic == line.topic
        )
        if (unnamed and line.does(Act.SETTLE)) or any(_echoes(line, other) for other in decision.statements):
            return decision
    return None


def _is_a_choice(decision: Decision) -> bool:
    return _names_a_choice(decision.quoted) and not decision.quoted.is_passing


def _disputed(chat: Conversation, decision: Decision) -> bool:
    """Whether it met an objection that no later consent overrode."""
    last = decision.statements[-1]
    responses = [other for other in chat.responses(last)[:3] if other not in decision.support]
    if len(decision.evidence) == 1 and last.does(Act.PROPOSE):
        if last.speaker not in chat.chairs and responses:
            return True
        # Nobody said yes, so it stands only if nobody said anything else either.
        doubts = (Act.OBJECT, Act.TROUBLE, Act.PROPOSE, Act.ASK, Act.MUSE)
        return any(
            other.does(*doubts) or other.opens_with_laughter or other.parent is last
            for other in responses[:2]
        )
    objections = [
        other
        for other in responses
        if other.does(Act.OBJECT)
        and (other.parent is last or other.terms & last.terms or other.index <= last.index + 2)
    ]
    return bool(objections) and not any(line.index > objections[-1].index for line in decision.support)
