"""Splits a Korean sentence into clauses and reads each for its acts."""

import re

from summarizer.highlights.acts import CONSENT, Act
from summarizer.highlights.korean import choices, cues
from summarizer.highlights.korean.grammar import FIRST_PERSON, LEXICON, QUESTION_WORD, SS, B, H, looks_back
from summarizer.highlights.korean.promises import promises
from summarizer.highlights.patterns import Cue
from summarizer.text.memo import remembered

_SPACE_AFTER_AN_ENDING = re.compile(
    f" (?:(?<={H}(?<![필중주소개수강동민])요 )|(?<=니[다당] )|(?<={H}[죠됨둠] )(?<!모둠 )"
    f"|(?<=[{B}]시다 )"
    rf"|(?<=[{SS}없]음 )|(?<=[어아져겨고][감옴] )|(?<=\? ))(?=\S*\w)(?![제내]가$)"
)
_TAIL = re.compile(r"\W(?<=\w\W)\W*$")
_REASON = re.compile("^.*(?:[어아해라여돼워]서|니까|[는은인한]데) ")
_REMARK = re.compile(f"(?:[는은던인]데|{H}네|겠다|구나|더라)요?$")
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
    found = LEXICON.find(clause)
    acts = {act for act, cue in cues.CUES.items() if cue in found}
    if choices.SUGGESTION in found:
        acts.add(Act.PROPOSE)
    elif cues.OBJECTION in found and not cues.NO_OBJECTION.search(clause):
        acts.add(Act.OBJECT)
    negated = cues.NEGATION in found and choices.SUGGESTION not in found
    if negated or cues.HEARSAY in found or cues.TROUBLE in found:
        acts.add(Act.TROUBLE)
    is_open = QUESTION_WORD in found
    if not is_open and cues.REQUEST in found and not cues.COURTESY.search(clause):
        acts.add(Act.REQUEST)
    if "?" in clause or cues.QUESTION_ENDING in found or (is_open and cues.OPEN_ENDING.search(clause)):
        if not is_open and choices.SHALL_WE.search(clause) and Act.SEEK not in acts:
            acts.add(Act.PROPOSE)
        if is_open and Act.PROPOSE not in acts:
            acts.add(Act.INQUIRE)
        return acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {
            Act.MUSE if cues.RHETORICAL.search(clause) else Act.ASK
        }
    hedged = cues.HEDGE in found
    if not negated and not hedged and Act.OBJECT not in acts:
        acts |= {act for act, cue in cues.APPROVALS.items() if cue in found}
    # A "not" or a "maybe" in the reason does not weaken what follows from it.
    main = _REASON.sub("", clause) if hedged or negated else clause
    if hedged and cues.HEDGE.search(main):
        return acts
    return acts | _stance(_TAIL.sub("", clause), found, negated=negated and bool(cues.NEGATION.search(main)))


def _stance(text: str, found: set[Cue], *, negated: bool) -> set[Act]:
    """What a statement binds its speaker or the group to."""
    acts = set()
    if choices.urges(text, found):
        acts = {Act.PROPOSE, Act.SETTLE} if choices.CHOOSES.search(text) else {Act.PROPOSE}
    elif cues.HEARSAY in found:
        return acts
    if choices.settles(text, found, negated=negated):
        acts.add(Act.SETTLE)
    if choices.RULING in found and not choices.OWN_PART.search(text):
        acts.add(Act.RULE)
    if negated:
        return acts
    # In 강릉으로 할게 the promise is only the choice.
    if promises(text, found) and (Act.SETTLE not in acts or FIRST_PERSON in found):
        acts.add(Act.COMMIT)
    elif not looks_back(text, found) and not _REMARK.search(text, len(text) - 3):
        acts |= {Act.ANNOUNCE, Act.SETTLE} if choices.lays_down(text, found) else {Act.ANNOUNCE}
    return acts
