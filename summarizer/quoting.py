"""Chooses the quotations that tell the most in the room that there is."""

from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from math import inf

from summarizer.digest import Point
from summarizer.merit import merits, term_weights
from summarizer.passages import Passage, cut_passages
from summarizer.text.clipping import clip
from summarizer.text.cues import Cue
from summarizer.text.words import terms
from summarizer.topics.lines import Line

_PASSED_OVER = 0.7
_SETTLED_WITHIN = 4
_NEW_VOICE = 1.3
_WORD_SHOWN_ELSEWHERE = 0.3
_PASSAGE_SHOWN_ELSEWHERE = 0.01
# Worth is divided by length to this power: at 1, scraps would always beat sentences.
_THRIFT = 0.85
# Room is left empty sooner than filled with what is worth less than this share of a first quotation.
_PADDING = 0.13
# A topic's first quotation overruns its room sooner than be worth less than this share of the best.
_MAKESHIFT = 0.5
# Each quotation of a topic makes its next one count this much, so that topics take turns.
_TURNS = 0.9
_CANDIDATES = 30
_LAST_RESORT_WIDTH = 120


class Quoter:
    """The quotations of one topic, chosen one by one."""

    def __init__(self, topic: Sequence[Line], title: str, highlighted: Mapping[str, str]) -> None:
        """`highlighted` holds what the reader is shown elsewhere, by the id of its message."""
        self._topic = topic
        self.passages = cut_passages(topic)
        self._weights = term_weights(self.passages)
        self._merit = merits(self.passages, self._weights, topic, title)
        self._chosen: set[Passage] = set()
        self._told: set[str] = set()
        self._voices: set[str] = set()
        if shown := {line: highlighted[line.message.id] for line in topic if line.message.id in highlighted}:
            self._discount(shown)
        standing = (passage for passage in self.passages if passage.stands)
        self._candidates = nlargest(_CANDIDATES, standing, key=lambda passage: self._worth([passage]))

    @property
    def quoted(self) -> int:
        return len(self._chosen)

    def best(self, room: float) -> tuple[float, list[Passage]]:
        """The best addition that fits, and its worth."""
        additions = (self._whole(passage) for passage in self._candidates if passage not in self._chosen)
        if self._chosen:
            # A single word is quoted only where a topic has nothing else.
            additions = (whole for whole in additions if len(whole) > 1 or len(whole[0].terms) > 1)
        offers = ((self._worth(addition), addition) for addition in additions if cost(addition) <= room)
        return max(offers, key=lambda offer: offer[0], default=(0.0, []))

    def take(self, addition: Iterable[Passage]) -> None:
        for passage in addition:
            self._chosen.add(passage)
            self._told.update(passage.terms)
            self._voices.add(passage.speaker)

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
        message = max(
            self._topic, key=lambda line: (not line.overturned, len(line.message.text.strip()))
        ).message
        text = clip(" ".join(message.text.split()), _LAST_RESORT_WIDTH)
        return Point(text or "…", (message.id,), message.speaker)

    def _discount(self, shown: Mapping[Line, str]) -> None:
        for stem in self._weights.keys() & {stem for text in shown.values() for stem in terms(text)}:
            self._weights[stem] *= _WORD_SHOWN_ELSEWHERE
        for passage in self.passages:
            texts = (shown[line] for line in passage.lines if line in shown)
            if any(passage.text in text or text in passage.text for text in texts):
                self._merit[passage] *= _PASSAGE_SHOWN_ELSEWHERE
            elif passage.cues & (Cue.PLAN | Cue.QUESTION) and not passage.figures:
                # A suggestion just before a highlight is most often the one that lost.
                gaps = (line.position - passage.lines[-1].position for line in shown)
                if any(0 < gap <= _SETTLED_WITHIN for gap in gaps):
                    self._merit[passage] *= _PASSED_OVER

    def _whole(self, passage: Passage) -> list[Passage]:
        """With its question or its answer, and with whatever has since changed what they say."""
        whole = [passage, *filter(None, (passage.context, passage.answer))]
        whole += [part.amendment for part in whole if part.amendment]
        return [part for part in dict.fromkeys(whole) if part.stands and part not in self._chosen]

    def _worth(self, addition: Sequence[Passage]) -> float:
        """What it tells that has not been told, for its length."""
        total = size = 0.0
        told: set[str] = set()
        for passage in addition:
            size += passage.width
            news = [stem for stem in passage.terms if stem not in self._told and stem not in told]
            if 2 * len(news) >= len(passage.terms) > 0 or not passage.figures.isdisjoint(news):
                told.update(news)
                total += sum(map(self._weights.__getitem__, news)) * self._merit[passage]
            elif passage is addition[0]:
                return 0.0
        if addition[0].speaker not in self._voices:
            total *= _NEW_VOICE
        return float(total / (8 + size) ** _THRIFT)


def quote(quoters: Sequence[Quoter], room: float) -> None:
    """Gives each topic its best quotation, and the rest of the room to whatever tells the most."""
    least_worth = 0.0
    for at, quoter in enumerate(quoters):
        worth, addition = quoter.best(min(room, 1.5 * room / (len(quoters) - at)))
        if worth <= _MAKESHIFT * (unbounded := quoter.best(inf))[0]:
            worth, addition = unbounded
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
