"""A topic's title: the noun phrases that it keeps returning to.

It holds no verb, date or amount, so it names a subject and cannot state anything that was later undone.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.normalize import URL, normalize
from summarizer.text.phrases import Phrase, noun_phrases
from summarizer.text.words import Kind
from summarizer.topics.lines import Line, nicknames, without_honorific

_SEPARATOR = " · "
_WIDTH = 40
_LINES_READ = 12
_MESSAGES_A_LINE_READ = 4
_CHARACTERS_READ = 400
# What each phrase must weigh. A word that was said once, in passing, weighs less than 1.5.
_LEAST_WEIGHTS = (0, 1.6, 3)


def subject_counts(topics: Sequence[Sequence[Line]]) -> Counter[str]:
    """In how many topics each word occurs."""
    return Counter(stem for topic in topics for stem in {stem for line in topic for stem in line.terms})


def title(topic: Sequence[Line], topics_with: Mapping[str, int]) -> str:
    weights = _subject_weights(topic, topics_with)
    uses = _phrases(
        sorted(topic, key=lambda line: -max((weights.get(stem, 0) for stem in line.terms), default=0))
    )

    def score(phrase: Phrase) -> float:
        best, *others = sorted((weights.get(stem, 0) for stem in phrase.stems), reverse=True)
        # A second noun belongs in the phrase when it matters in its own right.
        return (best + 0.3 * sum(other - 1.3 for other in others if other)) * (1 + 0.1 * log(uses[phrase]))

    chosen: list[str] = []
    used: set[str] = set()
    for phrase in sorted(uses, key=score, reverse=True):
        if len(chosen) == len(_LEAST_WEIGHTS) or score(phrase) < _LEAST_WEIGHTS[len(chosen)]:
            break
        if used.isdisjoint(phrase.stems) and width(_SEPARATOR.join([*chosen, phrase.text])) <= _WIDTH:
            chosen.append(phrase.text)
            used |= phrase.stems
    return _SEPARATOR.join(chosen) or _opening_words(topic)


def _phrases(lines: Sequence[Line]) -> Counter[Phrase]:
    """Those of the first few lines, less the names of the people in the topic."""
    people = {who for line in lines for who in (line.speaker, line.addressee) if who}
    names = {name for who in people for name in nicknames(who)}
    return Counter(
        phrase
        for line in lines[: min(_LINES_READ, 2 + len(lines) // _MESSAGES_A_LINE_READ)]
        for phrase in noun_phrases(normalize(line.message.text[:_CHARACTERS_READ]))
        if names.isdisjoint(map(without_honorific, phrase.text.lower().split()))
    )


def _subject_weights(topic: Sequence[Line], topics_with: Mapping[str, int]) -> dict[str, float]:
    """Whoever raises a subject names it, so the first mentions weigh the most."""
    weights: dict[str, float] = {}
    said = 0
    for line in topic:
        subjects = [stem for stem, kind in line.terms.items() if kind is Kind.SUBJECT]
        weight = (1 + 1.5 / (1 + said)) * (0.3 if line.cues & Cue.BANTER else 1)
        for stem in subjects:
            weights[stem] = weights.get(stem, 0) + weight / topics_with.get(stem, 1) ** 0.25
        said += bool(subjects) and not line.cues & Cue.BANTER
    return weights


def _opening_words(topic: Sequence[Line]) -> str:
    """In quotation marks, since these are somebody's words and may state something."""
    texts = (" ".join(URL.sub(" ", line.message.text).split()) for line in topic)
    return f"“{clip(next(filter(None, texts), '…'), _WIDTH)}”"
