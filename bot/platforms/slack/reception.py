"""What becomes of a payload between its arrival and its acknowledgement."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence

from bot.chats.language import language_of_app
from bot.chats.rules import Rules
from bot.events import Command, Edited, Event, Joined
from bot.platforms.base import Accept, TryLater
from bot.platforms.payloads import Json
from bot.platforms.slack.api import Api
from bot.platforms.slack.entries import Speech, chat_key
from bot.platforms.slack.events import Translator
from bot.platforms.slack.intake import MOST_WAITING, Intake
from bot.platforms.slack.interactions import command_in, works_in_private
from bot.platforms.slack.workspace import Workspace
from storage.chat import native_id

log = logging.getLogger(__name__)


class Reception:
    def __init__(self, api: Api, workspace: Workspace, rules: Rules) -> None:
        self._api = api
        self._workspace = workspace
        self._rules = rules
        self._translator = Translator(workspace, self._rename_later)
        self._intake = Intake()
        self._chores: set[asyncio.Task[object]] = set()

    async def run(self, accept: Accept) -> None:
        try:
            await self._intake.run(accept)
        finally:
            for chore in self._chores:
                chore.cancel()

    async def handle(self, payload: Json) -> Json | None:
        """Returns once it is durable, with a refusal if there is one."""
        if self._intake.full:
            raise TryLater("Too many events wait for the store.")
        answer: Json = {}
        await self._intake.store(self._translate(payload, answer))
        return answer or None

    def refusal(self, user: str | None, key: str) -> Json:
        """For where the bot has no chat, and so goes by the asker's language."""
        language = language_of_app(self._workspace.directory.person(user).language)
        return {"response_type": "ephemeral", "text": self._rules.say(language, key)}

    async def _translate(self, payload: Json, answer: Json) -> Sequence[Event]:
        await self._workspace.identified.wait()
        try:
            if payload.get("event"):
                return await self._translator.translate(payload)
            if payload.get("type") == "app_rate_limited":
                log.warning("Slack is withholding events; the hourly reading of history makes up for them.")
            command = command_in(payload, self._workspace.clock())
            return await self._admit(command, answer) if command else []
        except Exception:
            log.exception("Skipped a payload of an unknown shape.")
            return []

    async def _admit(self, command: Command, answer: Json) -> list[Event]:
        workspace, channel, events = self._workspace, native_id(command.chat), list[Event]()
        if command.private:
            refusal = None if works_in_private(command) else "channel_only"
        else:
            there, _ = await asyncio.gather(workspace.has_bot(channel), workspace.learn([command.user]))
            refusal = {True: None, False: "invite_first", None: "channel_unknown"}[there]
            if there is False and channel in workspace.channels.present:
                events.append(workspace.channels.leave(channel))
            elif there and workspace.channels.enter(channel, command.time):
                events.append(await workspace.join(Joined(command.chat, command.time), command.user))
        if not refusal:
            return [*events, await workspace.complete(command)]
        await workspace.learn([command.user])
        message = self.refusal(command.user, refusal)
        # Only a slash command can be answered in its acknowledgement.
        if command.thread or command.pressed:
            self._start(self._api.respond(command.via, message | {"replace_original": False}))
        else:
            answer |= message
        return events

    def _rename_later(self, channel: str, speech: Speech, written_at: float) -> None:
        directory = self._workspace.directory

        async def renamed() -> list[Event]:
            # Dated like the words themselves, so that it cannot undo a later edit.
            return [Edited(chat_key(channel), speech.message(channel, directory.names), written_at)]

        async def rename() -> None:
            await directory.learn(speech.ids)
            await self._intake.store(renamed())

        if len(self._chores) < MOST_WAITING // 2:
            self._start(rename())

    def _start(self, chore: Coroutine[None, None, object]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
