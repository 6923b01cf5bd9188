"""Chooses the quotations that tell the most in the room that there is."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from math import log

from summarizer.digest import Point
from summarizer.passages import Passage, cut_passages
from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.words import Kind
from summarizer.textrank import textrank
from summarizer.topics.lines import Line

Q = dict(
    S=1.0,
    F=1.5,
    T=1.0,
    P=0.5,
    df=0.7,
    rank=0.3,
    pos=1.0,
    posk=4,
    plan=1.3,
    q=0.7,
    banter=0.7,
    resp=1.0,
    change=1.3,
    stale=0.5,
    cost=0.7,
    over=8,
    voice=1.2,
    dim=0.85,
    hl=0.3,
    ans=0,
    floor=0.0,
)
_CANDIDATES = 150
_LAST_RESORT_WIDTH = 120


class Quoter:
    """The quotations of one topic, chosen one by one."""

    def __init__(self, topic: Sequence[Line], highlighted: Set[str] = frozenset()) -> None:
        """`highlighted` holds the ids of messages that the reader is shown elsewhere."""
        self._topic = topic
        self._passages = cut_passages(topic)
        self._chosen: set[Passage] = set()
        self._weights = _term_weights(self._passages)
        self._merit = _merits(self._passages, self._weights)
        self._told: set[str] = set()
        self._elsewhere = {
            p for p in self._passages if any(line.message.id in highlighted for line in p.lines)
        }
        self._told_elsewhere = {stem for passage in self._elsewhere for stem in passage.terms}
        self._candidates = sorted(self._passages, key=lambda passage: -self._worth([passage]))[:_CANDIDATES]

    def best(self, room: float) -> tuple[float, list[Passage]]:
        """The worth of the best addition that fits, and its passages."""
        additions = (
            self._with_context(passage) for passage in self._candidates if passage not in self._chosen
        )
        offers = ((self._worth(addition), addition) for addition in additions if cost(addition) <= room)
        worth, addition = max(offers, key=lambda offer: offer[0], default=(0.0, []))
        return worth * Q["dim"] ** len(self._chosen), addition

    def take(self, addition: Iterable[Passage]) -> None:
        for passage in addition:
            self._chosen.add(passage)
            self._told.update(passage.terms)

    def points(self) -> list[Point]:
        """In the order in which they were said. Never empty."""
        runs: list[list[Passage]] = []
        for at, passage in enumerate(self._passages):
            if passage in self._chosen:
                if passage.whole and runs and runs[-1][-1] is self._passages[at - 1]:
                    runs[-1].append(passage)
                else:
                    runs.append([passage])
        return [quotation(run) for run in runs] or [self._last_resort()]

    def _last_resort(self) -> Point:
        message = max((line.message for line in self._topic), key=lambda message: len(message.text.strip()))
        return Point(
            clip(" ".join(message.text.split()), _LAST_RESORT_WIDTH) or "…", (message.id,), message.speaker
        )

    def _with_context(self, passage: Passage) -> list[Passage]:
        partner = passage.context or (passage.answer if Q["ans"] else None)
        return [passage, partner] if partner and partner not in self._chosen else [passage]

    def _worth(self, addition: Sequence[Passage]) -> float:
        """What it tells that has not been told, for its length."""
        total = 0.0
        told: set[str] = set()
        for passage in addition:
            news = [stem for stem in passage.terms if stem not in self._told and stem not in told]
            if 2 * len(news) < len(passage.terms) and not any(
                passage.terms[stem] is Kind.FIGURE for stem in news
            ):
                continue
            told.update(news)
            gain = sum(
                self._weights[stem] * (Q["hl"] if stem in self._told_elsewhere else 1) for stem in news
            )
            total += gain * self._merit[passage] * (0.2 if passage in self._elsewhere else 1)
        if all(passage.speaker != addition[0].speaker for passage in self._chosen):
            total *= Q["voice"]
        return float(total / (sum(width(passage.text) for passage in addition) + Q["over"]) ** Q["cost"])


def quote(quoters: Sequence[Quoter], room: float) -> None:
    """Gives each topic its best quotation, and the rest of the room to whatever tells the most."""
    for at, quoter in enumerate(quoters):
        _, addition = quoter.best(1.5 * room / (len(quoters) - at) if at + 1 < len(quoters) else room)
        if not addition:
            _, addition = quoter.best(float("inf"))
        quoter.take(addition)
        room -= cost(addition)
    offers = {quoter: quoter.best(room) for quoter in quoters}
    while offers:
        quoter = max(offers, key=lambda quoter: offers[quoter][0])
        worth, addition = offers[quoter]
        if worth <= Q["floor"]:
            break
        if cost(addition) <= room:
            quoter.take(addition)
            room -= cost(addition)
        offers[quoter] = quoter.best(room)


def cost(passages: Iterable[Passage]) -> int:
    """In characters, with the speakers' names."""
    return sum(len(passage.speaker) + len(passage.text) + 3 for passage in passages)


def quotation(run: Sequence[Passage]) -> Point:
    sources = dict.fromkeys(line.message.id for passage in run for line in passage.lines)
    return Point(" ".join(passage.text for passage in run), tuple(sources), run[0].speaker)


def _term_weights(passages: Sequence[Passage]) -> dict[str, float]:
    kinds = {stem: kind for passage in passages for stem, kind in passage.terms.items()}
    counts = Counter(stem for passage in passages for stem in passage.terms)
    return {stem: Q[kind.name[0]] * (1 + Q["df"] * log(counts[stem])) for stem, kind in kinds.items()}


def _merits(passages: Sequence[Passage], weights: dict[str, float]) -> dict[Passage, float]:
    """How central each passage is, and how much its kind of remark matters."""
    graph = [{stem: weights[stem] for stem in passage.terms} for passage in passages]
    ranks = textrank(graph, [1.0] * len(passages))
    last_change = max((at for at, passage in enumerate(passages) if passage.cues & Cue.CHANGE), default=0)
    merits = {}
    for at, (passage, rank) in enumerate(zip(passages, ranks, strict=True)):
        merit = rank ** Q["rank"] * (1 + Q["pos"] / (1 + at / Q["posk"]))
        for cue, factor in (
            (Cue.PLAN, "plan"),
            (Cue.QUESTION, "q"),
            (Cue.BANTER, "banter"),
            (Cue.RESPONSE, "resp"),
            (Cue.CHANGE, "change"),
        ):
            if passage.cues & cue:
                merit *= Q[factor]
        if at < last_change and Kind.TIME in passage.terms.values():
            merit *= Q["stale"]
        merits[passage] = merit
    return merits
