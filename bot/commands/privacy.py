"""/optout, /optin, /forget and /privacy."""

import math
import secrets
from dataclasses import replace

from bot.chats.desk import Desk
from bot.commands.arguments import read_count
from bot.commands.call import Call, Refusal
from bot.commands.names import words_of
from bot.commands.setting_values import describe_consent
from bot.events import FORWARDED
from bot.jobs import schedule
from bot.render.document import Button, text_document
from bot.render.layout import titled
from storage.chat import Chat, Erasure
from storage.messages import Selection

CONFIRM_WITHIN = 600
NAMED_FROM_LAST = 20


def optout(call: Call) -> None:
    desk, user = call.desk, call.command.user
    _choose(call, agreed=False)
    _erase_from(call, desk.chat, Selection(user=user))
    call.tell(desk.say("opted_out"))


def optin(call: Call) -> None:
    desk = call.desk
    _choose(call, agreed=True)
    call.tell(desk.say("opted_in" if desk.rules.consent_in(desk.chat) else "opted_in_early"))


def privacy(call: Call) -> None:
    desk, command = call.desk, call.command
    lines = [desk.say("privacy")]
    if not desk.rules.reports_deletions:
        lines.append(desk.say("deletions_unseen"))
    if not command.private:
        stored = desk.rules.may_store(desk.chat, desk.choice_of(command.user), math.inf)
        lines.append(desk.say("privacy_here", retention=desk.say_retention(), consent=describe_consent(desk)))
        lines.append(desk.say("privacy_you_in" if stored else "privacy_you_out"))
    call.tell("\n".join(lines))


def forget(call: Call) -> None:
    command, desk = call.command, call.desk
    if command.private:
        _forget_everywhere(call)
        return
    match [word.lower() for word in call.words]:
        case [] if command.replied:
            if command.replied.user != command.user:
                call.require_admin()
            _erase(call, Selection(id=command.replied.id))
        case [] | ["mine" | "me"]:
            _erase(call, Selection(user=command.user))
        case [number] if read_count(number):
            _erase(call, Selection(user=command.user, last=read_count(number)))
        case ["chat", number] if read_count(number):
            _propose(call, desk.say("confirm_last", count=read_count(number)), last=read_count(number))
        case ["all" | "everything" | "전체"]:
            _propose(call, desk.say("confirm_all"))
        case ["member", *_]:
            _propose_member(call, " ".join(call.words[1:]))
        case _ if command.mentioned_user:
            _propose_member(call, "")
        case ["confirm" | "cancel" as answer, *token]:
            _settle(call, answer == "confirm", "".join(token))
        case _:
            raise Refusal("usage_forget")


def _choose(call: Call, agreed: bool) -> None:
    chat, user = call.desk.chat, call.command.user
    call.desk.store.consents.choose(chat.key, user, agreed, call.command.time)
    chat.newcomers = [other for other in chat.newcomers if other != user]


def _forget_everywhere(call: Call) -> None:
    """Also serves those who have left a group, and can no longer ask there."""
    command, store = call.command, call.desk.store
    if call.words:
        raise Refusal("group_only")
    groups = store.chats.load(store.messages.chats_of(command.chat, command.user))
    count = sum(_erase_from(call, group, Selection(user=command.user)) for group in groups)
    _report(call, count)


def _erase(call: Call, selection: Selection) -> None:
    _report(call, _erase_from(call, call.desk.chat, selection))


def _report(call: Call, count: int) -> None:
    call.show(text_document(call.desk.say("forgotten" if count else "nothing_stored", count=count)))


def _erase_from(call: Call, chat: Chat, selection: Selection) -> int:
    """Also reaches what has yet to be fetched from the chat's history, and a member's part of any import."""
    desk = replace(call.desk, chat=chat)
    if (selection.user or desk.rules.reads_history) and not (selection.last or selection.id):
        chat.erased_before[selection.user or ""] = call.command.time
    if count := desk.store.erase(chat, selection):
        schedule.recount(desk)
    return count


def _propose_member(call: Call, name: str) -> None:
    call.require_admin()
    command = call.command
    replied = command.replied.user if command.replied else None
    user = command.mentioned_user or (_member_named(call.desk, name) if name else replied)
    if user is None:
        raise Refusal("member_unknown")
    latest = call.desk.store.messages.read(command.chat, Selection(user=user, last=NAMED_FROM_LAST))
    names = [message.speaker for message in latest if not message.speaker.startswith(FORWARDED)]
    _propose(call, call.desk.say("confirm_member"), user=user, name=names[-1] if names else "")


def _member_named(desk: Desk, name: str) -> str | None:
    everyone = {(m.speaker, m.speaker_id) for m in desk.store.messages.stream(desk.chat.key, Selection())}
    users = {user for speaker, user in everyone if words_of(speaker.casefold()) == name.casefold().split()}
    return users.pop() if len(users) == 1 else None


def _propose(
    call: Call, question: str, last: int | None = None, user: str | None = None, name: str = ""
) -> None:
    call.require_admin()
    desk, token = call.desk, secrets.token_hex(4)
    # Only what exists now is erased, however much is said before the answer.
    desk.chat.erasure = Erasure(token, desk.now, desk.chat.arrivals, last, user)
    erase = Button(desk.say("button_erase"), f"forget confirm {token}")
    document = text_document(question, (erase, Button(desk.say("button_cancel"), f"forget cancel {token}")))
    call.show(titled(document, name))


def _settle(call: Call, confirmed: bool, token: str) -> None:
    call.require_admin()
    desk, erasure = call.desk, call.desk.chat.erasure
    if erasure is None or token not in ("", erasure.token) or desk.now > erasure.asked_at + CONFIRM_WITHIN:
        raise Refusal("nothing_to_confirm")
    desk.chat.erasure = None
    if confirmed:
        _erase(call, Selection(through_arrival=erasure.through_arrival, last=erasure.last, user=erasure.user))
    else:
        call.show(text_document(desk.say("cancelled")))
