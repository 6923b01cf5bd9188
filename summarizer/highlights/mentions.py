"""The messages that wait for one member."""

from collections.abc import Collection, Sequence

from summarizer.digest import Point
from summarizer.highlights.acts import Act
from summarizer.highlights.line import Line
from summarizer.highlights.names import Names
from summarizer.message import Message

_MEMBER, _SOMEBODY_ELSE = "member", "somebody else"


def waiting_for(messages: Sequence[Message], names: Collection[str], own_ids: Collection[str]) -> list[Point]:
    """Messages that name the member or reply to one of `own_ids`, questions and requests first."""
    own = set(own_ids)
    # Knowing the others keeps "Ravi Shah" from counting as Ravi Menlo.
    namesakes = {
        m.speaker for m in messages if any(name.split()[:1] == m.speaker.split()[:1] for name in names)
    }
    known = Names(dict.fromkeys(namesakes, _SOMEBODY_ELSE) | dict.fromkeys(names, _MEMBER))
    lines = [
        Line(message)
        for message in messages
        if message.id not in own
        and message.text.strip()
        and (message.reply_to in own or message.thread in own or _MEMBER in known.named_in(message.text))
    ]
    lines.sort(key=lambda line: not line.does(Act.ASK, Act.REQUEST))
    return [Point(line.quote(Act.ASK, Act.REQUEST), (line.message.id,), line.speaker) for line in lines]
