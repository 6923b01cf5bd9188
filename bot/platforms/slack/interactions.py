"""Slash commands, the message shortcut and buttons, as the bot's commands."""

import hashlib
import json

from bot.commands.names import IN_PRIVATE, split_command
from bot.events import Command
from bot.platforms.payloads import Json
from bot.platforms.slack.blocks import BUTTON_PREFIX
from bot.platforms.slack.entries import chat_key, is_direct
from bot.platforms.slack.wording import slash_command

SLASH_COMMAND = "/summary"


def command_in(payload: Json, now: float) -> Command | None:
    """None for anything that this app does not offer."""
    thread = pressed = None
    if payload.get("command") == SLASH_COMMAND:
        channel, user, text = (
            payload["channel_id"],
            payload["user_id"],
            slash_command(payload.get("text") or ""),
        )
    elif payload.get("type") == "message_action":
        message = payload.get("message") or {}
        channel, user, text = payload["channel"]["id"], payload["user"]["id"], "summary"
        thread = message.get("thread_ts") or message.get("ts") or payload["message_ts"]
    elif payload.get("type") == "block_actions":
        action = payload["actions"][0]
        if not action.get("action_id", "").startswith(BUTTON_PREFIX):
            return None
        container, message = payload.get("container") or {}, payload.get("message") or {}
        channel = container.get("channel_id") or payload["channel"]["id"]
        user, text = payload["user"]["id"], action["value"]
        pressed = container.get("message_ts") or message["ts"]
        thread = container.get("thread_ts") or message.get("thread_ts")
        thread = None if thread == pressed else thread
    else:
        return None
    # A payload has no id of its own, but its trigger and its address for answers are new each time.
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()[:32]
    via, private = payload.get("response_url"), is_direct(channel)
    return Command(
        chat_key(channel), digest, now, user, text, thread=thread, private=private, pressed=pressed, via=via
    )


def works_in_private(command: Command) -> bool:
    name, words = split_command(command.text)
    return bool(command.pressed) or name == "catchup" or (name in IN_PRIVATE and not words)
