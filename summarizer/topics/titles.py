"""A topic's title: the noun phrases that it keeps returning to.

It holds no verb, date or amount, so it names a subject and cannot state anything that was later undone.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.normalize import URL, normalize
from summarizer.text.phrases import Phrase, noun_phrases
from summarizer.topics.lines import Line, nicknames, without_honorific

_SEPARATOR = " · "
_WIDTH = 40
_STEMS_TRIED = 3
_MESSAGES_A_STEM_TRIED = 2
_MOST_STEMS_TRIED = 10
_CHARACTERS_READ = 400
# What each phrase must weigh. A word that was said once, in passing, weighs less than 1.5.
_LEAST_WEIGHTS = (0, 1.6, 3)


class Titles:
    """For the topics of one chat."""

    def __init__(self, topics: Sequence[Sequence[Line]], overturned: Set[str] = frozenset()) -> None:
        """`overturned` are the ids of messages whose plans no longer hold."""
        self._overturned = overturned
        self._topics_with = Counter(
            stem for topic in topics for stem in {stem for line in topic for stem in line.subjects}
        )
        people = {who for topic in topics for line in topic for who in (line.speaker, line.addressee)}
        self._names = {name for who in people if who for name in nicknames(who)}

    def of(self, topic: Sequence[Line]) -> str:
        weights, first_said = self._subjects(topic)
        stems = sorted(weights, key=weights.__getitem__, reverse=True)
        tried = min(_MOST_STEMS_TRIED, _STEMS_TRIED + len(topic) // _MESSAGES_A_STEM_TRIED)
        phrases: list[Phrase] = []
        for wanted in (stems[:tried], stems[tried : tried + _MOST_STEMS_TRIED]):
            lines = dict.fromkeys(line for stem in wanted for line in first_said[stem][:2])
            if phrases := self._phrases(lines, set(wanted)):
                break
        return _SEPARATOR.join(_choose(phrases, weights)) or _opening_words(topic)

    def _subjects(self, topic: Sequence[Line]) -> tuple[dict[str, float], dict[str, list[Line]]]:
        """Each one's weight and lines. Whoever raises a subject names it, so first mentions weigh most."""
        weights: dict[str, float] = {}
        lines: dict[str, list[Line]] = {}
        said = 0
        for line in topic:
            if not line.subjects:
                continue
            weight = 1 + 1.5 / (1 + said)
            if line.cues & Cue.BANTER or line.message.id in self._overturned:
                weight *= 0.3
            else:
                said += 1
            for stem in line.subjects:
                weights[stem] = weights.get(stem, 0) + weight / self._topics_with[stem] ** 0.25
                lines.setdefault(stem, []).append(line)
        return weights, lines

    def _phrases(self, lines: Iterable[Line], stems: Set[str]) -> list[Phrase]:
        return [
            phrase
            for line in lines
            for phrase in noun_phrases(normalize(line.message.text[:_CHARACTERS_READ]), stems)
            if self._names.isdisjoint(map(without_honorific, phrase.text.lower().split()))
        ]


def _choose(phrases: Sequence[Phrase], weights: Mapping[str, float]) -> list[str]:
    scores: dict[Phrase, float] = {}
    for phrase in phrases:
        if phrase in scores:
            scores[phrase] *= 1.07
            continue
        *others, best = sorted([weights.get(stem, 0) for stem in phrase.stems])
        # A second noun belongs in the phrase when it matters in its own right.
        scores[phrase] = best + 0.3 * sum(other - 1.3 for other in others if other) if others else best
    chosen: list[str] = []
    used: set[str] = set()
    for phrase in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(chosen) == len(_LEAST_WEIGHTS) or scores[phrase] < _LEAST_WEIGHTS[len(chosen)]:
            break
        if used.isdisjoint(phrase.stems) and width(_SEPARATOR.join([*chosen, phrase.text])) <= _WIDTH:
            chosen.append(phrase.text)
            used |= phrase.stems
    return chosen


def _opening_words(topic: Sequence[Line]) -> str:
    """In quotation marks, since these are somebody's words and may state something."""
    texts = (" ".join(URL.sub(" ", line.message.text).split()) for line in topic)
    return f"“{clip(next(filter(None, texts), '…'), _WIDTH)}”"
