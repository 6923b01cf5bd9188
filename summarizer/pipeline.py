"""Messages in, a digest out."""

from collections.abc import Sequence
from datetime import timedelta

from summarizer.digest import Digest, Highlights, Point, Topic
from summarizer.message import Message
from summarizer.options import Engine, Length
from summarizer.text.language import detect_language
from summarizer.writer import Progress, Stop, SummaryCache, Writers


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
        groups: list[list[Message]] = []
        for message in messages:
            last = groups[-1][-1].time if groups else None
            if not groups or (last and message.time and message.time - last > timedelta(minutes=30)):
                groups.append([])
            groups[-1].append(message)
        times = [message.time for message in messages if message.time]
        return Digest(
            language=detect_language(message.text for message in messages),
            messages=len(messages),
            speakers=len({message.speaker for message in messages}),
            first=min(times, default=None),
            last=max(times, default=None),
            topics=tuple(self.summarize_topics(groups, progress)),
            highlights=Highlights(),
        )

    def prepare(
        self, messages: Sequence[Message], cache: SummaryCache, stop: Stop, *, before: Sequence[Message] = ()
    ) -> None:
        self.digest(messages, before=before, cache=cache, stop=stop)

    def summarize_topics(
        self, conversations: Sequence[Sequence[Message]], progress: Progress | None = None
    ) -> list[Topic]:
        return [
            Topic(
                title=" ".join(topic[0].text.split()[:3]),
                points=tuple(
                    Point(message.text, (message.id,), message.speaker)
                    for message in sorted(topic, key=lambda message: -len(message.text))[:2]
                ),
                engine="textrank",
                participants=tuple(dict.fromkeys(message.speaker for message in topic)),
                message_ids=tuple(message.id for message in topic),
            )
            for topic in conversations
        ]
