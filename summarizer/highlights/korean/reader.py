"""Splits a Korean sentence into clauses and reads each for its acts."""

import re

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.korean import choices, cues
from summarizer.highlights.korean.grammar import FIRST_PERSON, QUESTION_WORD, SS, B, looks_back
from summarizer.highlights.korean.promises import promises
from summarizer.text.memo import remembered

_SPACE_AFTER_AN_ENDING = re.compile(
    f" (?:(?<=[가-힣](?<![필중주소개수강동민])요 )|(?<=니[다당] )|(?<=[가-힣][죠됨둠] )(?<!모둠 )"
    f"|(?<=[{B}]시다 )"
    rf"|(?<=[{SS}없]음 )|(?<=[어아져겨고][감옴] )|(?<=\? ))(?=\S*[가-힣\d])(?![제내]가$)"
)
_TAIL = re.compile(r"\W(?<=\w\W)\W*$")
_REASON = re.compile("^.*(?:[어아해라여돼워]서|니까|[는은인한]데) ")
_REMARK = re.compile("(?:[는은던인]데|[가-힣]네|겠다|구나|더라)요?$")
_BINDING = {Act.COMMIT, Act.SETTLE, Act.PROPOSE}


@remembered
def korean_acts(sentence: str) -> frozenset[Act]:
    """Chat runs sentences together without stops, so each is found by its ending and read alone."""
    acts: set[Act] = set()
    for position, clause in enumerate(_SPACE_AFTER_AN_ENDING.split(sentence.replace("겟", "겠"))):
        acts |= _clause_acts(clause) - (CONSENT if position > 1 else set())
    if sentence.endswith("는데"):
        # It trails off, and so leaves the matter open.
        acts -= {Act.ANNOUNCE, Act.RULE}
    return frozenset(acts - _BINDING if Act.JEST in acts else acts)


def _clause_acts(clause: str) -> set[Act]:
    text = _TAIL.sub("", clause)
    acts = {act for act, cue in cues.CUES.items() if cue.search(clause)}
    if choices.SUGGESTION.search(text):
        acts.add(Act.PROPOSE)
    elif cues.OBJECTION.search(text) and not cues.NO_OBJECTION.search(text):
        acts.add(Act.OBJECT)
    negated = Act.PROPOSE not in acts and cues.NEGATION.search(text)
    hearsay = bool(cues.HEARSAY.search(text))
    if negated or hearsay or cues.TROUBLE.search(text):
        acts.add(Act.TROUBLE)
    is_open = QUESTION_WORD.search(text)
    if not is_open and cues.REQUEST.search(text) and not cues.COURTESY.search(text):
        acts.add(Act.REQUEST)
    if "?" in clause or cues.QUESTION_ENDING.search(text) or (is_open and cues.OPEN_ENDING.search(text)):
        if not is_open and Act.SEEK not in acts and choices.SHALL_WE.search(text):
            acts.add(Act.PROPOSE)
        return acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {Act.MUSE if cues.RHETORICAL.search(text) else Act.ASK}
    hedged = cues.HEDGE.search(text)
    if Act.OBJECT not in acts and not negated and not hedged:
        acts |= {act for act, cue in cues.APPROVALS.items() if cue.search(clause.rstrip(".!~^ "))}
    # A "not" or a "maybe" in the reason does not weaken what follows from it.
    main = _REASON.sub("", text) if hedged or negated else text
    if hedged and cues.HEDGE.search(main):
        return acts
    return acts | _stance(text, negated=bool(negated and cues.NEGATION.search(main)), hearsay=hearsay)


def _stance(text: str, *, negated: bool, hearsay: bool) -> set[Act]:
    """What a statement binds its speaker or the group to."""
    acts = set()
    if choices.urges(text):
        acts = {Act.PROPOSE, Act.SETTLE} if choices.CHOOSES.search(text) else {Act.PROPOSE}
    elif hearsay:
        return acts
    if choices.settles(text, negated=negated):
        acts.add(Act.SETTLE)
    if choices.RULING.search(text) and not choices.OWN_PART.search(text):
        acts.add(Act.RULE)
    if negated:
        return acts
    # In 강릉으로 할게 the promise is only the choice.
    if promises(text) and (Act.SETTLE not in acts or FIRST_PERSON.search(text)):
        acts.add(Act.COMMIT)
    elif not looks_back(text) and not _REMARK.search(text):
        acts |= {Act.ANNOUNCE, Act.SETTLE} if choices.lays_down(text) else {Act.ANNOUNCE}
    return acts
