"""A topic cut into what can be quoted: whole sentences, with a speaker's fragments put together again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue, cues
from summarizer.text.normalize import URL
from summarizer.text.words import Kind, terms
from summarizer.topics.lines import Line

_WIDEST = 200
_WIDEST_JOINED = 100
_ANSWER_REACH = 3
_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\b[DS][rt]\.)(?<!\.[a-z]\.)(?<!\b\d\.) +|(?<=[。！？])|\n"
)
_ATTACHMENT = re.compile(r"<\w+>")
_HANGING = re.compile(
    r"(?:[는은인한]데|[고서면며랑을를에]|니까|지만|부터|에서|,|\b(?:and|but|so|because|or|to|the|if))$"
)
_TRAILING_NOISE = re.compile(r"(?<![ㅇㅊ])[ㅋㅎㅠㅜ]{2,}$")


@dataclass(slots=True, eq=False)
class Passage:
    text: str
    lines: list[Line]
    terms: dict[str, Kind]
    cues: int
    whole: bool
    """Whether it follows the passage before it without anything left out between them."""
    context: "Passage | None" = None
    """What it makes no sense without: the question that it answers."""
    answer: "Passage | None" = None

    @property
    def speaker(self) -> str:
        return self.lines[0].speaker


def cut_passages(topic: Sequence[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for line in topic:
        for at, text in enumerate(_sentences(line.message.text)):
            last = passages[-1] if passages else None
            follows = bool(last and (at or line.continues(last.lines[-1])))
            if last and follows and not at and _is_fragment(last, text):
                last.text += f" {text}"
                last.lines.append(line)
                last.terms |= line.terms if text == line.message.text else terms(text)
                last.cues |= cues(text)
            else:
                found = {stem: kind for stem, kind in terms(text).items() if stem in line.terms}
                passages.append(Passage(text, [line], found, cues(text), follows))
    _pair_answers(passages)
    return passages


def _sentences(text: str) -> Iterator[str]:
    """Links are listed among the highlights, so a quotation does without them."""
    for sentence in _SENTENCE_END.split(text):
        parts = (" ".join(part.split()) for part in URL.split(_ATTACHMENT.sub(" ", sentence)))
        if plain := clip(" … ".join(filter(None, parts)), _WIDEST):
            yield _TRAILING_NOISE.sub("", plain).rstrip() or plain


def _is_fragment(passage: Passage, rest: str) -> bool:
    if passage.cues & Cue.QUESTION or width(passage.text) + width(rest) > _WIDEST_JOINED:
        return False
    afterthought = len(rest.split()) == 1 and not {Kind.FIGURE, Kind.TIME}.isdisjoint(terms(rest).values())
    return afterthought or bool(_HANGING.search(passage.text))


def _pair_answers(passages: Sequence[Passage]) -> None:
    of_message: dict[str, Passage] = {}
    for at, passage in enumerate(passages):
        line = passage.lines[0]
        if line.message.id not in of_message:
            asked = of_message.get(line.message.reply_to or "") or _question_before(passages, at)
            if asked and asked.speaker != passage.speaker:
                if asked.cues & Cue.QUESTION and not passage.cues & Cue.QUESTION:
                    asked.answer = asked.answer or passage
                if _leans(passage, asked):
                    passage.context = asked
        for line in passage.lines:
            if line.message.id not in of_message or passage.cues & Cue.QUESTION:
                of_message[line.message.id] = passage


def _question_before(passages: Sequence[Passage], at: int) -> Passage | None:
    """The question in the turn just before this one."""
    for earlier in reversed(passages[max(0, at - _ANSWER_REACH) : at]):
        if earlier.speaker != passages[at - 1].speaker:
            break
        if earlier.cues & Cue.QUESTION and earlier.terms:
            return earlier
    return None


def _leans(passage: Passage, asked: Passage) -> bool:
    subjects = {stem for stem, kind in passage.terms.items() if kind is Kind.SUBJECT}
    if not subjects.isdisjoint(asked.terms):
        return False
    if asked.cues & Cue.QUESTION:
        return not passage.cues & Cue.QUESTION and (len(subjects) < 3 or bool(passage.cues & Cue.RESPONSE))
    return not subjects
