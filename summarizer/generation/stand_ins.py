"""Stand-ins for speakers whose names a model cannot spell, such as 수아 or Łukasz in an English chat."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from summarizer.generation.formatter import Formatter
from summarizer.message import Message

# Given to women and men alike, since a name must not suggest what the chat does not say.
_NAMES = ("Alex", "Sam", "Robin", "Jamie", "Taylor", "Morgan", "Casey", "Jordan", "Riley", "Avery", "Quinn")


class StandIns:
    def __init__(self, topic: Sequence[Message], formatter: Formatter) -> None:
        self._stand_ins: dict[str, str] = {}
        if not formatter.profile.speaker_names:
            return
        speakers = dict.fromkeys(message.speaker for message in topic)
        if unspellable := [name for name in speakers if not formatter.spells(name)]:
            taken = " ".join([*speakers, *(message.text for message in topic)]).lower()
            free = [name for name in _NAMES if name.lower() not in taken and formatter.spells(name)]
            self._stand_ins = dict(zip(unspellable, free, strict=False))

    def put_into(self, message: Message) -> Message:
        if not self._stand_ins:
            return message
        speaker = self._stand_ins.get(message.speaker, message.speaker)
        return replace(message, speaker=speaker, text=_swap(message.text, self._stand_ins))

    def take_out_of(self, text: str) -> str:
        return _swap(text, {stand_in: name for name, stand_in in self._stand_ins.items()})


def _swap(text: str, names: Mapping[str, str]) -> str:
    if not names:
        return text
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda match: names[match[0]], text)
