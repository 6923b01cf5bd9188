"""Topics in a model's words: taken from the cache, or generated and grounded."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from summarizer.digest import Point
from summarizer.grounding import ground
from summarizer.message import Message
from summarizer.text.clipping import width
from summarizer.text.language import detect_language
from summarizer.writer import Draft, Progress, Stop, SummaryCache, Writer, Writers

logger = logging.getLogger(__name__)

# Part of every cache key. Raise it when grounding changes, so that older verdicts are not served.
_CACHE_FORMAT = 1
_WIDEST_INPUT = 5000


@dataclass(frozen=True, slots=True)
class Written:
    model: str
    points: Sequence[Point]
    skipped: int
    """How many messages at the beginning of an overlong topic the model was not given."""


def write_topics(
    topics: Sequence[Sequence[Message]],
    writers: Writers,
    cache: SummaryCache | None = None,
    stop: Stop | None = None,
    progress: Progress | None = None,
) -> list[Written | None]:
    """None for a topic that has no model, was not reached in time, failed, or did not hold."""
    endings = [_ending(topic) for topic in topics]
    by_language: dict[str, list[int]] = defaultdict(list)
    for at, ending in enumerate(endings):
        if ending:
            by_language[detect_language(message.text for message in ending)].append(at)
    written: list[Written | None] = [None] * len(topics)
    done = 0
    for language, places in by_language.items():
        if writer := writers.writer_for(language):
            share = _share_of(progress, done, len(places), len(topics))
            found = _write(writer, language, [endings[at] for at in places], cache, stop, share)
            for at, points in zip(places, found, strict=True):
                if points:
                    written[at] = Written(writer.name, points, len(topics[at]) - len(endings[at]))
        done += len(places)
    return written


def _ending(topic: Sequence[Message]) -> Sequence[Message]:
    """All of it; or, to bound the work, as much of its end as fits, since that is where things stand."""
    room = _WIDEST_INPUT
    for at in reversed(range(len(topic))):
        room -= width(topic[at].text)
        if room < 0:
            return topic[at + 1 :]
    return topic


def _share_of(progress: Progress | None, before: int, own: int, total: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done, of: progress(before + own * done // max(of, 1), total)


def _write(
    writer: Writer,
    language: str,
    topics: Sequence[Sequence[Message]],
    cache: SummaryCache | None,
    stop: Stop | None,
    progress: Progress | None,
) -> list[list[Point]]:
    keys = [_key(writer, topic) for topic in topics]
    stored = cache.get(keys) if cache is not None else {}
    points = {
        key: [Point(text, tuple(ids)) for text, ids in json.loads(value)] for key, value in stored.items()
    }
    missing = {key: topic for key, topic in zip(keys, topics, strict=True) if key not in points}
    for (key, topic), drafts in zip(
        missing.items(), _drafts(writer, [*missing.values()], stop, progress), strict=True
    ):
        if drafts is not None:
            points[key] = [point for draft in drafts for point in ground(draft, topic, language)]
            if cache is not None:
                # A refusal is stored too, as no points, or it would be generated again at every request.
                value = json.dumps([(point.text, point.sources) for point in points[key]])
                cache.put(key, value, [message.id for message in topic])
    return [points.get(key, []) for key in keys]


def _drafts(
    writer: Writer, topics: Sequence[Sequence[Message]], stop: Stop | None, progress: Progress | None
) -> list[list[Draft] | None]:
    if not topics or (stop and stop()):
        return [None] * len(topics)
    try:
        return writer.write(topics, stop, progress)
    except Exception as error:
        if len(topics) > 1:
            return [drafts for topic in topics for drafts in _drafts(writer, [topic], stop, None)]
        # Only its type, since an error's text may hold a message.
        logger.warning(
            "%s failed on a topic (%s), which is quoted instead", writer.name, type(error).__name__
        )
        return [None]


def _key(writer: Writer, topic: Sequence[Message]) -> str:
    content = [(message.id, message.speaker, message.text) for message in topic]
    return hashlib.sha256(json.dumps([_CACHE_FORMAT, writer.fingerprint, content]).encode()).hexdigest()
