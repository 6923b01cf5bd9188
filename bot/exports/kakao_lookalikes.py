"""Lines that have the shape of a KakaoTalk message and are none. The rest of the chat gives them away."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from bot.exports.kakao_layouts import Layout
from bot.exports.kakao_notices import is_split_notice, subject_of
from bot.exports.kakao_times import CLOCK_DRIFT

_LONGEST_PASTE = 200
"""Lines with a time."""
_MOST_COPIES = 4


@dataclass(slots=True)
class Entry:
    """A message line, with the lines that continue it."""

    stamp: str
    time: datetime | None
    speaker: str
    text: str


def without_split_notices(entries: list[Entry]) -> list[Entry]:
    """On Android, a notice about a member whose nickname holds " : " reads like a message.

    Such a notice also tells the whole nickname, which the member's own messages then get.
    """
    doubtful = {
        index: subject_of(f"{entry.speaker} : {entry.text}")
        for index, entry in enumerate(entries)
        if entry.text.endswith(".") and is_split_notice(entry.speaker, entry.text)
    }
    if not doubtful:
        return entries
    cut_names, nicknames = {entries[index].speaker for index in doubtful}, set(doubtful.values())
    speakers = set()
    for index, entry in enumerate(entries):
        if entry.speaker in cut_names and index not in doubtful:
            rest, _, text = entry.text.partition(" : ")
            if text and (nickname := f"{entry.speaker} : {rest}") in nicknames:
                entry.speaker, entry.text = nickname, text
            else:
                speakers.add(entry.speaker)
    return [entry for entry in entries if entry.speaker in speakers or entry.speaker not in cut_names]


def with_pastes_folded(
    entries: list[Entry], layout: Layout, openings: Container[int], every_date: bool
) -> list[Entry]:
    """Gives lines that were pasted or typed into a message back to it.

    `openings` are the entries that follow a date line of the app's. `every_date`: no such line is missing.
    """
    hosts = _Pastes(entries, layout, openings, every_date).hosts()
    for host, pasted in groupby(hosts, hosts.__getitem__):
        lines = (layout.line(entries[i].stamp, entries[i].speaker, entries[i].text) for i in pasted)
        entries[host].text = "\n".join([entries[host].text, *lines])
    return [entry for index, entry in enumerate(entries) if index not in hosts] if hosts else entries


class _Pastes:
    """Where the clock turns back, either the lines before that place are out of order, or those after it.

    In doubt both stay messages: then a line has the wrong time, but never the wrong author.
    """

    def __init__(
        self, entries: list[Entry], layout: Layout, openings: Container[int], every_date: bool
    ) -> None:
        self.entries = entries
        self.layout = layout
        self.openings = openings
        self.every_date = every_date

    def hosts(self) -> dict[int, int]:
        """For each pasted entry, the one that it is a part of."""
        hosts: dict[int, int] = {}
        settled = 0
        for turn in self._turns():
            if turn <= settled:
                continue
            before, after = self._run_before(turn, settled), self._run_after(turn)
            run = self._pasted([run for run in (after, before) if 0 < len(run) < _LONGEST_PASTE], turn)
            hosts |= dict.fromkeys(run, run.start - 1)
            settled = run.stop if run else after.stop
        return hosts

    def _pasted(self, runs: list[range], turn: int) -> range:
        # People answer soon, so the true messages on either side of a paste are close in time.
        runs.sort(key=self._pause_around)
        for run in runs:
            if self._is_quoted(run):
                return run
        for run in runs:
            if self._is_foreign(run, turn):
                return run
            if self._pause_around(run) <= CLOCK_DRIFT:
                break
        return range(0)

    def _turns(self) -> Iterator[int]:
        for index, (earlier, entry) in enumerate(pairwise(self.entries), 1):
            if earlier.time and entry.time and entry.time < earlier.time:
                yield index

    def _run_after(self, turn: int) -> range:
        reached = self._time(turn - 1)
        following = range(turn, min(len(self.entries), turn + _LONGEST_PASTE))
        run = list(takewhile(lambda i: self._time(i) < reached and i not in self.openings, following))
        return range(turn, turn + len(run))

    def _run_before(self, turn: int, settled: int) -> range:
        for start in range(turn - 1, max(settled, turn - _LONGEST_PASTE), -1):
            if start in self.openings:
                break
            if self._time(start - 1) <= self._time(turn):
                return range(start, turn)
        return range(0)

    def _is_quoted(self, run: range) -> bool:
        """The message began with the copy, or the copy is of something that was said in this chat."""
        if self.layout.message.match(self.entries[run.start - 1].text):
            return True
        return any(self._is_copy(self.entries[index]) for index in run)

    def _is_copy(self, entry: Entry) -> bool:
        """Words that are said all the time can fall on the same minute by chance."""
        first = self._first_with_line[_first_line(entry)]
        same = first is not entry and (first.stamp, first.speaker) == (entry.stamp, entry.speaker)
        return same and self._said[_first_line(entry)] <= _MOST_COPIES

    def _is_foreign(self, run: range, turn: int) -> bool:
        """At least half of it is by people who say nothing else."""
        if not self.every_date or self._time(turn - 1) - self._time(turn) <= CLOCK_DRIFT:
            return False
        spoken = Counter(self.entries[index].speaker for index in run)
        return 2 * sum(count for name, count in spoken.items() if count == self._spoken[name]) >= len(run)

    def _pause_around(self, run: range) -> timedelta:
        resumes = run.stop < len(self.entries)
        return abs(self._time(run.stop) - self._time(run.start - 1)) if resumes else timedelta.max

    def _time(self, index: int) -> datetime:
        time = self.entries[index].time
        assert time is not None  # Only entries above the first date line have none.
        return time

    @cached_property
    def _spoken(self) -> Counter[str]:
        return Counter(entry.speaker for entry in self.entries)

    @cached_property
    def _said(self) -> Counter[str]:
        return Counter(map(_first_line, self.entries))

    @cached_property
    def _first_with_line(self) -> dict[str, Entry]:
        return {_first_line(entry): entry for entry in reversed(self.entries)}


def _first_line(entry: Entry) -> str:
    return entry.text.partition("\n")[0]
