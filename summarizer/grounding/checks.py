"""The ways in which a well-formed sentence can say what the chat does not."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from summarizer.grounding.cast import MARK
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.evidence import Evidence, Said, Turn
from summarizer.grounding.korean import CONCRETE_VERBS
from summarizer.grounding.names import possible_names, synonyms
from summarizer.grounding.revisions import CHANGE, is_superseded
from summarizer.grounding.values import Value, stated

# The weights are those of `_matches`: 1.5 is the verb alone, and 2 is any two other words.
_TELLS_WHO = 1.5
_CLOSE_MATCH = 2
_ASSENT_TURNS = 6
_REFUSAL = re.compile(
    r"\W*(?:no\b(?! (?:problem|worries))|not (?:yet|really)|sorry|i (?:can|will) not(?! wait)"
    r"|아니|아뇨|안 ?[돼됨된됩]|못 )",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Claim:
    """One generated sentence."""

    text: str
    prepared: str
    clauses: list[Clause]
    terms: frozenset[str]
    values: frozenset[Value]
    people: list[str]

    @classmethod
    def read(cls, text: str, chat: Evidence) -> Self:
        prepared = chat.prepare(text)
        clauses = chat.clauses(prepared)
        terms = frozenset(term for clause in clauses for term in clause.terms)
        return cls(text, prepared, clauses, terms, frozenset(stated(prepared)), re.findall(MARK, prepared))


def unknown_name(claim: Claim, chat: Evidence) -> bool:
    names = possible_names(claim.prepared)
    # Weekdays and months are capitalised too, and have a check that knows their short forms.
    return chat.cast.mixes_names(claim.text) or any(
        not any(map(chat.has_word, synonyms(name))) and not stated(name) for name in names
    )


def unknown_value(claim: Claim, chat: Evidence) -> bool:
    """두 사람 needs no source when two people speak."""
    speakers = Value(str(len(chat.everyone)), "people") if re.search(r"[두세네] ?사람", claim.text) else None
    return any(value != speakers and not chat.turns_with(value) for value in claim.values)


def superseded(claim: Claim, chat: Evidence) -> bool:
    """A sentence that tells of the change itself may name the old value."""
    return not CHANGE.search(claim.text) and any(
        is_superseded(value, turns[-1], chat.revisions)
        for value in claim.values
        if (turns := chat.turns_with(value))
    )


def misplaced(claim: Claim, chat: Evidence) -> bool:
    """The chat holds the value, but a message that is clearly closer to the sentence gives another."""
    terms = {term for term in claim.terms if not stated(term)} if claim.values else set()

    def closeness(turn: Turn, value: Value) -> int:
        return len(terms & turn.terms) + sum(map(turn.allows, claim.values - {value}))

    for value in claim.values:
        if not (value.kind and (places := chat.turns_with(value))):
            continue
        own = max(closeness(chat.turns[at], value) for at in places)
        # A close message that comes later has the last word, however fully an earlier one put it.
        for turn in chat.turns[places[0] if own >= _CLOSE_MATCH else 0 :]:
            if closeness(turn, value) >= own + _CLOSE_MATCH and any(
                rival.kind == value.kind and not any(map(rival.fits, claim.values))
                for rival in stated(turn.text)
            ):
                return True
    return False


def unsupported(claim: Claim, chat: Evidence) -> bool:
    """Most of it is not in the chat, nothing can be cited, or it eats, buys or visits something new."""
    if not (claim.values or claim.terms & chat.said.keys()):
        return True
    new = {term for term in claim.terms if term not in chat.said and not chat.has_word(term)}
    return 2 * len(new) > len(claim.terms) + len(claim.values) or any(
        noun in new and (verb not in new or verb in CONCRETE_VERBS)
        for clause in claim.clauses
        for noun, verb in clause.targets
    )


def wrong_polarity(claim: Claim, chat: Evidence) -> bool:
    if any(map(_says_no, claim.clauses)):
        return any(clause.negated and not _is_denied(clause, chat) for clause in claim.clauses)
    return any(
        _is_only_denied(clause, chat) or (not clause.reports and _was_turned_down(clause, chat))
        for clause in claim.clauses
    )


def wrong_person(claim: Claim, chat: Evidence) -> bool:
    return any(
        name in clause.objects or _is_somebody_elses(name, clause, chat)
        for clause in claim.clauses
        for name in clause.names
    )


CHECKS: dict[str, Callable[[Claim, Evidence], bool]] = {
    "unknown name": unknown_name,
    "unknown number, date or link": unknown_value,
    "superseded": superseded,
    "misplaced": misplaced,
    "unsupported": unsupported,
    "negation": wrong_polarity,
    "wrong person": wrong_person,
}


def _matches(clause: Clause, chat: Evidence) -> Iterator[tuple[float, Said]]:
    """The chat's clauses that share words with it, weighed by how many. The verb counts a half more."""
    terms = set(clause.terms)
    for said in (said for term in terms for said in chat.said.get(term, ())):
        shared = terms.intersection(said.clause.terms)
        yield len(shared) + 0.5 * (clause.verb in shared), said


