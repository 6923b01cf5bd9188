"""Who took on what, and by when."""

from dataclasses import dataclass

from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation, Line
from summarizer.highlights.dates import due_date

_REPEATED_WITHIN = 30


@dataclass(eq=False)
class Task:
    evidence: list[Line]
    """The quoted message first."""
    text: str
    owner: str
    due: str | None

    @property
    def weight(self) -> float:
        return 2 * bool(self.due) + len(self.evidence) + min(len(self.evidence[0].words), 4) / 2


def find_tasks(chat: Conversation) -> list[Task]:
    tasks: list[Task] = []
    used: set[Line] = set()
    for line in chat.lines:
        found = [_promised(chat, line) if line not in used else None, _assigned(chat, line)]
        for task in filter(None, found):
            used.update(task.evidence)
            if not _repeats(task, tasks) and not _withdrawn(chat, task):
                tasks.append(task)
    return tasks


def _promised(chat: Conversation, line: Line) -> Task | None:
    if not line.does(Act.COMMIT) or _is_laughed_at(chat, line):
        return None
    text = line.quote(Act.COMMIT)
    due = due_date(text)
    if not line.words and len(line.content) < 2:
        # "제가 할게요" says nothing alone; what it answers does.
        call = next(
            (other for other in chat.leading_to(line)[:3] if other.words and not other.does(Act.COMMIT)), None
        )
        if not call:
            return None
        if call.speaker == line.speaker:
            return Task([line, call], f"{call.quote()} {text}", line.speaker, due)
        asked = call.quote(Act.REQUEST, Act.ASK)
        return Task([call, line], asked, line.speaker, due or due_date(asked))
    for after in chat.burst(line):
        if not due and after.index == line.index + 1 and not after.words and (due := due_date(after.quote())):
            return Task([line, after], text, line.speaker, due)
    return Task([line], text, line.speaker, due)


def _assigned(chat: Conversation, line: Line) -> Task | None:
    """A request that its addressee accepts, or an order with a deadline that they do not refuse."""
    if not line.does(Act.REQUEST, Act.ANNOUNCE, Act.ASK) or line.does(Act.JEST):
        return None
    responses = chat.responses(line)
    accepted = [other for other in responses if other.does(Act.ACKNOWLEDGE, Act.AGREE, Act.COMMIT)]
    if not line.does(Act.REQUEST) and not accepted:
        return None
    named = chat.names.named_in(line.message.text) - {line.speaker}
    text = line.quote(Act.REQUEST)
    if not any(not chat.names.named_in(word) for word in line.words):
        return None
    for response in accepted:
        first = next(other for other in responses if other.speaker == response.speaker)
        if response is not first or response.does(Act.OBJECT):
            continue
        if response.speaker in named:
            fits = (
                line.does(Act.REQUEST)
                or response.does(Act.COMMIT)
                or (response.does(Act.ACKNOWLEDGE) and not line.does(Act.ASK) and len(response.words) == 0)
            )
        else:
            fits = (
                not named
                and line.does(Act.REQUEST)
                and response.does(Act.COMMIT)
                and response.words <= line.words
            )
        if fits:
            return Task(
                [line, response],
                text,
                response.speaker,
                due_date(response.quote(Act.COMMIT)) or due_date(text),
            )
    if len(named) == 1 and line.does(Act.REQUEST) and not line.does(Act.ASK) and (due := due_date(text)):
        (owner,) = named
        if not any(other.speaker == owner for other in responses):
            return Task([line], text, owner, due)
    return None


def _is_laughed_at(chat: Conversation, line: Line) -> bool:
    return any(
        other.laughs and not other.does(Act.ACKNOWLEDGE, Act.AGREE) for other in chat.responses(line)[:1]
    )


def _repeats(task: Task, earlier: list[Task]) -> bool:
    line = task.evidence[0]
    return any(
        old.owner == task.owner
        and line.index - old.evidence[0].index <= _REPEATED_WITHIN
        and 2 * len(line.words & old.evidence[0].words) > min(len(line.words), len(old.evidence[0].words))
        for old in earlier[-_REPEATED_WITHIN:]
    )


def _withdrawn(chat: Conversation, task: Task) -> bool:
    last = max(task.evidence, key=lambda line: line.index)
    return any(
        other.speaker == task.owner
        and other.does(Act.OBJECT)
        and other.does(Act.TROUBLE)
        and other.words & task.evidence[0].words
        for other in chat.after_in_topic(last, _REPEATED_WITHIN)
    )
