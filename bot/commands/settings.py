"""/settings, and the commands with which admins change one setting each."""

from dataclasses import replace
from datetime import datetime

from bot.chats import notices
from bot.chats.desk import Desk
from bot.commands.call import Call, Refusal
from bot.commands.setting_values import SETTINGS
from bot.jobs import schedule
from bot.locales import LANGUAGES, say_period
from bot.platforms.base import Audience
from bot.render.document import Button, Document, Line, Section, Span, Style, text_document, text_section
from summarizer.options import Length


def changeable(desk: Desk) -> list[str]:
    return [name for name in SETTINGS if name != "consent" or desk.rules.consent is None]


def change(name: str, call: Call) -> None:
    desk, chat, setting = call.desk, call.desk.chat, SETTINGS[name]
    if name not in changeable(desk):
        raise Refusal("consent_by_operator")
    if not call.words:
        call.tell(f"{desk.say(f'label_{name}')}: {setting.describe(desk)}\n{desk.say(f'usage_{name}')}")
        return
    call.require_admin()
    if (values := setting.read(" ".join(call.words).lower())) is None:
        raise Refusal(f"usage_{name}")
    before, chat.preferences = chat.preferences, replace(chat.preferences, **values)
    if name in ("digest", "timezone") and chat.preferences != before:
        chat.next_digest_at = None
    schedule.plan(desk)
    if name == "retention":
        desk.store.expire(chat, desk.now)
        desk.store.jobs.rewrite(chat.key)
        schedule.recount(desk)

    lines = [desk.say("setting_changed", label=desk.say(f"label_{name}"), value=setting.describe(desk))]
    if name in ("digest", "timezone"):
        lines += _next_digest(desk)
    if name in ("digest", "retention"):
        lines += _retention_warning(desk)
    if call.command.pressed and name != "consent":
        call.tell(lines[0])
        show(call)
    else:
        call.show(text_document("\n".join(lines)), Audience.EVERYONE)
    notices.announce(desk, call.command.time, call.command.thread if chat.forum else None)


def show(call: Call) -> None:
    desk, chat = call.desk, call.desk.chat
    schedule.plan(desk)
    lines = [Line((Span(desk.say("settings_title"), Style.BOLD),))]
    for name, setting in SETTINGS.items():
        label, value = Span(f"{desk.say(f'label_{name}')}: "), Span(setting.describe(desk), Style.BOLD)
        how = (Span(f"  {desk.rules.command_prefix}{name}", Style.OWN),) if name in changeable(desk) else ()
        lines.append(Line((label, value, *how)))
    remarks = _next_digest(desk) + _retention_warning(desk)
    if chat.blind:
        remarks.append(desk.say("privacy_mode"))
    if chat.failure:
        remarks.append(
            desk.say("delivery_failed", time=_moment(desk, chat.failure[0]), reason=chat.failure[1])
        )
    notes = (text_section("\n".join(remarks), "note"),) if remarks else ()
    call.show(Document((Section("text", tuple(lines)), *notes), _buttons(desk)))


def _next_digest(desk: Desk) -> list[str]:
    due = desk.chat.next_digest_at
    return [desk.say("next_digest", time=f"{_moment(desk, due)} ({desk.timezone.key})")] if due else []


def _retention_warning(desk: Desk) -> list[str]:
    preferences = desk.chat.preferences
    weekly = preferences.digest_time is not None and preferences.digest_weekday is not None
    return [desk.say("retention_cuts_digest")] if weekly and (preferences.retention_days or 7) < 7 else []


def _moment(desk: Desk, at: float) -> str:
    moment = datetime.fromtimestamp(at, desk.timezone)
    return say_period(desk.language, moment, moment, datetime.fromtimestamp(desk.now, desk.timezone).date())


def _buttons(desk: Desk) -> tuple[tuple[Button, ...], ...]:
    say = desk.say
    return (
        (
            *(Button(say("button_threshold", count=count), f"threshold {count}") for count in (100, 300)),
            Button(say("button_threshold_off"), "threshold off"),
        ),
        (
            *(Button(say("button_digest", time=at), f"digest {at}") for at in ("09:00", "21:00")),
            Button(say("button_digest_off"), "digest off"),
        ),
        tuple(Button(say(f"length_{length}").capitalize(), f"length {length}") for length in Length),
        (
            *(Button(say(f"language_{code}"), f"language {code}") for code in LANGUAGES),
            Button(say("button_language_auto"), "language auto"),
        ),
    )
