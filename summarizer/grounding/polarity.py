"""Whether a sentence says yes where the chat says no, or the reverse."""

import re
from collections import Counter
from collections.abc import Callable

from summarizer.grounding.claim import Claim
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.evidence import CLOSE_MATCH, VERB_MATCH, Evidence, Said
from summarizer.text.normalize import HANGUL

_REFUSAL = re.compile(
    r"\W*(?:no\b(?! (?:problem|worries))|not (?:yet|really)|absolutely not|sorry|i (?:can|will) not(?! wait)"
    r"|\w+ would rather|아니|아뇨|안 ?[돼됨된됩]|못 )",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(r"\b(?:want|need|look|try|would|if|whether|how)|[는은인할을]지|싶|고민")


def wrong_polarity(claim: Claim, chat: Evidence) -> bool:
    if any(clause.says_no for clause in claim.clauses):
        return any(clause.negated and not _is_denied(clause, chat) for clause in claim.clauses)
    return any(
        _is_only_denied(clause, chat) or _comes_from(clause, chat, CLOSE_MATCH, _is_refused)
        for clause in claim.clauses
    )


def only_asked(claim: Claim, chat: Evidence) -> bool:
    """In a crowd, many a suggestion gets no answer, and the model takes it for a plan."""
    if not chat.is_crowd or _UNDECIDED.search(claim.text):
        return False
    return any(
        not clause.says_no and _comes_from(clause, chat, VERB_MATCH, _is_left_open)
        for clause in claim.clauses
    )


def never_agreed(claim: Claim, chat: Evidence) -> bool:
    """In a group, the model joins a suggestion that got no yes to something that somebody did promise."""
    if not chat.is_group or _UNDECIDED.search(claim.text):
        return False
    for clause in (clause for clause in claim.clauses if not (clause.says_no or clause.reports)):
        sole_sources = [said[0] for term in set(clause.terms) if len(said := chat.said.get(term, [])) == 1]
        failed = [said for said in sole_sources if said.clause.asks and _has_failed(said, chat)]
        if max(Counter(said.turn for said in failed).values(), default=0) >= CLOSE_MATCH:
            return True
        if chat.is_crowd and any(_has_surely_failed(said, chat) for said in failed):
            return True
    return False


def _is_denied(clause: Clause, chat: Evidence) -> bool:
    """Somebody says no where the chat speaks of it, or in answer to that."""
    if not (matches := chat.matches(clause)):
        return any(turn.says_no for turn in chat.turns)
    named = [said for _, said in matches if clause.denied.intersection(said.clause.terms)]
    return any(
        chat.turns[said.turn].says_no
        or (said.clause.asks and any(reply.says_no for reply in chat.replies(said.turn)))
        for said in named or chat.closest(clause)
    )


def _is_only_denied(clause: Clause, chat: Evidence) -> bool:
    for term in clause.terms:
        statements = [said for said in chat.said.get(term, ()) if not said.clause.asks]
        # What people say of themselves outweighs what others do with the same word.
        statements = [said for said in statements if said.speaker in clause.names] or statements
        if statements and all(
            term in said.clause.denied
            and (clause.reports or said.actors.issuperset(clause.names))
            and (term == clause.verb or len(set(clause.terms) & set(said.clause.terms)) >= CLOSE_MATCH)
            for said in statements
        ):
            return True
    return False


def _comes_from(
    clause: Clause, chat: Evidence, least: float, failed: Callable[[Said, Evidence], bool]
) -> bool:
    """It states as a fact what the chat has only as a question that failed."""
    closest = chat.closest(clause, least)
    return (
        bool(closest)
        and not clause.reports
        and all(said.clause.asks and failed(said, chat) for said in closest)
    )


def _has_failed(question: Said, chat: Evidence) -> bool:
    return _is_refused(question, chat) or _is_left_open(question, chat)


def _has_surely_failed(question: Said, chat: Evidence) -> bool:
    """A Korean answer often has neither a yes nor any word of its question."""
    is_korean = HANGUL.search(chat.turns[question.turn].text)
    return not is_korean or _is_refused(question, chat) or not chat.replies(question.turn)


def _is_refused(question: Said, chat: Evidence) -> bool:
    replies = chat.replies(question.turn)
    return bool(replies and _REFUSAL.match(replies[0].text)) and not chat.assents(
        replies[0].speaker, question
    )


def _is_left_open(question: Said, chat: Evidence) -> bool:
    if question.clause.inquires and not chat.is_crowd and chat.replies(question.turn):
        return False
    for turn in (turn for turn in chat.following(question) if turn.speaker != question.speaker):
        if any(clause.assents or clause.echoes for clause in turn.clauses):
            return False
        if turn.says_no:
            break
        if turn.terms.intersection(question.clause.terms):
            return False
    # "How do I install it?" does tell what its speaker is doing.
    return question.clause.about is not About.SPEAKER or "could" in chat.turns[question.turn].text
