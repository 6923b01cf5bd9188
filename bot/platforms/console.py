"""A chat in the terminal: lines of `name: text` and commands come in, and posts are printed."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from rich.console import Console as Screen

from bot.commands.names import command_named
from bot.events import Command, Said
from bot.platforms.base import Accept, Destination, Platform
from bot.render.document import Document, text_section
from bot.render.terminal import to_terminal
from storage.messages import sent_at
from summarizer.message import Message

NOBODY = "me"
PRELOAD_BATCH = 5000


class Console(Platform):
    name = "console"

    def __init__(
        self,
        chat: str,
        past: Sequence[Message],
        lines: AsyncIterator[str],
        answered: Callable[[], Awaitable[None]],
    ) -> None:
        """`answered` returns when the bot owes the chat nothing more."""
        self._chat = chat
        self._lines = lines
        self._answered = answered
        self._screen = Screen()
        self._buttons: list[str] = []
        now = datetime.now(UTC)
        self._past = [replace(m, time=m.time or now, speaker_id=m.speaker) for m in past]
        self._speaker = self._past[-1].speaker if past else NOBODY
        # The chat's clock runs on from the file's end, so that "today" means the file's last day.
        self._clock_offset = max(map(sent_at, self._past), default=time.time()) - time.time()
        self._ids = (f"typed-{number}" for number in count(time.time_ns() // 1000))

    @property
    def caught_up(self) -> bool:
        return True

    async def listen(self, accept: Accept) -> None:
        for start in range(0, len(self._past), PRELOAD_BATCH):
            await accept([Said(self._chat, message) for message in self._past[start : start + PRELOAD_BATCH]])
        async for line in self._lines:
            if line := line.strip():
                event = self._command(line[1:]) if line.startswith("/") else self._line(line)
                await accept([event])
                if isinstance(event, Command):
                    await self._answered()

    async def post(self, chat: str, destination: Destination, document: Document) -> None:
        buttons = [button for row in document.buttons for button in row]
        if buttons:
            self._buttons = [button.command for button in buttons]
            choices = "   ".join(f"/{number} {button.label}" for number, button in enumerate(buttons, 1))
            document = replace(document, sections=(*document.sections, text_section(choices, "note")))
        self._screen.print(to_terminal(document), "", sep="\n")

    async def show_working(self, chat: str, destination: Destination, text: str) -> None:
        if self._screen.is_terminal:
            Screen(stderr=True).print(text, style="dim", markup=False)

    async def answer_press(self, chat: str, destination: Destination, text: str) -> None:
        if text:
            self._screen.print(text, markup=False, highlight=False)

    async def is_admin(self, chat: str, user: str) -> bool:
        return True

    async def is_member(self, chat: str, user: str) -> bool:
        return True

    def _line(self, line: str) -> Command | Said:
        name, colon, text = line.partition(":")
        # Neither "10:30" nor "https://…" begins with a name.
        if (
            colon
            and text.strip()
            and name
            and not text.startswith("//")
            and not (name[-1] + text[0]).isdigit()
        ):
            self._speaker, line = name.strip(), text.strip()
            if line.startswith("/") and command_named(line[1:].partition(" ")[0]):
                return self._command(line[1:])
        now = datetime.fromtimestamp(self._now(), UTC)
        return Said(self._chat, Message(next(self._ids), now, self._speaker, line, speaker_id=self._speaker))

    def _command(self, text: str) -> Command:
        pressed = text.isdecimal() and 0 < int(text) <= len(self._buttons)
        return Command(
            self._chat,
            next(self._ids),
            self._now(),
            self._speaker,
            self._buttons[int(text) - 1] if pressed else text,
            names=(self._speaker,),
            pressed="last" if pressed else None,
        )

    def _now(self) -> float:
        return time.time() + self._clock_offset
