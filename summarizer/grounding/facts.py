"""Whether a sentence's names, values and words are the chat's."""

import re
from itertools import chain

from summarizer.grounding.claim import Claim
from summarizer.grounding.english import LATIN_WORD
from summarizer.grounding.evidence import CLOSE_MATCH, Evidence, Turn
from summarizer.grounding.korean import CONCRETE_VERBS
from summarizer.grounding.names import possible_names, synonyms
from summarizer.grounding.revisions import CHANGE, is_superseded
from summarizer.grounding.values import Value, stated
from summarizer.text.normalize import HANGUL

_NEAR = 2
_WORDS_OF_A_NAME = 2
"""As "card reader" is what "it" stands for."""
_PRONOUN = re.compile(r"\b(?:it|them|they|s?he|her|him|that|this|those|one|both)\b", re.IGNORECASE)


def unknown_name(claim: Claim, chat: Evidence) -> bool:
    # A model garbles a long handle, and leaves it without the capital that marks a name.
    garbled = filter(chat.cast.resembles_a_name, LATIN_WORD.findall(claim.prepared.lower()))
    names = chain(possible_names(claim.prepared), garbled)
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
        for turn in chat.turns[places[0] if own else 0 :]:
            if closeness(turn, value) >= own + CLOSE_MATCH and any(
                rival.kind == value.kind and not any(map(rival.fits, claim.values))
                for rival in stated(turn.text)
            ):
                return True
    return False


def borrowed_value(claim: Claim, chat: Evidence) -> bool:
    """In a crowd, a day or a figure must have been said of this, not of another subject that crossed it."""
    if not _must_be_one_remark(claim, chat):
        return False
    terms = {term for term in claim.terms if not stated(term)}
    about_it = {said.turn for term in terms for said in chat.said.get(term, ())}
    return bool(about_it) and any(
        all(abs(at - other) > _NEAR for at in chat.turns_with(value) for other in about_it)
        for value in claim.values
    )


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


def spliced(claim: Claim, chat: Evidence) -> bool:
    """A crowd's subjects interleave, and a clause whose words no one remark holds joins two of them."""
    if not _must_be_one_remark(claim, chat):
        return False
    return any(
        len(known) > 1 and not any(_is_one_remark(known, at, chat) for at in range(len(chat.turns)))
        for known in (chat.said.keys() & clause.terms for clause in claim.clauses)
    )


def _must_be_one_remark(claim: Claim, chat: Evidence) -> bool:
    """Korean is exempt: its clauses here are whole sentences, and its chats spread one over many messages."""
    return chat.is_crowd and not HANGUL.search(claim.text)


def _is_one_remark(terms: set[str], at: int, chat: Evidence) -> bool:
    """A message, with what its speaker said beside it, what it says yes to, and what its pronoun means."""
    turn, before = chat.turns[at], chat.turns[max(at - _NEAR, 0) : at]
    if terms.isdisjoint(turn.terms):
        return False
    agrees = any(clause.assents for clause in turn.clauses)
    beside = [
        other for other in chat.turns[max(at - _NEAR, 0) : at + _NEAR + 1] if other.speaker == turn.speaker
    ]
    rest = terms.difference(*(other.terms for other in beside + (before if agrees else [])))
    if _PRONOUN.search(turn.text):
        return len(rest) <= _WORDS_OF_A_NAME and any(rest <= other.terms for other in chat.turns[: at + 1])
    own = (other for other in chat.turns[:at] if other.speaker == turn.speaker)
    return not rest or (len(rest) == 1 and len(terms) > 2 and any(rest <= other.terms for other in own))
