"""Whether a sentence gives a deed or a remark to the right person."""

import re

from summarizer.grounding.cast import MARK
from summarizer.grounding.claim import Claim
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.english import OWN_DOING
from summarizer.grounding.evidence import VERB_MATCH, Evidence, Said
from summarizer.text.normalize import HANGUL
from summarizer.text.words import words

_OWNED = re.compile(rf"({MARK})'s? (?!\w+ing\b)(\w+(?: \w+)?)")


def wrong_person(claim: Claim, chat: Evidence) -> bool:
    return any(
        name in clause.objects or _is_somebody_elses(name, clause, chat)
        for clause in claim.clauses
        for name in clause.names
    )


def unproven_person(claim: Claim, chat: Evidence) -> bool:
    """Among three or more, models call the roll or pick any name, so each name needs a reason."""
    if not chat.is_group:
        return False
    for clause in claim.clauses:
        if not (closest := chat.closest(clause)):
            continue
        # "I'll borrow it" settles who, though another message names the thing.
        closest += [said for said in chat.said.get(clause.verb, ()) if said.clause.about is About.SPEAKER]
        if not all(any(_vouches(said, name, clause, chat) for said in closest) for name in clause.names):
            return True
        if not clause.reports and not all(_is_involved(name, clause, chat) for name in clause.objects):
            return True
    return False


def unproven_owner(claim: Claim, chat: Evidence) -> bool:
    """In a crowd, "Ann's router" needs a word about the router from Ann, or one that names her."""
    return chat.is_crowd and any(
        (sources := [said for word in words(thing) for said in chat.said.get(word.stem, ())])
        and not any(_is_involved_in(name, said, chat) for said in sources)
        for name, thing in _OWNED.findall(claim.prepared)
    )


def _is_involved(name: str, clause: Clause, chat: Evidence) -> bool:
    return any(
        _is_involved_in(name, said, chat) or chat.assents(name, said) for _, said in chat.matches(clause)
    )


def _is_involved_in(name: str, said: Said, chat: Evidence) -> bool:
    return (
        name == said.speaker
        or name in chat.turns[said.turn].text
        or (said.clause.about is About.LISTENER and name in said.actors)
    )


def _is_somebody_elses(name: str, clause: Clause, chat: Evidence) -> bool:
    """The chat's closest words are about another person, and clearly closer than any about this one."""
    jointly = len(clause.names) > 1
    theirs = others = 0.0
    for weight, said in chat.matches(clause):
        own = said.speaker in clause.names if clause.reports else _is_about(name, said)
        if own or (jointly and chat.assents(name, said)):
            theirs = max(theirs, weight)
        elif clause.reports or name not in said.actors:
            # One of a group often speaks for all of it, so it takes more to refuse a list of names.
            others = max(others, weight - jointly)
    return others >= VERB_MATCH and others - theirs >= 1


def _is_about(name: str, said: Said) -> bool:
    if said.clause.about in (About.UNSAID, About.THING, About.SOMEBODY):
        return said.speaker == name and name in said.actors
    return name in said.actors


def _vouches(said: Said, name: str, clause: Clause, chat: Evidence) -> bool:
    if clause.reports:
        return said.speaker in clause.names
    about, text = said.clause.about, chat.turns[said.turn].text
    # What follows "Ann:" is advice for Ann, and no deed of the one who gives it.
    advises = name == said.speaker and bool(re.match(MARK, text))
    if advises and said.clause.reports:
        return False
    if about in (About.SPEAKER, About.NAMED, About.GROUP):
        return name in said.actors
    if about is About.LISTENER:
        return name in said.actors or (name == said.speaker and len(clause.names) > 1)
    if name == said.speaker:
        return about is not About.SOMEBODY and not advises and _may_be_own(said, clause, chat)
    return name in text or chat.assents(name, said)


def _may_be_own(said: Said, clause: Clause, chat: Evidence) -> bool:
    """Korean drops any subject, but in English "been climbing all week" may as well be about the damp."""
    text = chat.turns[said.turn].text
    return not chat.is_crowd or bool(HANGUL.search(text) or OWN_DOING.search(text))
