"""A topic's title: the noun phrase with which it was raised, then those that it keeps returning to.

It holds no verb, date or amount, so it names a subject and cannot state anything that was later undone.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from heapq import nlargest
from itertools import chain

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.normalize import URL, normalize
from summarizer.text.phrases import Phrase, noun_phrases
from summarizer.topics.lines import Line, nicknames, without_honorific

_SEPARATOR = " · "
_WIDTH = 40
_CHARACTERS_READ = 400
_OPENING_LINES = 4
_OPENING_FACTORS = {Cue.OPENER: 1.7, Cue.RESPONSE: 0.5, Cue.BANTER: 0.5}
_FIRST_NOUN = 1.8
_RECURRING_TRIED = 6
_USES_READ = 3
# What the second and the third phrase must weigh. A word that is said once, in passing, weighs about 1.
_LEAST_WEIGHTS = (1.5, 2.6)


class Titles:
    """For the topics of one chat."""

    def __init__(self, topics: Sequence[Sequence[Line]]) -> None:
        self._topics_with = Counter(
            chain.from_iterable({stem for line in topic for stem in line.subjects} for topic in topics)
        )
        lines = list(chain.from_iterable(topics))
        people = {line.speaker for line in lines} | {line.addressee for line in lines}
        self._names = {name for who in people if who for name in nicknames(who)}

    def of(self, topic: Sequence[Line]) -> str:
        lines = [line for line in topic if line.subjects]
        recurring = self._recurring(lines)
        # In a crowd, people ramble before they come to the point.
        staying = 1.5 if topic[0].crowded else 0.5
        raised = {stem: weight * recurring[stem] ** staying for stem, weight in _raised(lines).items()}
        chosen = self._ranked(lines[:_OPENING_LINES], raised)[:1]
        tried = {
            stem: recurring[stem] for stem in nlargest(_RECURRING_TRIED, recurring, recurring.__getitem__)
        }
        uses = ([line for line in lines if stem in line.subjects][:_USES_READ] for stem in tried)
        for phrase in self._ranked(dict.fromkeys(line for some in uses for line in some), tried):
            if len(chosen) > len(_LEAST_WEIGHTS):
                break
            if not chosen or (
                max(tried.get(stem, 0) for stem in phrase.stems) >= _LEAST_WEIGHTS[len(chosen) - 1]
                and all(phrase.stems.isdisjoint(other.stems) for other in chosen)
                and width(_joined([*chosen, phrase])) <= _WIDTH
            ):
                chosen.append(phrase)
        return _joined(chosen) or _opening_words(topic)

    def brief(self, topic: Sequence[Line]) -> str:
        """For a topic that is not shown: its first noun phrase. A year holds thousands of these."""
        for line in topic:
            if phrases := self._phrases(line, set(line.subjects[:2])):
                return max((phrase.text for phrase in phrases), key=len)
        return _opening_words(topic)

    def _recurring(self, lines: Sequence[Line]) -> dict[str, float]:
        weights: dict[str, float] = {}
        for at, line in enumerate(lines):
            weight = 1 + 0.8 / (1 + at)
            if line.cues & Cue.BANTER or line.overturned:
                weight *= 0.3
            for stem in line.subjects:
                weights[stem] = weights.get(stem, 0) + weight / self._topics_with[stem] ** 0.25
        return weights

    def _ranked(self, lines: Iterable[Line], weights: Mapping[str, float]) -> list[Phrase]:
        """The phrases with a word of `weights`, the weightiest first."""

        def score(phrase: Phrase) -> tuple[float, bool]:
            best, *others = sorted((weights.get(stem, 0) for stem in phrase.stems), reverse=True)
            # A second noun belongs in the phrase when it matters in its own right. A name keeps its capital.
            return best + 0.2 * sum(other - 0.3 * best for other in others), not phrase.text.islower()

        phrases = dict.fromkeys(phrase for line in lines for phrase in self._phrases(line, weights.keys()))
        return sorted(phrases, key=score, reverse=True)

    def _phrases(self, line: Line, stems: Set[str]) -> list[Phrase]:
        return [
            phrase
            for phrase in (
                noun_phrases(normalize(line.message.text[:_CHARACTERS_READ]), stems) if stems else ()
            )
            if width(phrase.text) <= _WIDTH
            and self._names.isdisjoint(map(without_honorific, phrase.text.lower().split()))
        ]


def _raised(lines: Sequence[Line]) -> dict[str, float]:
    """Whoever raises a subject names it, most often before anything else."""
    weights: dict[str, float] = {}
    for at, line in enumerate(lines[:_OPENING_LINES]):
        weight = (1 + at) ** -1.3
        for cue, factor in _OPENING_FACTORS.items():
            if line.cues & cue:
                weight *= factor
        for stem in line.subjects:
            weights.setdefault(stem, weight * (_FIRST_NOUN if stem == line.subjects[0] else 1))
    return weights


def _joined(phrases: Iterable[Phrase]) -> str:
    return _SEPARATOR.join(phrase.text for phrase in phrases)


def _opening_words(topic: Sequence[Line]) -> str:
    """In quotation marks, since these are somebody's words and may state something."""
    texts = (" ".join(URL.sub(" ", line.message.text).split()) for line in topic if not line.overturned)
    return f"“{clip(next(filter(None, texts), '…'), _WIDTH)}”"
