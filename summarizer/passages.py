"""A topic cut into what can be quoted: whole sentences, with a speaker's fragments put together again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from summarizer.highlights.dates import Slot, slots
from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue, cues
from summarizer.text.normalize import URL, normalize
from summarizer.text.words import Kind, terms
from summarizer.topics.lines import Line

_WIDEST = 200
_WIDEST_JOINED = 100
_ANSWER_REACH = 3
_PAUSE_MINUTES = 60
_VALUES = frozenset({Kind.FIGURE, Kind.TIME})
_AMENDED_SLOTS = (Slot.DAY, Slot.CLOCK, Slot.MONEY)
# Not after an initial, a title, "p.m." or the number of an item in a list.
_SENTENCE_END = re.compile(
    r"\n| (?<=[.!?…] )"
    r"(?<!\b[A-Z]\. )(?<!\bM[rs]\. )(?<!\bMrs\. )(?<!\b[DS][rt]\. )(?<!\.[a-z]\. )(?<!\b\d\. )"
)
_FULL_WIDTH_END = re.compile("[。！？]")
_CALL = re.compile(r"^[^\s:,]{1,30}: ")
_YES_OR_NO = re.compile(r"(?:yes|no|sure|ok|[네예응]|아니요?|아뇨|오케이)\b", re.IGNORECASE)
_ATTACHMENT = re.compile(r"<\w+>")
_HANGING = re.compile(
    r"(?:[는은인한]데|[고서면며랑을를에]|니까|지만|부터|에서|,|\b(?:and|but|so|because|or|to|the|if))$"
)
_TAKES_BACK = re.compile(
    r"(?:no|not|nope|jk|just kidding|kidding)\W*$|농담|뻥이|[은는] (?:뻥|농담)|라고 할", re.IGNORECASE
)
# Not "yes", "no" or "but", which change what is being said.
_LEADING_NOISE = re.compile(
    r"^(?:(?:oh+|ah+|hm+|um+|ugh|wow|omg|lol|(?:ha){2,}|hey|hi|hello|btw|by the way|anyway|so|and|also)"
    r"(?![ ,]+(?:no|yes|far|much|many|sorry|do|am|is|are)\b)[,.! ]+"
    r"|(?:well|actually|you know|i mean|listen|look|guys|ok|okay|cool|great|nice|thanks|right|alright), "
    r"|ㅋㅋ+(?!ㅋ) ?"
    r"|(?:아 맞다|아|오|음|어|와|헐|헉|앗|참|근데|글고|글구|그리고|얘들아|혹시|안녕하세요),? )+(?=\S+ \S)",
    re.IGNORECASE,
)
_TRAILING_NOISE = re.compile(r"(?:(?<![ㅇㅊ])[ㅋㅎㅠㅜ]{1,40}|[~^;]{1,9}| [:;]-?[()DP*/]{1,5}| btw!{0,9})$")
_LAST_OF_NOISE = "ㅋㅎㅠㅜ~^;()DP*/w!"


@dataclass(slots=True, eq=False)
class Passage:
    text: str
    lines: list[Line]
    terms: dict[str, Kind]
    cues: int
    context: "Passage | None" = None
    """What it makes no sense without: the question that it answers."""
    answer: "Passage | None" = None
    """The first reply to it, if it is a question."""
    amendment: "Passage | None" = None
    """What later moved or called off something that it names."""
    speaker: str = field(init=False)
    width: int = field(init=False)
    figures: set[str] = field(init=False)
    overturned: bool = field(init=False)

    def __post_init__(self) -> None:
        self.speaker, self.overturned = self.lines[0].speaker, self.lines[0].overturned
        self.width = width(self.text)
        figure = Kind.FIGURE
        self.figures = {stem for stem, kind in self.terms.items() if kind is figure}

    @property
    def stands(self) -> bool:
        """Neither it nor what it answers was overturned."""
        return not self.overturned and not (self.context and self.context.overturned)

    def extend(self, rest: "Passage") -> None:
        self.text += f" {rest.text}"
        self.width += 1 + rest.width
        self.lines = list(dict.fromkeys(self.lines + rest.lines))
        self.terms |= rest.terms
        self.figures |= rest.figures
        self.cues |= rest.cues
        self.overturned |= rest.overturned


def cut_passages(topic: Sequence[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for line in topic:
        called = line.crowded and line.addressee
        for text in _sentences(_CALL.sub("", line.message.text) if called else line.message.text):
            found = {stem: kind for stem, kind in terms(text).items() if stem in line.terms}
            own = line.cues if text == line.message.text else cues(text)
            passage = Passage(text, [line], found, own | line.cues & (Cue.BANTER | Cue.OPENER))
            if passages and _belong_together(passages[-1], passage):
                passages[-1].extend(passage)
            else:
                passages.append(passage)
    _pair_answers(passages)
    _note_amendments(passages)
    _note_cancellations(passages)
    return passages


def named_values(text: str) -> dict[str, Slot]:
    return dict(slots(normalize(text)))


def _sentences(text: str) -> Iterator[str]:
    """Links are listed among the highlights, so a quotation does without them."""
    for sentence in _SENTENCE_END.split(_FULL_WIDTH_END.sub("\\g<0>\n", text)):
        parts = (" ".join(part.split()) for part in URL.split(_ATTACHMENT.sub(" ", sentence)))
        if plain := clip(" … ".join(filter(None, parts)), _WIDEST):
            yield _trimmed(plain) or plain


def _trimmed(sentence: str) -> str:
    start = noise.end() if (noise := _LEADING_NOISE.match(sentence)) else 0
    noise = _TRAILING_NOISE.search(sentence, start) if sentence[-1] in _LAST_OF_NOISE else None
    return sentence[start : noise.start() if noise else None]


def _belong_together(first: Passage, second: Passage) -> bool:
    if first.width + second.width > _WIDEST_JOINED:
        return False
    if first.lines[-1] is second.lines[0]:
        scraps = (passage for passage in (first, second) if passage.terms and len(passage.text.split()) <= 2)
        return any(scraps) or bool(_TAKES_BACK.match(second.text))
    if (
        not (second.lines[0].continues and second.lines[0].position == first.lines[-1].position + 1)
        or first.cues & Cue.QUESTION
        or second.cues & Cue.OPENER
    ):
        return False
    afterthought = len(second.text.split()) == 1 and not _VALUES.isdisjoint(second.terms.values())
    return afterthought or bool(
        (_HANGING.search(first.text, max(0, len(first.text) - 8)) and second.terms)
        or _TAKES_BACK.match(second.text)
    )


def _note_amendments(passages: Sequence[Passage]) -> None:
    """After a cancellation or a long pause, the fullest statement of a day, time or price is what stands."""
    fullest: dict[Slot, tuple[Passage, dict[str, Slot]]] = {}
    standing: dict[Slot, tuple[Passage, dict[str, Slot]]] = {}
    later = None
    for passage in reversed(passages):
        if later and (
            later.cues & Cue.CHANGE or later.lines[0].minute - passage.lines[-1].minute > _PAUSE_MINUTES
        ):
            standing = fullest | standing
        named = {} if _VALUES.isdisjoint(passage.terms.values()) else named_values(passage.text)
        for slot in _AMENDED_SLOTS if named else ():
            own = {value for value in named if named[value] is slot}
            if own and slot in standing and own.isdisjoint(standing[slot][1]):
                passage.amendment = passage.amendment or standing[slot][0]
            if (
                own
                and not passage.cues & Cue.QUESTION
                and (slot not in fullest or len(named) > len(fullest[slot][1]))
            ):
                fullest[slot] = passage, named
        later = passage


def _note_cancellations(passages: Sequence[Passage]) -> None:
    """A place or a thing is overtaken when it is named again in calling something off."""
    called_off: dict[str, Passage] = {}
    for passage in reversed(passages):
        if not passage.cues & Cue.QUESTION and (called_off or passage.cues & Cue.CHANGE):
            subjects = _subjects(passage)
            passage.amendment = passage.amendment or next(filter(None, map(called_off.get, subjects)), None)
            if passage.cues & Cue.CHANGE:
                called_off |= dict.fromkeys(subjects, passage)


def _pair_answers(passages: Sequence[Passage]) -> None:
    of_message: dict[str, Passage] = {}
    for at, passage in enumerate(passages):
        line = passage.lines[0]
        if line.message.id not in of_message:
            asked = of_message.get(line.message.reply_to or "") or _question_before(passages, at)
            if asked and asked.speaker != passage.speaker and _leans(passage, asked):
                passage.context = asked
                if asked.cues & Cue.QUESTION and _answers(passage):
                    asked.answer = asked.answer or passage
        for line in passage.lines:
            if line.message.id not in of_message or passage.cues & Cue.QUESTION:
                of_message[line.message.id] = passage


def _answers(passage: Passage) -> bool:
    """More than an exclamation."""
    return any(len(stem) > 1 for stem in passage.terms) or bool(_YES_OR_NO.match(normalize(passage.text)))


def _question_before(passages: Sequence[Passage], at: int) -> Passage | None:
    """The question in the turn just before this one."""
    for earlier in reversed(passages[max(0, at - _ANSWER_REACH) : at]):
        if earlier.speaker != passages[at - 1].speaker:
            break
        if earlier.cues & Cue.QUESTION and earlier.terms:
            return earlier
    return None


def _subjects(passage: Passage) -> list[str]:
    return [stem for stem, kind in passage.terms.items() if kind is Kind.SUBJECT]


def _leans(passage: Passage, asked: Passage) -> bool:
    subjects = _subjects(passage)
    if not asked.terms.keys().isdisjoint(subjects):
        return False
    if asked.cues & Cue.QUESTION:
        return not passage.cues & Cue.QUESTION and (len(subjects) < 3 or bool(passage.cues & Cue.RESPONSE))
    return not subjects
