"""First pass of topic splitting: each message joins one of the exchanges under way, or begins a new one.

A choice rests on the recent past and on a few messages ahead, and is never revised.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, log1p

from summarizer.text.cues import Cue
from summarizer.text.words import Kind
from summarizer.topics.lines import LOOKAHEAD_MINUTES, Line

CLOSING_MINUTES = 12 * 60
"""After this long a silence in it, a topic takes no more messages."""
ROOMY_MESSAGES = 60
"""Past this size a topic ends at the next seam, so that endless talk still comes in readable parts."""
TERM_WEIGHTS = {Kind.SUBJECT: 1.0, Kind.FIGURE: 0.7, Kind.PLAIN: 0.35, Kind.TIME: 0.25}

_LIVE_MINUTES = 180
_LIVE_MESSAGES = 120
_LIVE_EXCHANGES = 16
_LATEST = 2
_PAUSE = 5
_LOOKAHEAD_MESSAGES = 8
_FRESH_MESSAGES = 8
_LARGEST = 240


@dataclass(slots=True, kw_only=True)
class _Weights:
    """Evidence on one scale, for joining an exchange and (`new…`) for beginning one."""

    burst: float
    distance: float = 0
    silence: float
    largest: int
    """The size past which an exchange ends at a seam."""
    shared_words: float
    fresh_words: float
    speaker_in: float
    speaker_age: float = 0
    speaker_latest: float
    speaker_founded: float
    speaker_called: float
    addressee_in: float
    addressee_age: float = 0
    addressee_latest: float
    addressee_founded: float = 0
    both_in: float = 0
    first_answer: float
    awaited: float = 0
    skipped_by_reply: float = -2
    command: float = 4
    new: float
    new_opener: float
    new_question: float
    new_response: float
    new_subjects: float = 0
    new_wordless: float = 0
    new_burst: float = 0
    new_speaker: float
    new_after_pause: float = 0
    new_replied_to: float = 1.2
    new_thread: float = 8


# Among friends or colleagues, everyone joins in whatever is being said.
_CIRCLE = _Weights(
    burst=1, distance=0.4, silence=-2.9, largest=ROOMY_MESSAGES, shared_words=1.6, fresh_words=1.2,
    speaker_in=0.7, speaker_latest=0.3, speaker_founded=1.1, speaker_called=0.5,
    addressee_in=0.6, addressee_latest=0.6, first_answer=0.8, awaited=0.7,
    new=-4.3, new_opener=3.4, new_question=-0.5, new_response=-0.8, new_wordless=-1.5, new_burst=0.8,
    new_speaker=-0.9, new_after_pause=1,
)  # fmt: skip
# In a crowd, whoever asks stays with their question, while helpers go from one to the next.
_CROWD = _Weights(
    burst=2, distance=-0.6, silence=-0.6, largest=2 * ROOMY_MESSAGES, shared_words=1, fresh_words=0.5,
    speaker_in=0.5, speaker_age=-0.5, speaker_latest=3, speaker_founded=2, speaker_called=2,
    addressee_in=4, addressee_age=-1, addressee_latest=1.5, addressee_founded=1.5, both_in=1.5,
    first_answer=0.3,
    new=0.5, new_opener=2, new_question=2, new_response=-1, new_subjects=0.5, new_speaker=1.5,
)  # fmt: skip


@dataclass(slots=True, eq=False)
class Exchange:
    lines: list[Line] = field(default_factory=list)
    size: int = 0
    speakers: dict[str, int] = field(default_factory=dict)
    """Where each last spoke."""
    terms: dict[str, int] = field(default_factory=dict)
    """Where each was last said."""


def find_exchanges(lines: Sequence[Line]) -> list[Exchange]:
    """For each line, its exchange."""
    floor = _Floor(lines)
    return [floor.place(line) for line in lines]


class _Floor:
    """The exchanges under way, and who is in which."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._live: list[Exchange] = []
        self._of_message: dict[str, Exchange] = {}
        self._of_thread: dict[str, Exchange] = {}
        self._of_speaker: dict[str, Exchange] = {}
        self._called: dict[str, Exchange] = {}
        self._thread_begins = {_thread(line): line.minute for line in reversed(lines)}

    def place(self, line: Line) -> Exchange:
        if thread := _thread(line):
            exchange = self._of_thread.get(thread) or self._of_message.get(thread)
            exchange = self._of_thread[thread] = _if_open(exchange, line) or Exchange()
        else:
            exchange = _if_open(self._of_message.get(line.message.reply_to or ""), line) or self._choose(line)
            self._live = [
                exchange,
                *(other for other in self._live[:_LIVE_EXCHANGES] if other is not exchange),
            ]
            self._of_speaker[line.speaker] = exchange
            self._called.pop(line.speaker, None)
            if line.addressee:
                self._called[line.addressee] = exchange
        self._of_message[line.message.id] = exchange
        exchange.lines.append(line)
        exchange.size += line.size
        exchange.speakers[line.speaker] = line.position
        exchange.terms.update(dict.fromkeys(line.terms, line.position))
        return exchange

    def _choose(self, line: Line) -> Exchange:
        weights = _CROWD if line.crowded else _CIRCLE
        largest = weights.largest if line.seam else _LARGEST
        self._live = [
            exchange
            for exchange in self._live
            if line.minute - exchange.lines[-1].minute <= _LIVE_MINUTES
            and line.position - exchange.lines[-1].position <= _LIVE_MESSAGES
            and exchange.size < largest
        ]
        ahead = self._lines[line.position + 1 : line.position + 1 + _LOOKAHEAD_MESSAGES]
        ahead = [later for later in ahead if later.minute - line.minute <= LOOKAHEAD_MINUTES]
        said = _burst_terms(line, ahead)
        best, best_score = None, self._novelty(line, said, ahead, weights)
        # People use the reply button to skip over talk about something else.
        skipped_to = [self._of_message.get(later.message.reply_to or "") for later in ahead[:2]]
        for exchange in self._live[:_LATEST] + [
            e for e in self._live[_LATEST:] if self._concerns(line, said, e)
        ]:
            score = _nearness(line, said, exchange, weights) + self._company(line, exchange, weights)
            score += weights.skipped_by_reply * (exchange in skipped_to)
            if score > best_score:
                best, best_score = exchange, score
        return best or Exchange()

    def _concerns(self, line: Line, said: dict[str, float], exchange: Exchange) -> bool:
        """One that shares neither a person nor a word with the line can win only as one of the latest."""
        return (
            line.speaker in exchange.speakers
            or line.addressee in exchange.speakers
            or self._called.get(line.speaker) is exchange
            or not exchange.terms.keys().isdisjoint(said)
        )

    def _novelty(self, line: Line, said: dict[str, float], ahead: list[Line], weights: _Weights) -> float:
        unheard = {stem for stem, weight in said.items() if weight > 0.5}
        for exchange in self._live:
            if not unheard:
                break
            unheard = unheard.difference(exchange.terms)
        previous = self._lines[line.position - 1]
        begins_burst = bool(ahead) and ahead[0].continues(line) and not line.continues(previous)
        thread_begins = self._thread_begins.get(line.message.id, inf)
        return (
            weights.new
            + weights.new_opener * bool(line.cues & Cue.OPENER and unheard)
            + weights.new_question * bool(line.cues & Cue.QUESTION)
            + weights.new_response * bool(line.cues & Cue.RESPONSE)
            + weights.new_subjects * min(len(unheard), 3)
            + weights.new_wordless * (not said)
            + weights.new_burst * bool(unheard and begins_burst and not line.cues & Cue.RESPONSE)
            + weights.new_speaker * (self._of_speaker.get(line.speaker) not in self._live)
            + weights.new_after_pause * (line.minute - previous.minute > _PAUSE * line.pace)
            + weights.new_replied_to * any(later.message.reply_to == line.message.id for later in ahead)
            + weights.new_thread * (thread_begins - line.minute <= LOOKAHEAD_MINUTES and bool(unheard))
        )

    def _company(self, line: Line, exchange: Exchange, weights: _Weights) -> float:
        """How far the speaker, and whoever is addressed, belong to the exchange."""
        speaker, addressee, founder = line.speaker, line.addressee, exchange.lines[0].speaker
        score = weights.speaker_called * (self._called.get(speaker) is exchange)
        if speaker in exchange.speakers:
            score += (
                weights.speaker_in
                + weights.speaker_age * log1p((line.position - exchange.speakers[speaker]) / 5)
                + weights.speaker_latest
                * (self._of_speaker.get(speaker) is exchange)
                / (2 if addressee else 1)
                + weights.speaker_founded * (speaker == founder)
            )
        elif len(exchange.speakers) == 1:
            score += weights.first_answer
        if addressee in exchange.speakers:
            score += (
                weights.addressee_in
                + weights.addressee_age * log1p((line.position - exchange.speakers[addressee]) / 5)
                + weights.addressee_latest * (self._of_speaker.get(addressee) is exchange)
                + weights.addressee_founded * (addressee == founder)
                + weights.both_in * (speaker in exchange.speakers)
            )
        return score


