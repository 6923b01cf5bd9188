"""Messages in, a digest out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from summarizer.digest import Digest, Highlights, Point, Topic
from summarizer.message import Message
from summarizer.options import Engine, Length
from summarizer.outline import Outline, messages_of, quoted_ids
from summarizer.quoting import Quoter, quote
from summarizer.summa_engine import summa_points
from summarizer.text.clipping import width
from summarizer.topics.lines import Line, read_lines
from summarizer.topics.titles import subject_counts, title
from summarizer.writer import Progress, Stop, SummaryCache, Writers
from summarizer.writing import Written, write_topics


@dataclass(slots=True)
class _Size:
    topics: int
    sentences: int
    """Generated ones, for each topic."""
    highlights: int
    """Of each kind."""
    share: float
    """Of the chat's characters, for everything that is shown."""
    topic_width: int
    """For a topic's quotations, on average."""
    width: int
    """For all topics' quotations."""


_SIZES = {
    Length.SHORT: _Size(topics=3, sentences=2, highlights=3, share=0.2, topic_width=150, width=360),
    Length.NORMAL: _Size(topics=7, sentences=4, highlights=7, share=0.34, topic_width=320, width=1100),
    Length.LONG: _Size(topics=15, sentences=8, highlights=15, share=0.5, topic_width=600, width=3600),
}
Z = dict(least=150)
_LATEST_PREPARED = 3
_SMALL_TALK = {"ko": "잡담", "en": "Small talk"}


class Summarizer:
    """Safe to share between threads."""

    def __init__(self, engine: Engine, writers: Writers | None = None) -> None:
        self._engine = engine
        self._writers = writers if engine in (Engine.AUTO, Engine.MODEL) else None

    def digest(
        self,
        messages: Sequence[Message],
        *,
        length: Length = Length.NORMAL,
        before: Sequence[Message] = (),
        cache: SummaryCache | None = None,
        stop: Stop | None = None,
        progress: Progress | None = None,
    ) -> Digest:
        """`before` is what precedes `messages` in the chat. It steadies the topics, and is never shown."""
        size = _SIZES[length]
        outline = Outline(messages, before, size.highlights)
        counts = subject_counts(outline.topics)
        places = outline.shown(size.topics)
        shown = [outline.topics[at] for at in places]
        titles = [title(topic, counts) for topic in shown]
        taken = sum(len(text) + 1 for text in titles) + _length_of(outline.highlights)
        quoters = [Quoter(topic, quoted_ids(outline.highlights)) for topic in shown]
        room = _room(messages, len(shown), size, taken)
        quote(quoters, room)
        written = self._write(shown, cache, stop, progress)
        topics = {
            at: self._shown_topic(*parts, size, room / len(shown))
            for at, *parts in zip(places, shown, titles, quoters, written, strict=True)
        }
        times = [message.time for message in messages if message.time]
        return Digest(
            language=outline.language,
            messages=len(messages),
            speakers=len({message.speaker_id or message.speaker for message in messages}),
            first=min(times, default=None),
            last=max(times, default=None),
            topics=(*(topics[at] for at in sorted(topics)), *self._left_out(outline, set(places), counts)),
            highlights=outline.highlights,
        )

    def prepare(
        self, messages: Sequence[Message], cache: SummaryCache, stop: Stop, *, before: Sequence[Message] = ()
    ) -> None:
        """Writes into the cache what a digest would show; then what a longer or a more recent one would."""
        if self._writers is None or stop():
            return
        outline = Outline(messages, before, _SIZES[Length.NORMAL].highlights)
        likely = outline.shown(_SIZES[Length.NORMAL].topics)
        others = [at for size in _SIZES.values() for at in outline.shown(size.topics)]
        possible = [at for at in dict.fromkeys(outline.latest(_LATEST_PREPARED) + others) if at not in likely]
        for places in (likely, possible):
            self._write([outline.topics[at] for at in places], cache, stop, None)

    def summarize_topics(
        self, conversations: Sequence[Sequence[Message]], progress: Progress | None = None
    ) -> list[Topic]:
        """Each conversation as one shown topic."""
        size = _SIZES[Length.NORMAL]
        topics = [read_lines(conversation) for conversation in conversations]
        summaries = []
        for topic, written in zip(topics, self._write(topics, None, None, progress), strict=True):
            if not topic:
                summaries.append(self._topic([], ""))
                continue
            quoter = Quoter(topic)
            room = _room(messages_of(topic), 1, size, taken=0)
            quote([quoter], room)
            summaries.append(self._shown_topic(topic, title(topic, {}), quoter, written, size, room))
        return summaries

    def _write(
        self,
        topics: Sequence[Sequence[Line]],
        cache: SummaryCache | None,
        stop: Stop | None,
        progress: Progress | None,
    ) -> Sequence[Written | None]:
        if self._writers is None:
            return [None] * len(topics)
        return write_topics([messages_of(topic) for topic in topics], self._writers, cache, stop, progress)

    def _shown_topic(
        self,
        topic: Sequence[Line],
        heading: str,
        quoter: Quoter,
        written: Written | None,
        size: _Size,
        room: float,
    ) -> Topic:
        if written:
            return self._topic(topic, heading, _written_points(topic, written, size, room), written.model)
        if self._engine is Engine.SUMMA and (points := summa_points(topic, room)):
            return self._topic(topic, heading, points, Engine.SUMMA.value)
        return self._topic(topic, heading, quoter.points(), Engine.TEXTRANK.value)

    def _left_out(self, outline: Outline, shown: set[int], counts: Counter[str]) -> list[Topic]:
        topics = []
        chatter: list[Line] = []
        for at, topic in enumerate(outline.topics):
            if at not in shown and outline.is_chatter(at):
                chatter += topic
            elif at not in shown:
                topics.append(self._topic(topic, title(topic, counts)))
        if chatter:
            chatter.sort(key=lambda line: line.position)
            topics.append(self._topic(chatter, _SMALL_TALK.get(outline.language) or title(chatter, counts)))
        return topics

    def _topic(
        self, topic: Sequence[Line], heading: str, points: Sequence[Point] = (), engine: str = ""
    ) -> Topic:
        return Topic(
            title=heading,
            points=tuple(points),
            engine=engine or (Engine.SUMMA if self._engine is Engine.SUMMA else Engine.TEXTRANK).value,
            participants=tuple(name for name, _ in Counter(line.speaker for line in topic).most_common()),
            message_ids=tuple(line.message.id for line in topic),
        )


def _written_points(topic: Sequence[Line], written: Written, size: _Size, room: float) -> list[Point]:
    """Of many sentences, the first says what it is about and the last ones how it ended."""
    points = list(written.points)
    del points[1 : max(1, len(points) - size.sentences + 1)]
    if not written.skipped:
        return points
    beginning = Quoter(topic[: written.skipped])
    quote([beginning], room / 2)
    return beginning.points() + points


def _room(messages: Sequence[Message], topics: int, size: _Size, taken: int) -> float:
    """The characters that quotations may take: a share of a short chat, and a screen of a long one."""
    characters = sum(len(message.speaker) + len(message.text) + 2 for message in messages)
    sample = " ".join(message.text[:200] for message in messages[:: len(messages) // 200 + 1]) + " "
    per_width = len(sample) / width(sample)
    screen = min(size.width, size.topic_width * topics) * per_width
    return min(screen, max(Z["least"] * per_width, size.share * characters - taken))


def _length_of(highlights: Highlights) -> int:
    texts = [item.text for item in (*highlights.decisions, *highlights.actions, *highlights.questions)]
    return sum(len(text) + 1 for text in (*texts, *(link.url for link in highlights.links)))