def _says_no(clause: Clause) -> bool:
    return clause.negated or clause.reluctant


def _is_denied(clause: Clause, chat: Evidence) -> bool:
    """Somebody says no where the chat speaks of it, or in answer to that."""
    matches = list(_matches(clause, chat))
    if not matches:
        return any(_says_no(other) for turn in chat.turns for other in turn.clauses)
    best = max(weight for weight, _ in matches)
    named = [said for _, said in matches if clause.denied.intersection(said.clause.terms)]
    for said in named or [said for weight, said in matches if weight == best]:
        turns = [chat.turns[said.turn], *(chat.replies(said.turn) if said.clause.asks else ())]
        if any(_says_no(other) for turn in turns for other in turn.clauses):
            return True
    return False


def _is_only_denied(clause: Clause, chat: Evidence) -> bool:
    for term in clause.terms:
        statements = [said for said in chat.said.get(term, ()) if not said.clause.asks]
        # What people say of themselves outweighs what others do with the same word.
        statements = [said for said in statements if said.speaker in clause.names] or statements
        if statements and all(
            term in said.clause.denied
            and (clause.reports or said.actors.issuperset(clause.names))
            and (term == clause.verb or len(set(clause.terms) & set(said.clause.terms)) >= _CLOSE_MATCH)
            for said in statements
        ):
            return True
    return False


def _was_turned_down(clause: Clause, chat: Evidence) -> bool:
    """Its words come from a question, and the answer was no."""
    matches = list(_matches(clause, chat))
    best = max((weight for weight, _ in matches), default=0)
    return best >= _CLOSE_MATCH and all(_is_refused(said, chat) for weight, said in matches if weight == best)


def _is_refused(said: Said, chat: Evidence) -> bool:
    replies = chat.replies(said.turn)
    if not (said.clause.asks and replies and _REFUSAL.match(replies[0].text)):
        return False
    return not _assents(replies[0].speaker, said, chat)


def _is_somebody_elses(name: str, clause: Clause, chat: Evidence) -> bool:
    """The chat's closest words are about another person, and clearly closer than any about this one."""
    theirs = others = 0.0
    for weight, said in _matches(clause, chat):
        if (said.speaker in clause.names if clause.reports else _is_about(name, said)) or (
            len(clause.names) > 1 and _assents(name, said, chat)
        ):
            theirs = max(theirs, weight)
        elif clause.reports or name not in said.actors:
            # One of a group often speaks for all of it, so it takes more to refuse a list of names.
            others = max(others, weight - (len(clause.names) > 1))
    return others >= _TELLS_WHO and others - theirs >= 1


def _is_about(name: str, said: Said) -> bool:
    if said.clause.about in (About.UNSAID, About.THING, About.SOMEBODY):
        return said.speaker == name and name in said.actors
    return name in said.actors


def _assents(name: str, said: Said, chat: Evidence) -> bool:
    following = chat.turns[said.turn : said.turn + _ASSENT_TURNS]
    return any(clause.assents for turn in following if turn.speaker == name for clause in turn.clauses)
