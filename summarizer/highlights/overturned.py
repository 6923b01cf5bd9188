"""The messages that would mislead if a topic quoted them: reversed plans, and proposals that lost."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation
from summarizer.highlights.dates import Slot
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line
from summarizer.highlights.setbacks import Setbacks

_RIVAL_WITHIN = 6
_RESPONSES = 3


def find_overturned(
    chat: Conversation, setbacks: Setbacks, decisions: list[Decision], standing: list[Decision]
) -> frozenset[str]:
    last_news = {line.topic: line.index for line in setbacks.news}
    kept = {line for decision in standing for line in decision.lines}
    decided = {line for decision in decisions for line in decision.lines}
    # What was chosen after its topic's last bad news is the way out, even if it is too doubtful to list.
    gone = {line for line in decided if line.terms and line.index < last_news.get(line.topic, line.index + 1)}
    gone.update(
        line
        for line in chat.doing(Act.PROPOSE, Act.ASK)
        if line not in decided
        and not line.does(Act.INQUIRE)
        and (line.does(Act.PROPOSE) or set(line.slots.values()) - {Slot.COUNT})
        and (line.index + _RESPONSES <= last_news.get(line.topic, 0) or _has_lost(chat, line))
    )
    return frozenset(line.message.id for line in gone - kept)


def _has_lost(chat: Conversation, proposal: Line) -> bool:
    """It met an objection, or another proposal."""
    return any(other.does(Act.OBJECT, Act.TROUBLE) for other in chat.responses(proposal)[:_RESPONSES]) or any(
        other.speaker != proposal.speaker
        and other.does(Act.PROPOSE, Act.SETTLE)
        and not other.does(Act.ADOPT)
        for other in chat.after_in_topic(proposal, _RIVAL_WITHIN)
    )
