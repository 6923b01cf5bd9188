"""Chooses the quotations that tell the most in the room that there is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import inf, log

from summarizer.digest import Point
from summarizer.passages import Passage, cut_passages
from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.words import Kind, terms
from summarizer.textrank import textrank
from summarizer.topics.lines import Line

_KIND_WEIGHTS = {Kind.SUBJECT: 1.0, Kind.FIGURE: 2.2, Kind.TIME: 0.9, Kind.PLAIN: 0.25}
_CUE_FACTORS = {Cue.PLAN: 1.3, Cue.CHANGE: 1.5, Cue.QUESTION: 0.8, Cue.RESPONSE: 0.8, Cue.BANTER: 0.7}
_CENTRALITY = 0.3
_LEAD = 1.8
_AMENDED = 0.5
_SCRAP = 0.5
_PASSED_OVER = 0.7
_SETTLED_WITHIN = 4
_ASIDE = 0.6
_PASTED = 0.3
_FIGURES_OF_A_LOG = 5
_NEEDS_CONTEXT = 0.7
_NEW_VOICE = 1.3
_WORD_SHOWN_ELSEWHERE = 0.3
_PASSAGE_SHOWN_ELSEWHERE = 0.1
# Worth is divided by length to this power: at 1, scraps would always beat sentences.
_THRIFT = 0.7
# Room is left empty sooner than filled with what is worth less than this share of a first quotation.
_PADDING = 0.13
# Each quotation of a topic makes its next one count this much, so that topics take turns.
_TURNS = 0.9
_CANDIDATES = 80
_LAST_RESORT_WIDTH = 120


class Quoter:
    """The quotations of one topic, chosen one by one."""

    def __init__(self, topic: Sequence[Line], title: str, highlighted: Mapping[str, str]) -> None:
        """`highlighted` holds what the reader is shown elsewhere, by the id of its message."""
        self._topic = topic
        self.passages = cut_passages(topic)
        self._weights = _term_weights(self.passages)
        self._merit = _merits(self.passages, self._weights, title)
        self._chosen: set[Passage] = set()
        self._told: set[str] = set()
        self._discount(
            {line: highlighted[line.message.id] for line in topic if line.message.id in highlighted}
        )
        self._candidates = sorted(self.passages, key=lambda passage: -self._worth([passage]))[:_CANDIDATES]

    @property
    def quoted(self) -> int:
        return len(self._chosen)

    def best(self, room: float) -> tuple[float, list[Passage]]:
        """The best addition that fits, and its worth."""
        additions = (self._whole(passage) for passage in self._candidates if passage not in self._chosen)
        offers = ((self._worth(addition), addition) for addition in additions if cost(addition) <= room)
        return max(offers, key=lambda offer: offer[0], default=(0.0, []))

    def take(self, addition: Iterable[Passage]) -> None:
        for passage in addition:
            self._chosen.add(passage)
            self._told.update(passage.terms)

    def points(self) -> list[Point]:
        """In the order in which they were said. Never empty."""
        runs: list[list[Passage]] = []
        for at, passage in enumerate(self.passages):
            if passage not in self._chosen:
                continue
            if runs and runs[-1][-1] is self.passages[at - 1] and runs[-1][-1].lines[-1] in passage.lines:
                runs[-1].append(passage)
            else:
                runs.append([passage])
        return [quotation(run) for run in runs] or [self._last_resort()]

    def _last_resort(self) -> Point:
        """For a topic of nothing but links, attachments or blanks."""
        message = max((line.message for line in self._topic), key=lambda message: len(message.text.strip()))
        text = clip(" ".join(message.text.split()), _LAST_RESORT_WIDTH)
        return Point(text or "…", (message.id,), message.speaker)

    def _discount(self, shown: Mapping[Line, str]) -> None:
        for stem in self._weights.keys() & {stem for text in shown.values() for stem in terms(text)}:
            self._weights[stem] *= _WORD_SHOWN_ELSEWHERE
        for passage in self.passages:
            texts = (shown[line] for line in passage.lines if line in shown)
            if any(passage.text in text or text in passage.text for text in texts):
                self._merit[passage] *= _PASSAGE_SHOWN_ELSEWHERE
            elif passage.cues & (Cue.PLAN | Cue.QUESTION) and Kind.FIGURE not in passage.terms.values():
                # A suggestion just before a highlight is most often the one that lost.
                gaps = (line.position - passage.lines[-1].position for line in shown)
                if any(0 < gap <= _SETTLED_WITHIN for gap in gaps):
                    self._merit[passage] *= _PASSED_OVER

    def _whole(self, passage: Passage) -> list[Passage]:
        """With its question or its answer, and with whatever has since changed what they say."""
        whole = [passage, *filter(None, (passage.context, passage.answer))]
        whole += [part.amendment for part in whole if part.amendment]
        return [part for part in dict.fromkeys(whole) if part not in self._chosen]

    def _worth(self, addition: Sequence[Passage]) -> float:
        """What it tells that has not been told, for its length."""
        total = 0.0
        told: set[str] = set()
        for passage in addition:
            news = [stem for stem in passage.terms if stem not in self._told and stem not in told]
            if 2 * len(news) >= len(passage.terms) > 0 or Kind.FIGURE in map(passage.terms.get, news):
                told.update(news)
                total += sum(self._weights[stem] for stem in news) * self._merit[passage]
            elif passage is addition[0]:
                return 0.0
        if all(passage.speaker != addition[0].speaker for passage in self._chosen):
            total *= _NEW_VOICE
        return float(total / (8 + sum(width(passage.text) for passage in addition)) ** _THRIFT)


def quote(quoters: Sequence[Quoter], room: float) -> None:
    """Gives each topic its best quotation, and the rest of the room to whatever tells the most."""
    least_worth = 0.0
    for at, quoter in enumerate(quoters):
        worth, addition = quoter.best(min(room, 1.5 * room / (len(quoters) - at)))
        if not worth:
            worth, addition = quoter.best(inf)
        quoter.take(addition)
        room -= cost(addition)
        least_worth += _PADDING * worth / len(quoters)
    offers = {quoter: quoter.best(room) for quoter in quoters}
    while offers:
        quoter = max(offers, key=lambda quoter: offers[quoter][0] * _TURNS**quoter.quoted)
        worth, addition = offers[quoter]
        if worth <= least_worth:
            del offers[quoter]
            continue
        if cost(addition) <= room:
            quoter.take(addition)
            room -= cost(addition)
        offers[quoter] = quoter.best(room)


def cost(passages: Iterable[Passage]) -> int:
    """In characters."""
    return sum(len(passage.text) + 1 for passage in passages)


def quotation(run: Sequence[Passage]) -> Point:
    sources = dict.fromkeys(line.message.id for passage in run for line in passage.lines)
    return Point(" ".join(passage.text for passage in run), tuple(sources), run[0].speaker)


def _term_weights(passages: Sequence[Passage]) -> dict[str, float]:
    kinds = {stem: kind for passage in passages for stem, kind in passage.terms.items()}
    counts = Counter(stem for passage in passages for stem in passage.terms)
    return {stem: _specificity(stem, kind) * (1 + 0.7 * log(counts[stem])) for stem, kind in kinds.items()}


def _specificity(stem: str, kind: Kind) -> float:
    if stem.isdigit():
        return 1.0
    if kind is Kind.SUBJECT and width(stem) >= 6:
        return 1.4
    if kind is Kind.PLAIN and not stem.isascii() and not stem.endswith("다"):
        # A Korean noun of one syllable, or the noun in a verb such as 예약하다.
        return 0.8
    return _KIND_WEIGHTS[kind]


def _merits(passages: Sequence[Passage], weights: Mapping[str, float], title: str) -> dict[Passage, float]:
    """How central each passage is, how early, and how much its kind of remark matters."""
    ranks = textrank([{stem: weights[stem] for stem in passage.terms} for passage in passages])
    subject = terms(title).keys()
    lead = next((p for p in passages if len(p.terms) > 1 and not subject.isdisjoint(p.terms)), None)
    unconnected = min(ranks, default=0.0)
    merits = {}
    for at, (passage, rank) in enumerate(zip(passages, ranks, strict=True)):
        merit = rank**_CENTRALITY * (1 + 0.8 / (1 + at / 4))
        for cue, factor in _CUE_FACTORS.items():
            if passage.cues & cue:
                merit *= factor
        if passage is lead:
            merit *= _LEAD
        elif passage.amendment:
            merit *= _AMENDED
        if len(passage.terms) < 2:
            merit *= 0.01 if passage.text.isdigit() else _SCRAP
        if sum(kind is Kind.FIGURE for kind in passage.terms.values()) > _FIGURES_OF_A_LOG:
            merit *= _PASTED
        if rank == unconnected and not passage.cues & Cue.PLAN and Kind.FIGURE not in passage.terms.values():
            merit *= _ASIDE
        merits[passage] = merit * (_NEEDS_CONTEXT if passage.context else 1)
    return merits
