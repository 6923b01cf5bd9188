"""Finds the function for a command, and turns a refusal into a reply."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.chats import invitations, notices
from bot.chats.desk import Desk
from bot.commands import privacy, settings, summary
from bot.commands.call import Call, Effect, Refusal
from bot.commands.names import FOR_ADMINS, FOR_MEMBERS, IN_PRIVATE, split_command
from bot.events import Command
from bot.platforms.base import Audience

_NEED_MESSAGES = ("summary", "catchup")


def needs_admin_check(command: Command) -> bool:
    name, words = split_command(command.text)
    acts_on_others = name == "forget" and (words or command.replied)
    return bool(not command.private and (acts_on_others or (name in FOR_ADMINS and words)))


def activates(desk: Desk, command: Command) -> bool:
    """Whether the command carries the operator's secret code."""
    name, words = split_command(command.text)
    return name == "start" and len(words) == 1 and invitations.redeem(desk.store, words[0], command.user)


def run_command(desk: Desk, command: Command, just_told: bool) -> list[Effect]:
    """`just_told` says that this very command has brought the chat its notice."""
    name, words = split_command(command.text)
    call = Call(desk, command, words)
    try:
        if command.private:
            _run_in_private(name, call)
        elif not desk.rules.serves(desk.chat):
            # What an earlier activation stored can still be erased.
            if name in ("forget", "optout") and desk.chat.active_since and desk.chat.removed_at is None:
                _HANDLERS[name](call)
        elif name == "start" or (name in _NEED_MESSAGES and desk.rules.consent_in(desk.chat) is None):
            if not just_told:
                call.show(notices.notice(desk), Audience.EVERYONE)
        else:
            _HANDLERS.get(name, _unknown)(call)
    except Refusal as refusal:
        call.tell(desk.say(str(refusal)))
    if command.pressed:
        call.effects.append(
            Effect("pressed", command.chat, call.destination(Audience.ASKER), call.told_presser)
        )
    return call.effects


def _run_in_private(name: str, call: Call) -> None:
    if call.command.attachment:
        _file(call)
    elif name == "start" and call.words and call.words[0].startswith("catchup_"):
        group, _, room = call.words[0].removeprefix("catchup_").partition("_")
        summary.catchup_from_link(call, group, room or None)
    elif name == "start":
        _help(call)
    elif name in (*IN_PRIVATE, "quote"):
        _HANDLERS[name](call)
    else:
        raise Refusal("group_only")


def _file(call: Call) -> None:
    desk, command = call.desk, call.command
    groups = desk.store.chats.load(desk.store.messages.chats_of(command.chat, command.user))
    if not (desk.rules.serves(desk.chat) or any(desk.rules.serves(group) for group in groups)):
        raise Refusal("file_members_only")
    if summary.within_rate(call):
        destination = call.destination(Audience.ASKER)
        call.effects.append(Effect("working", command.chat, destination, desk.say("working")))
        call.effects.append(Effect("file", command.chat, destination, command=command))


def _help(call: Call) -> None:
    desk = call.desk

    def listing(names: Sequence[str]) -> list[str]:
        typed = {name: desk.rules.command_prefix + name for name in names} | {"summary": "/summary"}
        return [f"{typed[name]} – {desk.say(f'about_{name}')}" for name in names]

    lines = [
        desk.say("help_intro"),
        *([desk.say("help_private")] if call.command.private and desk.rules.takes_files else []),
        "",
        *listing(FOR_MEMBERS),
        "",
        desk.say("help_admins"),
        *listing(settings.changeable(desk)),
    ]
    call.tell("\n".join(lines))


def _unknown(call: Call) -> None:
    raise Refusal("unknown_command")


_HANDLERS: dict[str, Callable[[Call], None]] = {
    "summary": summary.summary,
    "catchup": summary.catchup,
    "quote": summary.quote,
    "settings": settings.show,
    "optout": privacy.optout,
    "optin": privacy.optin,
    "forget": privacy.forget,
    "privacy": privacy.privacy,
    "help": _help,
    **{name: partial(settings.change, name) for name in FOR_ADMINS},
}
