"""Reads an English sentence for its acts."""

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import DEADLINE
from summarizer.highlights.english import cues
from summarizer.highlights.english.promises import promises
from summarizer.text.memo import remembered


@remembered
def english_acts(sentence: str) -> frozenset[Act]:
    text = cues.spaced(sentence)
    acts = frozenset(act for act, cue in cues.CUES.items() if cue.search(text))
    if "?" in text or cues.UNMARKED_QUESTION.search(text):
        return acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {Act.MUSE if cues.RHETORICAL.search(text) else Act.ASK}
    if Act.OBJECT not in acts:
        acts |= {act for act, cue in cues.APPROVALS.items() if cue.search(text)}
    if Act.JEST in acts or cues.HEDGE.search(text):
        return acts
    return acts | _stance(text, troubled=Act.TROUBLE in acts)


def _stance(text: str, *, troubled: bool) -> set[Act]:
    """What a statement binds its speaker or the group to."""
    acts = {Act.COMMIT} if promises(text[1:]) else set()
    if not acts and cues.RULING.search(text):
        acts.add(Act.RULE)
    if cues.NEGATION.search(text):
        return acts
    arranged = (
        Act.COMMIT not in acts
        and not troubled
        and cues.SETTLED_IF_DATED.search(text)
        and DEADLINE.search(text)
    )
    if Act.COMMIT not in acts and not cues.REPORT.search(text):
        acts.add(Act.ANNOUNCE)
    if arranged or cues.SETTLED.search(text):
        acts.add(Act.SETTLE)
    return acts
