"""What the words and the passages of a topic are worth to somebody who was away."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log

from summarizer.passages import Passage
from summarizer.text.clipping import width
from summarizer.text.cues import Cue
from summarizer.text.words import Kind, terms
from summarizer.textrank import textrank
from summarizer.topics.lines import Line

_KIND_WEIGHTS = {Kind.SUBJECT: 1.0, Kind.FIGURE: 2.2, Kind.TIME: 0.9, Kind.PLAIN: 0.25}
_NAME = 2.0
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][a-z]+|[A-Z][a-z]+(?=[^\x00-\u3000])")

_CENTRALITY = 0.3
# Two people begin with what it is about. A group gets there by and by.
_EARLY, _EARLY_IN_A_GROUP = 0.8, 0.25
_GROUP = 4
_CUE_FACTORS = {
    Cue.PLAN: 1.5,
    Cue.CHANGE: 1.5,
    Cue.OPENER: 1.1,
    Cue.QUESTION: 0.8,
    Cue.RESPONSE: 0.8,
    Cue.BANTER: 0.7,
}
_WORDING_FACTORS = {
    # A wish or a need is what a conversation sets out from.
    re.compile(r"싶|려고|러 왔|필요|찾고|\b(?:wants?|needs?|would like|looking for|going to|gonna)\b"): 1.8,
    # A courtesy.
    re.compile(
        r"감사|고마|안녕|천만|반가|실례|도와드|알겠|\b(?:thanks?|thx|hello|bye|see (?:you|ya))\b"
    ): 0.6,
    # It is the answer to an open question that tells something.
    re.compile(
        r"^(?:(?:\w+ )?(?:어떻|무엇|뭐|왜|얼마|어디|언제|무슨|어떤)|(?:what|how|why|where|when)\b)"
    ): 0.6,
    # Out of its place, the reader does not know what or who is meant.
    re.compile(r"\b(?:it|that|this)\b"): 0.7,
    re.compile(r"\b(?:you|your|u)\b"): 0.7,
}
_LEAD = 1.8
_AMENDED = 0.5
_SCRAP = 0.5
_ASIDE = 0.6
_PASTED = 0.3
_FIGURES_OF_A_LOG = 5
_NEEDS_CONTEXT = 0.7
_IN_A_BURST = 1.3
_TAKEN_UP = 1.2
_SIGHED = 0.6
_SIGHS = ("..", "ㅠ", "ㅜ", ";")


def term_weights(passages: Sequence[Passage]) -> dict[str, float]:
    kinds = {stem: kind for passage in passages for stem, kind in passage.terms.items()}
    counts = Counter(stem for passage in passages for stem in passage.terms)
    weights = {stem: _specificity(stem, kind) * (1 + 0.7 * log(counts[stem])) for stem, kind in kinds.items()}
    names = " ".join(_CAPITALISED.findall("\n".join(passage.text for passage in passages)))
    return weights | {stem: weights[stem] * _NAME for stem in terms(names) if stem in weights}


def merits(
    passages: Sequence[Passage], weights: Mapping[str, float], topic: Sequence[Line], title: str
) -> dict[Passage, float]:
    """How central each passage is, how early, and how much its kind of remark matters."""
    ranks = textrank([{stem: weights[stem] for stem in passage.terms} for passage in passages])
    subject = terms(title).keys()
    lead = next((p for p in passages if len(p.terms) > 1 and not subject.isdisjoint(p.terms)), None)
    unconnected = min(ranks, default=0.0)
    early = _EARLY_IN_A_GROUP if len({line.speaker for line in topic}) >= _GROUP else _EARLY
    following = dict(pairwise(topic))
    found = {}
    for at, (passage, rank) in enumerate(zip(passages, ranks, strict=True)):
        merit = rank**_CENTRALITY * (1 + early / (1 + at / 4)) * _form(passage)
        merit *= _reception(passage.lines[-1], following.get(passage.lines[-1]))
        if passage is lead:
            merit *= _LEAD
        elif passage.amendment:
            merit *= _AMENDED
        if rank == unconnected and not passage.cues & Cue.PLAN and not passage.figures:
            merit *= _ASIDE
        found[passage] = merit
    return found


def _specificity(stem: str, kind: Kind) -> float:
    if stem.isdigit():
        return 1.0
    if kind is Kind.SUBJECT and width(stem) >= 6:
        return 1.4
    if kind is Kind.PLAIN and not stem.isascii() and not stem.endswith("다"):
        # A Korean noun of one syllable, or the noun in a verb such as 예약하다.
        return 0.8
    return _KIND_WEIGHTS[kind]


def _form(passage: Passage) -> float:
    merit = _NEEDS_CONTEXT if passage.context else 1.0
    for cue, factor in _CUE_FACTORS.items():
        if passage.cues & cue:
            merit *= factor
    text = passage.text.lower()
    for wording, factor in _WORDING_FACTORS.items():
        if wording.search(text):
            merit *= factor
    if len(passage.terms) < 2:
        merit *= 0.01 if passage.text.isdigit() else _SCRAP
    return merit * _PASTED if len(passage.figures) > _FIGURES_OF_A_LOG else merit


def _reception(line: Line, after: Line | None) -> float:
    """News tends to come in several messages, and to get a response. A sigh is seldom news."""
    merit = _SIGHED if line.message.text.endswith(_SIGHS) else 1.0
    # Without times, any two messages in a row would pass for a burst.
    if line.message.time and (line.continues or (after and after.continues)):
        merit *= _IN_A_BURST
    if after and after.speaker != line.speaker and after.cues & Cue.RESPONSE:
        merit *= _TAKEN_UP
    return merit
