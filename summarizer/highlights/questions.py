"""Questions that nobody answered. Anything that may be an answer counts as one."""

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, Line, minutes_between

_PROMPT_MINUTES = 10
_LATE_ANSWER_MESSAGES = 60
_SHORTEST = 8


def find_questions(chat: Conversation) -> list[Line]:
    threads = {line.message.thread: line for line in chat.lines if line.message.thread}
    asked: dict[frozenset[str], Line] = {}
    for line in chat.lines:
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
    burst = chat.burst(question)
    if any(reply.speaker != question.speaker for part in burst for reply in part.replies):
        return True
    following = [*chat.after(question, 3), *chat.after_in_topic(question, 3)]
    if any(other.speaker == question.speaker and other.does(Act.RESOLVE) for other in following):
        return True
    if any(_may_answer(chat, question, other) for other in following):
        return True
    later = {
        *chat.after(question, _LATE_ANSWER_MESSAGES),
        *chat.after_in_topic(question, _LATE_ANSWER_MESSAGES),
    }
    return any(_takes_up(question, other) for other in later)


def _may_answer(chat: Conversation, question: Line, other: Line) -> bool:
    if other.speaker == question.speaker or other.parent:
        return False
    named = chat.names.named_in(other.message.text)
    if question.speaker in named:
        return True
    prompt = minutes_between(question, other) <= _PROMPT_MINUTES
    if other.does(Act.ASK, Act.MUSE) and not prompt:
        return False
    if other.topic == question.topic:
        return prompt or not named
    first = other.index <= chat.burst(question)[-1].index + 1
    if first and other.does(Act.ACKNOWLEDGE, Act.AGREE):
        return True
    return prompt and not any(other.words & before.words for before in chat.before_in_topic(other, 5))


def _takes_up(question: Line, other: Line) -> bool:
    shared = len(question.words & other.words)
    if other.speaker == question.speaker or not shared or other.does(Act.ASK):
        return False
    return shared >= 2 or len(question.words) <= 2 or other.topic == question.topic
