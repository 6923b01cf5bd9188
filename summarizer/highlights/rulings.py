"""Choices that are laid down flatly, with no word for deciding: "토욜은 2회", "kids stay free"."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import CROWD, Conversation
from summarizer.highlights.dates import Slot, unit
from summarizer.highlights.line import Line

_ENOUGH_SIGNS = 3
_DEBATE_MESSAGES = 4
_SMALLEST_GROUP = 3
_TERSE = 70
_NO_RULING = (Act.SETTLE, Act.ASK, Act.JEST, Act.COMMIT, Act.SEEK)


def mark_rulings(chat: Conversation) -> None:
    for line in [line for line in chat.doing(Act.ANNOUNCE, Act.RULE) if _rules(chat, line)]:
        line.settle()


def _rules(chat: Conversation, line: Line) -> bool:
    """By who says it, how and when. No one sign is enough."""
    if len(line.plain) > _TERSE or line.does(*_NO_RULING):
        return False
    # Between two people a flat answer only informs, and in a crowd nobody chairs.
    if not _SMALLEST_GROUP <= chat.speakers_around(line) <= CROWD:
        return False
    chairs, restricts = line.speaker in chat.chairs, line.does(Act.RULE)
    if not (chairs or restricts):
        return False
    signs = chairs + restricts + any(unit(value, slot) for value, slot in line.slots.items())
    if signs < _ENOUGH_SIGNS and line in chat.welcomed:
        signs += any(other.does(Act.AGREE, Act.ACKNOWLEDGE) for other in chat.responses(line)[:1])
    if signs == _ENOUGH_SIGNS - 1:
        debate = [other for other in chat.leading_to(line) if other.speaker != line.speaker]
        signs += any(other.does(Act.PROPOSE, Act.ASK, Act.OBJECT) for other in debate[:_DEBATE_MESSAGES])
    return signs >= _ENOUGH_SIGNS and _could_rule(chat, line)


def _could_rule(chat: Conversation, line: Line) -> bool:
    if line.laughs or not line.terms or chat.addressees(line):
        return False
    # An order to nobody in particular is an errand, unless it names a sum.
    errand = line.does(Act.REQUEST) and Slot.MONEY not in line.slots.values()
    return line.does(Act.RULE) or not (errand or line.does(Act.TROUBLE, Act.OBJECT, Act.REVISE))
