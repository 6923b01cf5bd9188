"""What a digest will hold, before any of it is written: its topics, which to show, and its highlights."""

from collections.abc import Sequence

from summarizer.collector import collector_paused
from summarizer.digest import Action, Point
from summarizer.highlights import find_highlights
from summarizer.message import Message, is_crowd
from summarizer.text.language import detect_language
from summarizer.text.words import Kind
from summarizer.topics.lines import Line, read_lines
from summarizer.topics.ranking import is_small_talk, spread, substance
from summarizer.topics.splitting import split_topics

_HIGHLIGHT_WEIGHT = 1.5
_FEW_WORDS = 1
_REAL_TALK = 5


class Outline:
    @collector_paused()
    def __init__(self, messages: Sequence[Message], before: Sequence[Message], highlights: int) -> None:
        """`highlights` is the most to find of each kind."""
        whole_chat = split_topics(read_lines([*before, *messages]))
        in_window = ([line for line in topic if line.position >= len(before)] for topic in whole_chat)
        self.topics = sorted(filter(None, in_window), key=lambda topic: topic[0].position)
        self.is_crowd = is_crowd([*before, *messages], len(whole_chat))
        self.language = detect_language(message.text for message in messages)
        self.highlights = find_highlights(
            [messages_of(topic) for topic in self.topics], self.language, highlights
        )
        settled: list[Point | Action] = [*self.highlights.decisions, *self.highlights.actions]
        self.quoted = {item.sources[0]: item.text for item in self.highlights.quotations}
        """The highlights' texts, by the id of the message that each quotes."""
        place = {line.message.id: at for at, topic in enumerate(self.topics) for line in topic}
        self._highlighted = {place[source] for source in self.quoted}
        shaken = {place[source] for source in self.highlights.overturned}
        for line in (line for at in shaken for line in self.topics[at]):
            line.overturned = line.message.id in self.highlights.overturned
        self._told = {at for at in self._highlighted | shaken if _is_told(self.topics[at], self.quoted)}
        self._weights = dict(enumerate(map(substance, self.topics)))
        for source in {item.sources[0] for item in settled}:
            self._weights[place[source]] += _HIGHLIGHT_WEIGHT
        self._serious = {
            at: weight for at, weight in self._weights.items() if not is_small_talk(self.topics[at], weight)
        }
        self._void = {at for at in shaken if all(line.overturned for line in self.topics[at])}
        """Topics of which nothing holds any more."""

    def shown(self, count: int) -> list[int]:
        """The places of the topics to show, the weightiest first.

        Small talk is shown only where it is most of the chat, and what the highlights tell in full only
        when there is nothing else.
        """
        weights = {
            at: weight for at, weight in self._weights.items() if at not in self._void
        } or self._weights
        serious = {at: weights[at] for at in self._serious if at in weights}
        candidates = {at: weight for at, weight in serious.items() if at not in self._told} or serious
        if 3 * sum(len(self.topics[at]) for at in self._serious) < sum(map(len, self.topics)):
            talk = {at: w for at, w in weights.items() if w > 0 and len(self.topics[at]) >= _REAL_TALK}
            candidates = candidates | {at: talk[at] for at in spread(talk, self.topics, count // 2)}
        return spread(candidates, self.topics, count) or spread(weights, self.topics, count // 2)

    def latest(self, count: int) -> list[int]:
        """The serious topics that were spoken of last."""
        return sorted(self._serious, key=lambda at: -self.topics[at][-1].position)[:count]

    def has_highlight(self, at: int) -> bool:
        return at in self._highlighted

    def is_chatter(self, at: int) -> bool:
        """Small talk within one circle of people, which a reader thinks of as a single topic."""
        return at not in self._serious and not self.topics[at][0].crowded


def _is_told(topic: Sequence[Line], told: dict[str, str]) -> bool:
    """Whether all that it says beyond the highlights, and that still holds, is a few words of reply."""
    untold = {
        stem
        for line in topic
        if not line.overturned and told.get(line.message.id) != line.message.text
        for stem, kind in line.terms.items()
        if kind is not Kind.PLAIN
    }
    return len(untold) <= _FEW_WORDS


def messages_of(topic: Sequence[Line]) -> list[Message]:
    return [line.message for line in topic]
