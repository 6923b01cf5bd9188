"""How much a digest may show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from summarizer.digest import Highlights
from summarizer.message import Message
from summarizer.options import Length
from summarizer.text.clipping import width
from summarizer.topics.lines import Line

_LEAST_TOPIC_WIDTH = 110
# A share of a very short chat would not hold a sentence for each topic.
_LEAST_WIDTH = 400
_QUOTATION_WIDTH = 20
_SAMPLED = 200


@dataclass(frozen=True, slots=True)
class Size:
    topics: int
    sentences: int
    """Generated ones, for each topic."""
    highlights: int
    """Of each kind."""
    share: float
    """Of the chat's characters, for all that is shown."""
    detail: float
    """A topic's quotations may be this many times as wide as the square root of its width."""
    width: int
    """Of all topics' quotations together."""


SIZES = {
    Length.SHORT: Size(topics=3, sentences=2, highlights=3, share=0.2, detail=4, width=360),
    Length.NORMAL: Size(topics=7, sentences=4, highlights=6, share=0.345, detail=7.0, width=1000),
    Length.LONG: Size(topics=15, sentences=8, highlights=15, share=0.6, detail=14, width=3600),
}


class Budget:
    """The room in a digest of one chat: a share of a short chat, and a screen of a long one."""

    def __init__(self, size: Size, messages: Sequence[Message]) -> None:
        self._size = size
        sample = " ".join(message.text[:_SAMPLED] for message in messages[:: len(messages) // _SAMPLED + 1])
        self._characters_a_letter = (len(sample) + 1) / (width(sample) + 1)
        characters = sum(len(message.speaker) + len(message.text) + 2 for message in messages)
        self._whole = max(size.share * characters, _LEAST_WIDTH * self._characters_a_letter)
        self.one_quotation = _QUOTATION_WIDTH * self._characters_a_letter

    def room(self, shown: Sequence[Sequence[Line]], taken: int = 0) -> float:
        """The characters left for the quotations of the `shown` topics."""
        widths = (sum(width(line.message.text) for line in topic) for topic in shown)
        wanted = sum(max(_LEAST_TOPIC_WIDTH, self._size.detail * sqrt(each)) for each in widths)
        return min(min(self._size.width, wanted) * self._characters_a_letter, self._whole - taken)


def characters_of(titles: Iterable[str], highlights: Highlights) -> int:
    texts = [
        *titles,
        *(item.text for item in highlights.quotations),
        *(link.url for link in highlights.links),
    ]
    return sum(len(text) + 1 for text in texts)
