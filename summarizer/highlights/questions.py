"""Questions that nobody answered. Anything that may be an answer counts as one."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import CROWD, Conversation, minutes_between
from summarizer.highlights.line import Line

_PROMPT_MINUTES = 15
_NEXT = 4
_LATE = 60
_SHORTEST = 8
_REACTIONS = (Act.ACKNOWLEDGE, Act.AGREE, Act.OBJECT, Act.VOLUNTEER)


def find_questions(chat: Conversation) -> list[Line]:
    threads = {line.message.thread: line for line in chat.lines if line.message.thread}
    asked: dict[frozenset[str], Line] = {}
    for line in chat.doing(Act.ASK):
        if _is_question(line):
            # Only the last asking counts: an answer to it answers the earlier ones too.
            asked[line.words or frozenset([line.plain])] = line
    return [
        line
        for line in asked.values()
        if threads.get(line.message.id, line).speaker == line.speaker and not _is_answered(chat, line)
    ]


def _is_question(line: Line) -> bool:
    if not line.does(Act.ASK) or line.does(Act.JEST) or line.laughs or len(line.plain) < _SHORTEST:
        return False
    return bool(line.words) or line.language not in ("ko", "en")


def _is_answered(chat: Conversation, question: Line) -> bool:
    for following in (chat.after(question, _NEXT), chat.after_in_topic(question, _NEXT)):
        for other in following:
            if other.speaker == question.speaker:
                if other.does(Act.RESOLVE):
                    return True
            elif _may_answer(chat, question, other):
                return True
            elif minutes_between(question, other) > _PROMPT_MINUTES:
                # The talk has moved on, and what follows belongs to the new subject.
                break
    if any(reply.speaker != question.speaker for part in chat.burst(question) for reply in part.replies):
        return True
    later = {*chat.after(question, _LATE), *chat.after_in_topic(question, _LATE)}
    return any(_takes_up(question, other) for other in later)


def _may_answer(chat: Conversation, question: Line, other: Line) -> bool:
    if other.parent:
        return False
    prompt = minutes_between(question, other) <= _PROMPT_MINUTES
    if _asks_something_else(question, other) and chat.speakers_around(question) <= CROWD:
        return question.speaker in chat.addressees(other)
    if prompt and other.topic == question.topic:
        return True
    named = chat.addressees(other)
    if question.speaker in named:
        return True
    if prompt:
        return not (named or any(other.words & before.words for before in chat.before_in_topic(other, 5)))
    # After a silence, only the next thing said can answer without naming the subject.
    opening = chat.burst(other)
    if named or any(part.does(Act.ASK, Act.MUSE, Act.ALARM) for part in opening):
        return False
    if other.topic != question.topic and other.index > chat.burst(question)[-1].index + 1:
        return False
    brief = (len(opening) == 1 and " " not in other.plain) or sum(len(part.words) for part in opening) <= 1
    return (
        (brief and other.topic == question.topic)
        or other.does(*_REACTIONS)
        or bool(other.content & question.content)
    )


def _asks_something_else(question: Line, other: Line) -> bool:
    """Neither a suggestion nor a question back."""
    asks = _is_question(other) and not other.does(Act.PROPOSE)
    return asks and len(other.words) > 1 and other.words.isdisjoint(question.words)


def _takes_up(question: Line, other: Line) -> bool:
    shared = len(question.words & other.words)
    if other.speaker == question.speaker or not shared or other.does(Act.ASK):
        return False
    return shared >= 2 or len(question.words) <= 2 or other.topic == question.topic
