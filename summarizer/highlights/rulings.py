"""Choices that are laid down flatly, with no word for deciding: "토욜은 2회", "kids stay free"."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation
from summarizer.highlights.dates import Slot
from summarizer.highlights.line import Line

_ENOUGH_SIGNS = 3
_DEBATE_MESSAGES = 4
_TERSE = 70


def mark_rulings(chat: Conversation) -> None:
    for line in [line for line in chat.lines if line.does(Act.ANNOUNCE, Act.RULE) and _rules(chat, line)]:
        line.settle()


def _rules(chat: Conversation, line: Line) -> bool:
    """By who says it, how and when. No one sign is enough."""
    chairs, restricts = line.speaker in chat.chairs, line.does(Act.RULE)
    if not (chairs or restricts) or len(line.plain) > _TERSE or line.laughs:
        return False
    if line.does(Act.SETTLE, Act.ASK, Act.JEST, Act.COMMIT, Act.SEEK) or not line.terms:
        return False
    if (line.does(Act.TROUBLE, Act.OBJECT, Act.REVISE) and not restricts) or chat.addressees(line):
        return False
    if line.does(Act.REQUEST) and not restricts and Slot.MONEY not in line.slots.values():
        return False
    debate = [other for other in chat.leading_to(line) if other.speaker != line.speaker]
    debated = any(other.does(Act.PROPOSE, Act.ASK, Act.OBJECT) for other in debate[:_DEBATE_MESSAGES])
    accepted = any(other.does(Act.AGREE, Act.ACKNOWLEDGE) for other in chat.responses(line)[:1])
    signs = (chairs, restricts, bool(line.slots), debated, accepted)
    return sum(signs) >= _ENOUGH_SIGNS and not chat.is_crowded_at(line)
