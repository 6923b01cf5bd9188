"""What surrounds a digest in a chat: its title, its caveats and its button, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.jobs.assignment import Assignment
from bot.jobs.window import MOST_MESSAGES
from bot.locales import say_period
from bot.render.document import Button, Document, Section, text_document, text_section
from bot.render.layout import lay_out, title_line
from summarizer.digest import Digest, Point
from summarizer.highlights import waiting_for

MOST_WAITING = 7


def summary_post(work: Assignment, digest: Digest, now: float) -> Document:
    request, messages = work.request, work.window.messages
    waiting: Sequence[Point] = ()
    if request.occasion == "catchup":
        waiting = waiting_for(messages, request.member_names, work.own_ids)[:MOST_WAITING]
    moment = datetime.fromtimestamp(now, UTC)
    document = lay_out(
        digest, messages, work.language, work.timezone, now=moment, title=_title(work), waiting=waiting
    )
    notes = tuple(text_section(note, "note") for note in _caveats(work))
    swappable = any(topic.generated for topic in digest.topics)
    buttons = ((Button(work.say("button_quote"), f"quote {work.job.id}"),),) if swappable else ()
    return replace(document, sections=document.sections + notes, buttons=buttons)


def empty_post(work: Assignment) -> Document:
    document = text_document(_why_empty(work))
    if not (title := _title(work)):
        return document
    # In private, several groups may answer at once.
    return replace(document, sections=(Section("header", (title_line(title),)), *document.sections))


def _title(work: Assignment) -> str:
    occasion = work.request.occasion
    title = "" if occasion == "asked" else work.say(f"title_{occasion}")
    return f"{title} · {work.chat.title}" if occasion == "catchup" and work.chat.title else title


def _why_empty(work: Assignment) -> str:
    request = work.request
    if request.occasion == "catchup" and request.from_id:
        key = "caught_up"
    elif not (request.at_least or request.selection.last):
        key = "empty_period"
    elif work.rules.needs_agreement(work.chat):
        return work.say("empty_opt_in")
    else:
        key = "empty_channel" if work.rules.reads_history else "empty"
    return "\n".join([work.say(key), *_caveats(work)])


def _caveats(work: Assignment) -> Iterator[str]:
    for gap in work.gaps:
        start, end = (datetime.fromtimestamp(moment, work.timezone) for moment in gap)
        yield work.say("note_gap", period=say_period(work.language, start, end))
    if work.chat.behind_since is not None:
        yield work.say("note_behind")
    if work.window.capped:
        yield work.say("note_capped", count=MOST_MESSAGES)
    if work.rules.needs_agreement(work.chat):
        yield work.say("note_opt_in")
    if work.chat.blind:
        yield work.say("privacy_mode")
