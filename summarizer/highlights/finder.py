"""Gathers the highlights of a chat and keeps the weightiest of each kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from typing import TypeVar

from summarizer.digest import Action, Highlights, Link, Point
from summarizer.highlights.acts import Act
from summarizer.highlights.conversation import Conversation
from summarizer.highlights.decisions import Decision, find_decisions
from summarizer.highlights.line import Line
from summarizer.highlights.links import find_links
from summarizer.highlights.overturned import find_overturned
from summarizer.highlights.questions import find_questions
from summarizer.highlights.reversals import still_standing
from summarizer.highlights.rulings import mark_rulings
from summarizer.highlights.setbacks import Setbacks
from summarizer.highlights.tasks import Task, find_tasks
from summarizer.highlights.wording import is_clear, question_replied_to, word
from summarizer.message import Message

_MOST_SOURCES = 3
_Item = TypeVar("_Item")


def find_highlights(topics: Sequence[Sequence[Message]], language: str, limit: int) -> Highlights:
    """At most `limit` items of each kind, in chat order. Each topic is in time order."""
    chat = Conversation(topics, language)
    mark_rulings(chat)
    setbacks, made = Setbacks(chat), find_decisions(chat)
    standing = still_standing(chat, setbacks, made)
    decisions = [decision for decision in standing if is_clear(chat, decision)]
    tasks = find_tasks(chat)
    links = find_links(chat)
    # A question or a link matters more in a topic where things get done.
    business = Counter(item.last.topic for item in decisions) + Counter(
        task.evidence[0].topic for task in tasks
    )

    def weigh(lines: list[Line]) -> float:
        first = lines[0]
        return min(business[first.topic], 3) + len(lines) + len(first.replies) + min(len(first.words), 4) / 2

    return Highlights(
        decisions=tuple(
            _quote(chat, decision)
            for decision in _keep(decisions, limit, lambda item: item.weight, lambda item: item.quoted)
        ),
        actions=tuple(
            _action(task)
            for task in _keep(tasks, limit, lambda task: task.weight, lambda task: task.evidence[0])
        ),
        questions=tuple(
            Point(line.quote(Act.ASK), _sources([line]), line.speaker)
            for line in _keep(find_questions(chat), limit, lambda line: weigh([line]), lambda line: line)
        ),
        links=tuple(
            Link(url, _sources(links[url]))
            for url in _keep(links, limit, lambda url: weigh(links[url]), lambda url: links[url][0])
        ),
        overturned=find_overturned(chat, setbacks, made, standing),
    )


def _quote(chat: Conversation, decision: Decision) -> Point:
    text, matter, lines = word(chat, decision)
    return Point(text, _sources(lines), decision.quoted.speaker, _whole(matter))


def _action(task: Task) -> Action:
    lines = task.evidence
    question = question_replied_to(lines)
    return Action(task.text, task.owner, task.due, _sources(lines), lines[0].speaker, _whole(question))


def _whole(line: Line | None) -> Point | None:
    return Point(line.quote(), _sources([line]), line.speaker) if line else None


def _keep(
    items: Iterable[_Item], limit: int, weight: Callable[[_Item], float], place: Callable[[_Item], Line]
) -> list[_Item]:
    """Among equals the later one wins, as the less likely to be out of date."""
    ordered = sorted(items, key=lambda item: place(item).index)
    kept = nlargest(limit, range(len(ordered)), key=lambda position: (weight(ordered[position]), position))
    return [ordered[position] for position in sorted(kept)]


def _sources(lines: list[Line]) -> tuple[str, ...]:
    return tuple(line.message.id for line in lines[:_MOST_SOURCES])
