"""A decision or a task in words that somebody who was away can follow."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation
from summarizer.highlights.dates import Slot
from summarizer.highlights.decisions import Decision
from summarizer.highlights.line import Line

_SELF_EXPLAINING = 25
_LONGEST_MATTER = 45
_FEW_NOUNS = 2
_AMOUNTS = {Slot.MONEY, Slot.COUNT}


def is_clear(chat: Conversation, decision: Decision) -> bool:
    """One that is not may still replace an earlier decision, but it would mislead if it were shown."""
    quoted = decision.quoted
    if quoted.does(Act.SETTLE, Act.PROPOSE):
        return " " in quoted.plain or _matter(chat, quoted) is not None
    # A plain remark is a decision only by the yes that it got, so that yes must surely be meant for it.
    meant = any(line.topic == quoted.topic or line.parent is quoted for line in decision.evidence[1:])
    telling = quoted.words or set(quoted.slots.values()) - {Slot.COUNT}
    return meant and bool(telling) and " " in quoted.plain and not quoted.offers_several


def word(chat: Conversation, decision: Decision) -> tuple[str, Line | None, list[Line]]:
    """The quotation, the line that gives it its subject, and all that it rests on, the quoted one first."""
    text, lines = chat.passage(decision.quoted, Act.SETTLE, Act.PROPOSE, Act.ANNOUNCE)
    matter = _matter(chat, decision.quoted) if len(lines) == 1 else None
    rests_on = list(dict.fromkeys(lines + ([matter] if matter else []) + decision.evidence))
    return text, matter or _question_before(chat, lines), rests_on


def question_replied_to(lines: list[Line]) -> Line | None:
    """For a task. People offer things at any moment, so only a reply shows which question it answers."""
    return _if_telling(lines[0].parent, lines)


def _question_before(chat: Conversation, lines: list[Line]) -> Line | None:
    """A ruling such as "아뇨 3만원 이상만" leaves its subject to the question that it answers."""
    first = min(lines, key=lambda line: line.index)
    before = next(iter(chat.leading_to(first)), None)
    follows = before and before.topic == first.topic and before.index == first.index - 1
    return _if_telling(before if first.parent or follows else None, lines)


def _if_telling(question: Line | None, answer: list[Line]) -> Line | None:
    """If it is short, and names something that the answer is too brief to name itself."""
    if question is None or question.speaker == answer[0].speaker or not question.does(Act.ASK):
        return None
    named = {word for line in answer for word in line.words}
    telling = len(named) <= _FEW_NOUNS and question.content - named and question.words.isdisjoint(named)
    return question if telling and len(question.message.text) <= _LONGEST_MATTER else None


def _matter(chat: Conversation, line: Line) -> Line | None:
    """What gives a bare value, such as "그럼 6200원", its subject: the question, offer or news before it."""
    if line.words or len(line.plain) > _SELF_EXPLAINING:
        return None
    for distance, other in enumerate(chat.leading_to(line)):
        if not other.words or other.topic != line.topic or len(other.message.text) > _LONGEST_MATTER:
            continue
        prompts = other.does(Act.ASK, Act.TROUBLE) and not other.does(Act.PROPOSE)
        rivals = other.does(Act.ASK, Act.PROPOSE) and _kinds(other) & _kinds(line)
        if rivals or (prompts and not distance):
            return other
    return None


def _kinds(line: Line) -> set[Slot]:
    """A price is often written without its unit."""
    kinds = set(line.slots.values())
    return kinds | _AMOUNTS if kinds & _AMOUNTS else kinds