def _nearness(line: Line, said: dict[str, float], exchange: Exchange, weights: _Weights) -> float:
    """How close the exchange is in time, place and words."""
    last = exchange.lines[-1]
    score = weights.distance * log1p(line.position - last.position - 1) + weights.silence * log1p(
        (line.minute - last.minute) / line.pace
    )
    if last.cues & Cue.QUESTION and last.speaker != line.speaker and not line.cues & Cue.QUESTION:
        score += weights.awaited
    if shared := [stem for stem in said if stem in exchange.terms]:
        fresh = [stem for stem in shared if line.position - exchange.terms[stem] <= _FRESH_MESSAGES]
        score += weights.shared_words * min(2.5, sum(said[stem] for stem in shared))
        score += weights.fresh_words * min(2, sum(said[stem] for stem in fresh))
    if last.position + 1 == line.position:
        score += weights.burst * line.continues(last) + weights.command * last.message.text.startswith("!")
    return score


def _burst_terms(line: Line, ahead: list[Line]) -> dict[str, float]:
    """One sentence is often typed as several messages, and the first may be only "하" or "so"."""
    said = dict(line.terms)
    for later in ahead[:3]:
        if not later.continues(line) or later.cues & Cue.OPENER:
            break
        said |= later.terms
        line = later
    return {stem: TERM_WEIGHTS[kind] for stem, kind in said.items()}


def _if_open(exchange: Exchange | None, line: Line) -> Exchange | None:
    """A reply or a thread is followed, unless it leads to an exchange that has closed or is overgrown."""
    if exchange is None or exchange.size >= _LARGEST:
        return None
    patience = _LIVE_MINUTES if exchange.size > ROOMY_MESSAGES else CLOSING_MINUTES
    return exchange if line.minute - exchange.lines[-1].minute <= patience else None


def _thread(line: Line) -> str | None:
    """The thread that the line is a reply in."""
    return None if line.message.thread == line.message.id else line.message.thread
