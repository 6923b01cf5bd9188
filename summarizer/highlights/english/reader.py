"""Reads an English sentence for its acts."""

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import DEADLINE
from summarizer.highlights.english import cues
from summarizer.highlights.english.promises import promises
from summarizer.highlights.patterns import Cue
from summarizer.text.memo import remembered


@remembered
def english_acts(sentence: str) -> frozenset[Act]:
    text = cues.spaced(sentence)
    found = cues.LEXICON.find(text)
    acts = {act for act, cue in cues.CUES.items() if cue in found}
    if "?" in text or cues.UNMARKED_QUESTION in found:
        if Act.PROPOSE not in acts and cues.QUESTION_WORD.search(text):
            acts.add(Act.INQUIRE)
        asks = Act.MUSE if cues.RHETORICAL.search(text) else Act.ASK
        return frozenset(acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {asks})
    if Act.OBJECT not in acts:
        acts |= {act for act, cue in cues.APPROVALS.items() if cue in found}
    if Act.JEST not in acts and cues.HEDGE not in found:
        acts |= _stance(text, found, troubled=Act.TROUBLE in acts)
    return frozenset(acts)


def _stance(text: str, found: set[Cue], *, troubled: bool) -> set[Act]:
    """What a statement binds its speaker or the group to."""
    commits = promises(text, found)
    acts = {Act.COMMIT} if commits else {Act.RULE} if cues.RULING in found else set()
    if cues.NEGATION in found:
        return acts
    if not commits and cues.REPORT not in found:
        acts.add(Act.ANNOUNCE)
    arranged = cues.SETTLED_IF_DATED in found and not commits and not troubled and DEADLINE.search(text)
    if arranged or cues.SETTLED in found:
        acts.add(Act.SETTLE)
    return acts
