"""What surrounds a digest in a chat: its title, its caveats and its button, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.jobs.assignment import Assignment
from bot.jobs.window import MOST_MESSAGES
from bot.locales import say_period
from bot.render.document import Button, Document, text_document, text_section
from bot.render.layout import lay_out, titled
from summarizer.digest import Digest, Point
from summarizer.highlights import waiting_for

MOST_WAITING = 7


def summary_post(work: Assignment, digest: Digest, now: float) -> Document:
    request, forwards = work.request, work.forwards
    messages = forwards.labelled(work.window.messages)
    digest = replace(digest, highlights=forwards.members_highlights(digest.highlights))
    waiting: Sequence[Point] = ()
    if request.occasion == "catchup":
        waiting = forwards.members_own(waiting_for(messages, request.member_names, work.own_ids))[
            :MOST_WAITING
        ]
    moment = datetime.fromtimestamp(now, UTC)
    document = lay_out(
        digest, messages, work.language, work.timezone, now=moment, title=_title(work), waiting=waiting
    )
    caveats = "\n".join(_caveats(work, now))
    notes = (text_section(caveats, "note"),) if caveats else ()
    buttons = tuple((button,) for button in _buttons(work, digest))
    return replace(document, sections=document.sections + notes, buttons=buttons)


def empty_post(work: Assignment, now: float) -> Document:
    document = text_document(_why_empty(work, now), *((button,) for button in _agree(work)))
    # In private, several groups may answer at once.
    return titled(document, _title(work))


def _title(work: Assignment) -> str:
    occasion = work.request.occasion
    title = "" if occasion == "asked" else work.say(f"title_{occasion}")
    return f"{title} · {work.chat.title}" if occasion == "catchup" and work.chat.title else title


def _why_empty(work: Assignment, now: float) -> str:
    request = work.request
    if request.occasion == "catchup" and request.from_id:
        key = "caught_up"
    elif not (request.at_least or request.selection.last):
        key = "empty_period"
    elif work.rules.needs_agreement(work.chat):
        return work.say("empty_opt_in")
    else:
        key = "empty_channel" if work.rules.reads_history else "empty"
    return "\n".join([work.say(key), *_caveats(work, now)])


def _buttons(work: Assignment, digest: Digest) -> Iterator[Button]:
    if any(topic.generated for topic in digest.topics):
        yield Button(work.say("button_quote"), f"quote {work.job.id}")
    yield from _agree(work)


def _agree(work: Assignment) -> Iterator[Button]:
    """The notice scrolls away. In private, the button would not say which chat it is about."""
    if work.rules.needs_agreement(work.chat) and work.request.occasion != "catchup":
        yield Button(work.say("button_agree_too"), "optin")


def _caveats(work: Assignment, now: float) -> Iterator[str]:
    today = datetime.fromtimestamp(now, work.timezone).date()
    for gap in work.gaps:
        start, end = (datetime.fromtimestamp(moment, work.timezone) for moment in gap)
        yield work.say("note_gap", period=say_period(work.language, start, end, today))
    if work.chat.behind_since is not None:
        yield work.say("note_behind")
    if work.window.capped:
        yield work.say("note_capped", count=MOST_MESSAGES)
    if work.rules.needs_agreement(work.chat):
        yield work.say("note_opt_in")
    elif work.request.occasion != "catchup" and _has_untold_newcomer(work):
        yield work.say("note_newcomers")
    if work.chat.blind:
        yield work.say("privacy_mode")


def _has_untold_newcomer(work: Assignment) -> bool:
    return not set(work.chat.newcomers).isdisjoint(message.speaker_id for message in work.window.messages)
