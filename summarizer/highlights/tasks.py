"""Who took on what, and by when."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.conversation import CROWD, Conversation
from summarizer.highlights.dates import Slot, due_date
from summarizer.highlights.line import Line
from summarizer.text.normalize import HANGUL

_REPEATED_WITHIN = 30
_DONE_WITHIN = 100
_BRIEF = 15
_TODAY = ("오늘", "today")
_OCCASION_WITHIN = 8
# In "내가 살 테니까 금요일까지 보내", the date is for the others.
_REST_FOR_OTHERS = re.compile(r"(?<=테니).*")
_ITEM = re.compile(r" {0,8}(?:[-*•·▶]|\d{1,2}[.)])? ?(.{4,120})")
_ROLE = re.compile(r"[:：→(@]|\s[-–]\s|\b(?:to|will)\b")
_SHARING_OUT = re.compile(
    r"역할|담당|분담|할 ?일|준비물|액션|까지"
    r"|\b(?:action items?|to-?dos?|owners?|next steps|tasks|assignments)\b",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Task:
    evidence: list[Line]
    """The quoted message first."""
    text: str
    owner: str
    due: str | None
    done: bool = False

    @property
    def weight(self) -> float:
        if self.done:
            return 0
        return 2 * bool(self.due) + len(self.evidence) + min(len(self.evidence[0].words), 4) / 2


def find_tasks(chat: Conversation) -> list[Task]:
    tasks: list[Task] = []
    used: set[Line] = set()
    lists = [line for line in chat.lines if "\n" in line.message.text]
    for line in sorted(
        {*chat.doing(Act.COMMIT, Act.REQUEST), *chat.welcomed, *lists}, key=lambda line: line.index
    ):
        found: Sequence[Task | None] = _listed(chat, line) or [
            _promised(chat, line) if line not in used else None,
            _assigned(chat, line),
        ]
        for task in filter(None, found):
            used.update(task.evidence)
            if not (_repeats(task, tasks) or _withdrawn(chat, task) or _is_troubleshooting(chat, task)):
                task.done = _is_reported_done(chat, task)
                tasks.append(task)
    return tasks


def _listed(chat: Conversation, line: Line) -> list[Task]:
    """A list that shares out work, with one name in each item."""
    if "\n" not in line.message.text:
        return []
    items = [match[1].strip() for row in line.message.text.splitlines() if (match := _ITEM.fullmatch(row))]
    owners = [chat.names.named_in(item) if len(items) > 1 else set() for item in items]
    tasks = [
        Task([line], item, min(owner), due_date(item))
        for item, owner in zip(items, owners, strict=True)
        if len(owner) == 1 and (_ROLE.search(item) or due_date(item))
    ]
    return tasks if len({task.owner for task in tasks}) > 1 and _SHARING_OUT.search(line.message.text) else []


def _promised(chat: Conversation, line: Line) -> Task | None:
    if not line.does(Act.COMMIT) or line.is_passing or _is_turned_down(chat, line):
        return None
    text, evidence = chat.passage(line, Act.COMMIT)
    later = [part.quote() for part in evidence if part.index > line.index]
    due = due_date(" ".join([_REST_FOR_OTHERS.sub("", line.sentence(Act.COMMIT)), *later]))
    if (not due or due in _TODAY) and not _has_occasion(chat, line):
        return None
    if any(part.words for part in evidence):
        return Task(evidence, text, line.speaker, due)
    # "제가 할게요" says nothing alone; the call that it answers does.
    for call in chat.leading_to(line)[:3]:
        if call.speaker != line.speaker and call.words and _calls_on(chat, call, line.speaker):
            asked = call.quote(Act.REQUEST, Act.SEEK)
            return Task([call, line], asked, line.speaker, due or due_date(asked))
    # A Korean verb often holds its own object, as in 전화하다.
    holds_object = any(HANGUL.match(word) and len(word) > 1 and word[-1] != "다" for word in line.content)
    telling = len(line.content) + bool(due) + holds_object - line.does(Act.POINT_BACK) > 1
    return Task(evidence, text, line.speaker, due) if telling else None


def _calls_on(chat: Conversation, call: Line, speaker: str) -> bool:
    named = chat.addressees(call)
    return speaker in named or (not named and call.does(Act.REQUEST, Act.SEEK))


def _assigned(chat: Conversation, line: Line) -> Task | None:
    """A request that its addressee accepts, or an order with a deadline that they do not refuse."""
    if not line.does(Act.REQUEST, Act.ANNOUNCE, Act.SEEK) or line.does(Act.JEST):
        return None
    named = chat.addressees(line)
    if not (named or (line.does(Act.REQUEST, Act.SEEK) and line in chat.welcomed)) or line.laughs:
        return None
    first_responses = {other.speaker: other for other in reversed(chat.responses(line))}
    accepting = [other for other in reversed(first_responses.values()) if _accepts(other, line)]
    if not accepting and not line.does(Act.REQUEST):
        return None
    if all(chat.names.named_in(word) for word in line.content):
        return None
    text = line.quote(Act.REQUEST, Act.SEEK)
    due = due_date(text)
    for response in accepting:
        if response.speaker in named:
            fits = line.does(Act.REQUEST) or bool(due) or response.does(Act.COMMIT)
        elif line.does(Act.SEEK):
            fits = response.does(Act.VOLUNTEER)
        else:
            about_it = (
                len(response.content) <= 2
                or response.content & line.content
                or response.does(Act.ACKNOWLEDGE)
            )
            fits = not named and line.does(Act.REQUEST) and response.does(Act.COMMIT) and bool(about_it)
        if fits:
            return Task([line, response], text, response.speaker, due_date(response.quote()) or due)
    if len(named) == 1 and due and line.does(Act.REQUEST) and not line.does(Act.ASK):
        (owner,) = named
        if owner not in first_responses:
            return Task([line], text, owner, due)
    return None


def _accepts(response: Line, request: Line) -> bool:
    """A promise of something else is a task of its own, and thanks answer advice."""
    if response.does(Act.VOLUNTEER):
        return True
    if response.does(Act.OBJECT, Act.TROUBLE, Act.ASK, Act.THANK):
        return False
    if response.does(Act.COMMIT):
        return response.words <= request.words or (
            response.does(Act.ACKNOWLEDGE) and request.does(Act.REQUEST)
        )
    return response.does(Act.ACKNOWLEDGE, Act.AGREE) and (
        len(response.plain) <= _BRIEF or not response.content
    )


def _has_occasion(chat: Conversation, line: Line) -> bool:
    """With no date, and no plan or problem around it, a promise is small talk."""
    responses = chat.responses(line)[:2]
    near = [
        other
        for other in (*chat.leading_to(line), *chat.before_in_topic(line, _OCCASION_WITHIN), *responses)
        if not other.is_passing and not other.does(Act.JEST)
    ]
    if any(other.does(Act.PROPOSE, Act.SETTLE, Act.REQUEST, Act.SEEK, Act.THANK) for other in near):
        return True
    if any(_laughs_at(other) for other in responses):
        return False
    return line.does(Act.TROUBLE, Act.SETTLE) or any(
        other.does(Act.TROUBLE, Act.REVISE, Act.ASK)
        or (other.does(Act.COMMIT) and other.speaker != line.speaker)
        for other in near
    )


def _laughs_at(response: Line) -> bool:
    """Laughter after a sentence belongs to that sentence."""
    return response.opens_with_laughter and not response.does(*CONSENT, Act.THANK)


def _is_turned_down(chat: Conversation, line: Line) -> bool:
    """Laughter marks a joke, and an objection an offer that nobody wants."""
    objected = any(reply.does(Act.OBJECT) for reply in line.replies if reply.speaker != line.speaker)
    return objected or any(map(_laughs_at, chat.responses(line)[:1]))


def _repeats(task: Task, earlier: list[Task]) -> bool:
    line = task.evidence[0]
    return any(
        old.owner == task.owner
        and old.evidence[0] is not line
        and line.index - old.evidence[0].index <= _REPEATED_WITHIN
        and 2 * len(line.words & old.evidence[0].words) > min(len(line.words), len(old.evidence[0].words))
        for old in earlier[-_REPEATED_WITHIN:]
    )


def _is_troubleshooting(chat: Conversation, task: Task) -> bool:
    """In a crowd, a step with no date and no plan behind it is taken at once, and concerns two people."""
    line = task.evidence[0]
    if task.due or chat.speakers_around(line) <= CROWD:
        return False
    return not any(
        other.does(Act.SETTLE) or Slot.DAY in other.slots.values()
        for other in chat.before_in_topic(line, _REPEATED_WITHIN)
    )


def _is_reported_done(chat: Conversation, task: Task) -> bool:
    last = max(task.evidence, key=lambda line: line.index)
    subject = task.evidence[0].content
    return any(
        other.speaker == task.owner
        and other.does(Act.FINISH)
        and not other.does(Act.TROUBLE, Act.ASK, Act.COMMIT)
        and other.content & subject
        for other in (*chat.after(last, _DONE_WITHIN), *chat.after_in_topic(last, _REPEATED_WITHIN))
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
