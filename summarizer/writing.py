"""Topics in a model's words: taken from the cache, or generated and grounded."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from summarizer.digest import Point
from summarizer.message import Message, is_crowd
from summarizer.options import DEFAULT_MODELS
from summarizer.text.clipping import width
from summarizer.text.language import detect_language
from summarizer.text.words import terms
from summarizer.writer import Draft, Progress, Stop, SummaryCache, Writer, Writers

logger = logging.getLogger(__name__)

# Part of every cache key. Raise it when grounding changes, so that older verdicts are not served.
_CACHE_FORMAT = 2
_WIDEST_INPUT = 5000
_WIDE_ENOUGH_TO_TELL = 200

_Messages = Sequence[Message]


@dataclass(frozen=True, slots=True)
class Written:
    model: str
    points: Sequence[Point]
    covered: frozenset[str]
    """The messages that the points speak for: not those of a refused piece, or beyond the bound on input."""
    in_crowd: bool
    dropped: Sequence[Sequence[str]]
    """The stems of each sentence of the model's first choice that is not among the points."""


@dataclass(frozen=True, slots=True)
class Writing:
    """One request's use of the models."""

    writers: Writers
    cache: SummaryCache | None = None
    stop: Stop | None = None
    progress: Progress | None = None
    in_crowd: bool = False
    """The topics were cut out of a chat of many people."""

    def write(self, topics: Sequence[_Messages], chat_language: str | None = None) -> list[Written | None]:
        """None for a topic that has no model, was not reached in time, failed, or did not hold."""
        endings = [_ending(topic) for topic in topics]
        by_language: dict[str, list[int]] = defaultdict(list)
        for at, ending in enumerate(endings):
            if ending:
                by_language[_language(ending, chat_language)].append(at)
        written: dict[int, Written] = {}
        done = 0
        for language, places in by_language.items():
            if writer := self.writers.writer_for(language):
                progress = _part_of(self.progress, done, len(places), len(topics))
                found = self._write(writer, language, [endings[at] for at in places], progress)
                written |= {at: each for at, each in zip(places, found, strict=True) if each and each.points}
            done += len(places)
        return [written.get(at) for at in range(len(topics))]

    def _write(
        self, writer: Writer, language: str, topics: Sequence[_Messages], progress: Progress | None
    ) -> list[Written | None]:
        keys = [_key(writer, topic, self.in_crowd) for topic in topics]
        found: dict[str, Written] = {}
        if self.cache is not None:
            with _tolerated("Reading the summary cache"):
                found = {key: _decode(writer.name, value) for key, value in self.cache.get(keys).items()}
        missing = {key: topic for key, topic in zip(keys, topics, strict=True) if key not in found}
        for key, drafts in zip(missing, self._drafts(writer, [*missing.values()], progress), strict=True):
            if drafts is not None:
                with _tolerated("Checking or caching a summary"):
                    found[key] = _grounded(writer.name, drafts, missing[key], language, self.in_crowd)
                    # A refusal is stored too, or it would be generated again at every request.
                    if self.cache is not None:
                        self.cache.put(key, _encode(found[key]), [message.id for message in missing[key]])
        return [found.get(key) for key in keys]

    def _drafts(
        self, writer: Writer, topics: Sequence[_Messages], progress: Progress | None
    ) -> list[list[Draft] | None]:
        if not topics or (self.stop and self.stop()):
            return [None] * len(topics)
        with _tolerated(f"Writing with {writer.name}"):
            return writer.write(topics, self.stop, progress)
        if len(topics) == 1:
            return [None]
        # One topic must not cost the others their summaries.
        return [drafts for topic in topics for drafts in self._drafts(writer, [topic], None)]


@contextmanager
def _tolerated(work: str) -> Iterator[None]:
    """A topic can always be quoted, so no failure here is worth losing the digest for."""
    try:
        yield
    except Exception as error:
        # Only its type, since an error's text may hold a message.
        logger.warning("%s failed (%s); the digest goes on without it", work, type(error).__name__)


def _ending(topic: _Messages) -> _Messages:
    """All of it; or, to bound the work, as much of its end as fits, since that is where things stand."""
    room = _WIDEST_INPUT
    for at in reversed(range(len(topic))):
        room -= width(topic[at].text)
        if room < 0:
            return topic[at + 1 :]
    return topic


def _language(topic: _Messages, chat_language: str | None) -> str:
    """In a Spanish chat, a few words that look English are more likely Spanish."""
    foreign = chat_language is not None and chat_language not in DEFAULT_MODELS
    if chat_language and foreign and sum(width(message.text) for message in topic) < _WIDE_ENOUGH_TO_TELL:
        return chat_language
    return detect_language(message.text for message in topic)


def _part_of(progress: Progress | None, before: int, own: int, total: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done, of: progress(before + own * done // max(of, 1), total)


def _grounded(
    model: str, drafts: Sequence[Draft], topic: _Messages, language: str, in_crowd: bool
) -> Written:
    # Its patterns take a tenth of a cold start to compile, which a digest of quotations is spared.
    from summarizer.grounding import ground
    from summarizer.grounding.form import sentences

    in_crowd = in_crowd or is_crowd(topic)
    points: list[Point] = []
    covered = {message.id for message in topic}
    dropped: list[list[str]] = []
    for draft in drafts:
        held = ground(draft, topic, language, in_crowd)
        # The pieces of one topic often come out as the same sentence.
        told = [terms(point.text).keys() for point in points]
        points += [point for point in held if terms(point.text).keys() not in told]
        if held:
            kept = {point.text for point in held}
            dropped += [list(terms(text)) for text in sentences(draft.candidates[0]) if text not in kept]
        else:
            covered -= {message.id for message in draft.messages}
    return Written(model, points, frozenset(covered), in_crowd, dropped)


def _key(writer: Writer, topic: _Messages, in_crowd: bool) -> str:
    content = [(message.id, message.speaker, message.text) for message in topic]
    return hashlib.sha256(
        json.dumps([_CACHE_FORMAT, writer.fingerprint, in_crowd, content]).encode()
    ).hexdigest()


def _encode(written: Written) -> str:
    points = [(point.text, point.sources) for point in written.points]
    return json.dumps([points, sorted(written.covered), written.in_crowd, written.dropped])


def _decode(model: str, value: str) -> Written:
    stored, covered, in_crowd, dropped = json.loads(value)
    points = [Point(text, tuple(sources)) for text, sources in stored]
    return Written(model, points, frozenset(covered), in_crowd, dropped)
