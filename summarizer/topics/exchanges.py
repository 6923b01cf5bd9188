"""First pass of topic splitting: each message joins one of the exchanges under way, or begins a new one.

A choice rests on the recent past and on a few messages ahead, and is never revised.
"""

from collections.abc import Iterable, Sequence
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
    new_turn: float = 0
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
    new=-4.3, new_opener=3.4, new_turn=2, new_question=-0.5, new_response=-0.8, new_wordless=-1.5,
    new_burst=0.8, new_speaker=-0.9, new_after_pause=1,
)  # fmt: skip
# In a crowd, whoever asks stays with their question, while helpers go from one to the next.
_CROWD = _Weights(
    burst=1.5, distance=-0.5, silence=-0.5, largest=2 * ROOMY_MESSAGES, shared_words=1, fresh_words=1.1,
    speaker_in=0.6, speaker_age=-0.3, speaker_latest=1.7, speaker_founded=1.6, speaker_called=1.7,
    addressee_in=3, addressee_age=-1.1, addressee_latest=0.8, addressee_founded=2.6, both_in=1.5,
    first_answer=0.6,
    new=0.3, new_opener=2.4, new_question=1.2, new_response=-0.9, new_subjects=0.6, new_speaker=1.4,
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
    """The exchanges under way, indexed by their people and words."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._live: list[Exchange] = []
        """The one that was spoken in last is last."""
        self._of_message: dict[str | None, Exchange] = {}
        self._of_thread: dict[str, Exchange] = {}
        self._of_speaker: dict[str | None, Exchange] = {}
        self._of_founder: dict[str | None, Exchange] = {}
        self._of_term: dict[str, Exchange] = {}
        self._called: dict[str, Exchange] = {}
        self._thread_begins = {_thread(line): line.minute for line in reversed(lines) if line.message.thread}
        self._first_reply = {line.message.reply_to: line for line in reversed(lines) if line.message.reply_to}

    def place(self, line: Line) -> Exchange:
        words = dict.fromkeys(line.terms, line.position)
        if thread := _thread(line):
            exchange = self._of_thread.get(thread) or self._of_message.get(thread)
            exchange = self._of_thread[thread] = _if_open(exchange, line) or Exchange()
        else:
            exchange = _if_open(self._of_message.get(line.message.reply_to), line) or self._choose(line)
            self._give_floor(line, exchange)
        self._of_message[line.message.id] = exchange
        exchange.lines.append(line)
        exchange.size += line.size
        exchange.speakers[line.speaker] = line.position
        exchange.terms.update(words)
        return exchange

    def _give_floor(self, line: Line, exchange: Exchange) -> None:
        if exchange in self._live:
            self._live.remove(exchange)
        self._live.append(exchange)
        self._of_speaker[line.speaker] = exchange
        if not exchange.lines:
            self._of_founder[line.speaker] = exchange
        self._of_term.update(dict.fromkeys(line.terms, exchange))
        self._called.pop(line.speaker, None)
        if line.addressee:
            self._called[line.addressee] = exchange

    def _choose(self, line: Line) -> Exchange:
        weights = _CROWD if line.crowded else _CIRCLE
        self._retire(line, weights)
        said = self._burst_terms(line)
        unheard = [stem for stem in said if said[stem] > 0.5 and self._of_term.get(stem) not in self._live]
        best, best_score = None, self._novelty(line, said, unheard, weights)
        # People use the reply button to skip over talk about something else.
        replies = self._ahead(line, 2) if self._first_reply else ()
        skipped_to = [self._of_message.get(later.message.reply_to) for later in replies]
        for exchange in self._candidates(line, said):
            score = _nearness(line, said, exchange, weights) + self._company(line, exchange, weights)
            if exchange in skipped_to:
                score += weights.skipped_by_reply
            if score > best_score:
                best, best_score = exchange, score
        return best or Exchange()

    def _retire(self, line: Line, weights: _Weights) -> None:
        live = self._live
        while live and (
            len(live) > _LIVE_EXCHANGES
            or line.minute - live[0].lines[-1].minute > _LIVE_MINUTES
            or line.position - live[0].lines[-1].position > _LIVE_MESSAGES
        ):
            del live[0]
        if line.seam or (live and live[-1].size >= _LARGEST):
            self._live = [exchange for exchange in live if exchange.size < weights.largest]

    def _candidates(self, line: Line, said: dict[str, float]) -> Iterable[Exchange]:
        """One that shares neither a person nor a word with the line can win only as one of the latest."""
        concerned = {
            *self._live[-_LATEST:],
            self._of_speaker.get(line.speaker),
            self._of_founder.get(line.speaker),
            self._called.get(line.speaker),
            self._of_speaker.get(line.addressee),
            self._of_founder.get(line.addressee),
            *map(self._of_term.get, said),
        }
        return filter(concerned.__contains__, reversed(self._live))

    def _ahead(self, line: Line, count: int) -> list[Line]:
        ahead = self._lines[line.position + 1 : line.position + 1 + count]
        return [later for later in ahead if later.minute - line.minute <= LOOKAHEAD_MINUTES]

    def _burst_terms(self, line: Line) -> dict[str, float]:
        """One sentence is often typed as several messages, and the first may be only "하" or "so"."""
        said = line.terms
        for later in self._lines[line.position + 1 : line.position + 4]:
            if not later.continues or later.cues & Cue.OPENER:
                break
            said = {**said, **later.terms}
        return {stem: TERM_WEIGHTS[kind] for stem, kind in said.items()}

    def _novelty(self, line: Line, said: dict[str, float], unheard: list[str], weights: _Weights) -> float:
        score = weights.new
        if line.cues & Cue.QUESTION:
            score += weights.new_question
        if line.cues & Cue.RESPONSE:
            score += weights.new_response
        if self._of_speaker.get(line.speaker) not in self._live:
            score += weights.new_speaker
        if line.minute - self._lines[line.position - 1].minute > _PAUSE * line.pace:
            score += weights.new_after_pause
        if (reply := self._first_reply.get(line.message.id)) and reply in self._ahead(
            line, _LOOKAHEAD_MESSAGES
        ):
            score += weights.new_replied_to
        if not said:
            score += weights.new_wordless
        if not unheard:
            return score
        score += weights.new_subjects * min(len(unheard), 3)
        if line.cues & Cue.OPENER:
            score += weights.new_opener + weights.new_turn * bool(line.cues & Cue.TURN)
        if weights.new_burst and not line.continues and not line.cues & Cue.RESPONSE:
            score += weights.new_burst * any(later.continues for later in self._ahead(line, 1))
        if self._thread_begins.get(line.message.id, inf) - line.minute <= LOOKAHEAD_MINUTES:
            score += weights.new_thread
        return score

    def _company(self, line: Line, exchange: Exchange, weights: _Weights) -> float:
        """How far the speaker, and whoever is addressed, belong to the exchange."""
        speaker, addressee, members = line.speaker, line.addressee, exchange.speakers
        score = weights.speaker_called if self._called.get(speaker) is exchange else 0.0
        if speaker in members:
            score += weights.speaker_in + weights.speaker_age * log1p((line.position - members[speaker]) / 5)
            if self._of_speaker.get(speaker) is exchange:
                score += weights.speaker_latest / (2 if addressee else 1)
            if speaker == exchange.lines[0].speaker:
                score += weights.speaker_founded
        elif len(members) == 1:
            score += weights.first_answer
        if addressee in members:
            score += weights.addressee_in + weights.addressee_age * log1p(
                (line.position - members[addressee]) / 5
            )
            if self._of_speaker.get(addressee) is exchange:
                score += weights.addressee_latest
            if addressee == exchange.lines[0].speaker:
                score += weights.addressee_founded
            if speaker in members:
                score += weights.both_in
        return score


def _nearness(line: Line, said: dict[str, float], exchange: Exchange, weights: _Weights) -> float:
    """How close the exchange is in time, place and words."""
    last = exchange.lines[-1]
    score = weights.silence * log1p((line.minute - last.minute) / line.pace)
    if between := line.position - last.position - 1:
        score += weights.distance * log1p(between)
    else:
        score += weights.burst * line.continues + weights.command * last.message.text.startswith("!")
    if last.cues & Cue.QUESTION and last.speaker != line.speaker and not line.cues & Cue.QUESTION:
        score += weights.awaited
    shared = fresh = 0.0
    for stem in filter(exchange.terms.__contains__, said):
        shared += said[stem]
        if line.position - exchange.terms[stem] <= _FRESH_MESSAGES:
            fresh += said[stem]
    if shared:
        score += weights.shared_words * min(2.5, shared) + weights.fresh_words * min(2, fresh)
    return score


def _if_open(exchange: Exchange | None, line: Line) -> Exchange | None:
    """A reply or a thread is followed, unless it leads to an exchange that has closed or is overgrown."""
    if exchange is None or exchange.size >= _LARGEST:
        return None
    patience = _LIVE_MINUTES if exchange.size > ROOMY_MESSAGES else CLOSING_MINUTES
    return exchange if line.minute - exchange.lines[-1].minute <= patience else None


def _thread(line: Line) -> str | None:
    """The thread that the line is a reply in."""
    return None if line.message.thread == line.message.id else line.message.thread
