"""Whether a sentence's names, values and words are the chat's."""

import re

from summarizer.grounding.claim import Claim
from summarizer.grounding.evidence import CLOSE_MATCH, Evidence, Turn
from summarizer.grounding.korean import CONCRETE_VERBS
from summarizer.grounding.names import possible_names, synonyms
from summarizer.grounding.revisions import CHANGE, is_superseded
from summarizer.grounding.values import Value, stated
from summarizer.text.normalize import HANGUL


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
        for turn in chat.turns[places[0] if own else 0 :]:
            if closeness(turn, value) >= own + CLOSE_MATCH and any(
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


def spliced(claim: Claim, chat: Evidence) -> bool:
    """A crowd's subjects interleave, and a clause that no message half holds joins two of them.

    Korean is exempt: its clauses here are whole sentences, and its chats spread one over many messages.
    """
    if not chat.is_crowd or HANGUL.search(claim.text):
        return False
    return any(
        len(known) >= 3 and all(2 * len(known & turn.terms) <= len(known) for turn in chat.turns)
        for known in (chat.said.keys() & clause.terms for clause in claim.clauses)
    )
