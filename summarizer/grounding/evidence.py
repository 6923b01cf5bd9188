"""A chat, indexed for the questions that the checks ask of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from summarizer.grounding import english, korean
from summarizer.grounding.cast import MARK, Cast
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.revisions import find_revisions
from summarizer.grounding.values import Value, allowed
from summarizer.message import Message
from summarizer.text.normalize import HANGUL, URL, normalize

# Weights of a match between two clauses: the verb alone, and any two other words.
VERB_MATCH = 1.5
CLOSE_MATCH = 2

_NEIGHBOURS = 3
_ANSWERING_TURNS = 6
_GROUP = 3


@dataclass(frozen=True, slots=True)
class Said:
    """One clause of the chat."""

    clause: Clause
    turn: int
    speaker: str
    actors: frozenset[str]
    """The speakers whom it can be about."""


@dataclass(frozen=True, slots=True)
class Turn:
    id: str
    speaker: str
    text: str
    clauses: list[Clause]
    terms: frozenset[str]
    values: frozenset[Value]

    @property
    def says_no(self) -> bool:
        return any(clause.says_no for clause in self.clauses)

    def allows(self, value: Value) -> bool:
        return any(map(value.fits, self.values))


class Evidence:
    """Speakers go by their marks here."""

    def __init__(
        self, messages: Sequence[Message], later: Sequence[Message] = (), in_crowd: bool = False
    ) -> None:
        self.revisions = find_revisions(message.text for message in (*messages, *later))
        self.cast = Cast(message.speaker for message in messages)
        self.turns = [self._turn(message) for message in messages]
        self.everyone = frozenset(self.cast.marks.values())
        self.is_crowd = in_crowd
        self.is_group = self.is_crowd or len(self.everyone) >= _GROUP
        self.said: dict[str, list[Said]] = defaultdict(list)
        for at, turn in enumerate(self.turns):
            for clause in turn.clauses:
                said = Said(clause, at, turn.speaker, self._actors(clause, at))
                for term in set(clause.terms):
                    self.said[term].append(said)
        spellings = [
            *self.cast.marks,
            *(message.text for message in messages),
            *(turn.text for turn in self.turns),
        ]
        text = "\n".join(spellings).lower()
        self._words = {word.removesuffix("s") for word in english.LATIN_WORD.findall(text)}
        self._text = text

    def prepare(self, text: str) -> str:
        """Normalised, with the speakers' names marked outside links."""
        between = map(self.cast.marked, URL.split(text))
        return normalize("".join(map("".join, zip(between, [*URL.findall(text), ""], strict=True))))

    def clauses(self, prepared: str) -> list[Clause]:
        words = URL.sub(" ", prepared)
        return list((korean if HANGUL.search(words) else english).clauses(words))

    def has_word(self, word: str) -> bool:
        if re.search("[가-힣一-鿿]", word):
            # Spacing is free in a long name, but two syllables meet across a space by chance.
            return word in (self._text if len(word) < 3 else self._text.replace(" ", ""))
        return word.removesuffix("s") in self._words

    def turns_with(self, value: Value) -> list[int]:
        return [at for at, turn in enumerate(self.turns) if turn.allows(value)]

    def matches(self, clause: Clause) -> list[tuple[float, Said]]:
        """The chat's clauses that share words with it, weighed by how many. The verb counts a half more."""
        terms = set(clause.terms)
        return [
            (
                sum(
                    VERB_MATCH if word == clause.verb else 1 for word in terms.intersection(said.clause.terms)
                ),
                said,
            )
            for term in terms
            for said in self.said.get(term, ())
        ]

    def closest(self, clause: Clause, least: float = 0) -> list[Said]:
        matches = self.matches(clause)
        best = max([least, *(weight for weight, _ in matches)])
        return [said for weight, said in matches if weight == best]

    def following(self, said: Said) -> list[Turn]:
        """Its own turn, and those that may still answer it."""
        return self.turns[said.turn : said.turn + _ANSWERING_TURNS]

    def assents(self, speaker: str, said: Said) -> bool:
        turns = (turn for turn in self.following(said) if turn.speaker == speaker)
        return any(clause.assents for turn in turns for clause in turn.clauses)

    def replies(self, at: int) -> list[Turn]:
        """What the next other speaker says, without a break."""
        runs = groupby(self.turns[at : at + 2 + _NEIGHBOURS], key=lambda turn: turn.speaker)
        return next((list(run) for speaker, run in runs if speaker != self.turns[at].speaker), [])

    def _turn(self, message: Message) -> Turn:
        text = self.prepare(message.text)
        clauses = self.clauses(text)
        terms = frozenset(term for clause in clauses for term in clause.terms)
        return Turn(
            message.id, self.cast.marks[message.speaker], text, clauses, terms, frozenset(allowed(text))
        )

    def _actors(self, clause: Clause, at: int) -> frozenset[str]:
        turn = self.turns[at]
        after = self.turns[at + 1 : at + 1 + _NEIGHBOURS]
        echoing = {later.speaker for later in after if any(clause.echoes for clause in later.clauses)}
        near = {other.speaker for other in self.turns[max(at - _NEIGHBOURS, 0) : at] + after}
        mentioned = set(re.findall(MARK, turn.text))
        listeners = (mentioned or near) - {turn.speaker} or self.everyone - {turn.speaker}
        match clause.about:
            case About.SPEAKER:
                actors = {turn.speaker}
            case About.LISTENER:
                actors = set(listeners)
            case About.NAMED:
                actors = set(clause.names)
            case About.UNSAID:
                actors = {turn.speaker, *listeners}
            case About.SOMEBODY:
                actors = set(self.everyone - {turn.speaker})
            case _:
                return self.everyone
        return frozenset(actors | echoing)
