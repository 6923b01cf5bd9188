"""Messages in, a digest out."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from summarizer.blending import blend
from summarizer.digest import Digest, Point, Topic
from summarizer.message import Message
from summarizer.options import Engine, Length
from summarizer.outline import Outline, messages_of
from summarizer.quoting import Quoter, quote
from summarizer.sizing import SIZES, Budget, Size, characters_of
from summarizer.summa_engine import summa_points
from summarizer.topics.lines import Line, read_lines
from summarizer.topics.titles import Titles
from summarizer.writer import Progress, Stop, SummaryCache, Writers
from summarizer.writing import Writing, Written

_LATEST_PREPARED = 3
_SMALL_TALK = {"ko": "잡담", "en": "Small talk"}

_Lines = Sequence[Line]


class Summarizer:
    """Safe to share between threads."""

    def __init__(self, engine: Engine, writers: Writers | None = None) -> None:
        self._quoting = Engine.SUMMA if engine is Engine.SUMMA else Engine.TEXTRANK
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
        size = SIZES[length]
        outline = Outline(messages, before, size.highlights)
        titles = Titles(outline.topics)
        headings = {at: titles.of(outline.topics[at]) for at in outline.shown(size.topics)}
        room = _make_room(headings, outline, Budget(size, messages))
        chosen = [outline.topics[at] for at in headings]
        written: Sequence[Written | None] = [None] * len(chosen)
        if self._writers is not None:
            writing = Writing(self._writers, cache, stop, progress, outline.is_crowd)
            written = writing.write([messages_of(topic) for topic in chosen], outline.language)
        topics = self._show(chosen, list(headings.values()), written, outline.quoted, size, room)
        shown = dict(zip(headings, topics, strict=True))
        times = [message.time for message in messages if message.time]
        return Digest(
            language=outline.language,
            messages=len(messages),
            speakers=len({message.speaker_id or message.speaker for message in messages}),
            first=min(times, default=None),
            last=max(times, default=None),
            topics=(*(shown[at] for at in sorted(shown)), *self._left_out(outline, shown, titles)),
            highlights=outline.highlights,
        )

    def prepare(
        self, messages: Sequence[Message], cache: SummaryCache, stop: Stop, *, before: Sequence[Message] = ()
    ) -> None:
        """Writes into the cache what a digest would show; then what a longer or a more recent one would."""
        if self._writers is None or stop():
            return
        outline = Outline(messages, before, SIZES[Length.NORMAL].highlights)
        likely = outline.shown(SIZES[Length.NORMAL].topics)
        others = [at for size in SIZES.values() for at in outline.shown(size.topics)]
        possible = [at for at in dict.fromkeys(outline.latest(_LATEST_PREPARED) + others) if at not in likely]
        writing = Writing(self._writers, cache, stop, in_crowd=outline.is_crowd)
        for places in (likely, possible):
            topics = [messages_of(outline.topics[at]) for at in places]
            writing.write(topics, outline.language)

    def summarize_topics(
        self, conversations: Sequence[Sequence[Message]], progress: Progress | None = None
    ) -> list[Topic]:
        """Each conversation as one shown topic."""
        written: Sequence[Written | None] = [None] * len(conversations)
        if self._writers is not None:
            written = Writing(self._writers, progress=progress).write(conversations)
        size = SIZES[Length.NORMAL]
        topics = []
        for messages, sentences in zip(conversations, written, strict=True):
            if lines := read_lines(messages):
                room = Budget(size, messages).room([lines])
                topics += self._show([lines], [Titles([lines]).of(lines)], [sentences], {}, size, room)
            else:
                topics.append(_topic([], "", [], self._quoting.value))
        return topics

    def _show(
        self,
        topics: Sequence[_Lines],
        titles: Sequence[str],
        written: Sequence[Written | None],
        highlighted: Mapping[str, str],
        size: Size,
        room: float,
    ) -> list[Topic]:
        """Every topic is quoted, so that one without a model's sentences gets its usual part of the room."""
        quoters = [Quoter(topic, heading, highlighted) for topic, heading in zip(topics, titles, strict=True)]
        quote(quoters, room)
        shown = []
        share = room / max(1, len(topics))
        for topic, heading, quoter, sentences in zip(topics, titles, quoters, written, strict=True):
            if sentences and (points := blend(sentences, topic, quoter, size.sentences, share / 2)):
                shown.append(_topic(topic, heading, points, sentences.model))
            elif self._quoting is Engine.SUMMA and (points := summa_points(quoter.passages, share)):
                shown.append(_topic(topic, heading, points, Engine.SUMMA.value))
            else:
                shown.append(_topic(topic, heading, quoter.points(), Engine.TEXTRANK.value))
        return shown

    def _left_out(self, outline: Outline, shown: Collection[int], titles: Titles) -> list[Topic]:
        topics = []
        chatter: list[Line] = []
        for at, topic in enumerate(outline.topics):
            if at not in shown and outline.is_chatter(at):
                chatter += topic
            elif at not in shown:
                topics.append(_topic(topic, titles.brief(topic), [], self._quoting.value))
        if chatter:
            chatter.sort(key=lambda line: line.position)
            heading = _SMALL_TALK.get(outline.language) or titles.brief(chatter)
            topics.append(_topic(chatter, heading, [], self._quoting.value))
        return topics


def _make_room(headings: dict[int, str], outline: Outline, budget: Budget) -> float:
    """The characters left for quotations. Where they are too few, topics that a highlight speaks for go."""
    spared = [at for at in list(headings)[1:] if outline.has_highlight(at)]
    while True:
        taken = characters_of(headings.values(), outline.highlights)
        room = budget.room([outline.topics[at] for at in headings], taken)
        if not spared or room >= budget.one_quotation * len(headings):
            return room
        del headings[spared.pop()]


def _topic(lines: _Lines, heading: str, points: Sequence[Point], engine: str) -> Topic:
    participants = tuple(name for name, _ in Counter(line.speaker for line in lines).most_common())
    return Topic(heading, tuple(points), engine, participants, tuple(line.message.id for line in lines))
