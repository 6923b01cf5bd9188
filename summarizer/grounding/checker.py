"""Chooses the best candidate that the chat supports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizer.digest import Point
from summarizer.grounding import attribution, facts, form, polarity
from summarizer.grounding.claim import Claim
from summarizer.grounding.evidence import Evidence
from summarizer.message import Message
from summarizer.text.normalize import HANGUL
from summarizer.writer import Draft

_CHECKS = {
    "unknown name": facts.unknown_name,
    "unknown number, date or link": facts.unknown_value,
    "superseded": facts.superseded,
    "misplaced": facts.misplaced,
    "borrowed": facts.borrowed_value,
    "unsupported": facts.unsupported,
    "negation": polarity.wrong_polarity,
    "wrong person": attribution.wrong_person,
    "unproven person": attribution.unproven_person,
    "unproven owner": attribution.unproven_owner,
    "only asked": polarity.only_asked,
    "never agreed": polarity.never_agreed,
    "spliced": facts.spliced,
}
_MOST_SOURCES = 3
_LATER_MESSAGES = 300
_LONGEST_CANDIDATE = 4000
_SAME_WORDS = 0.8
_REFUTED = ("wrong person", "negation", "only asked", "never agreed")
_NEEDS_A_PERSON = re.compile(r"(?:He|She|His|Her)\b|그는|그녀")
_SOMEBODY_ELSE = re.compile(r"\bhim\b")
_LEANS_BACK = re.compile(
    r"(?:It|This|That|But|However|So|Therefore|Then)\b|그러나|하지만|그래서|그러자|이에 "
)
# Copied from a message, where it meant the one before.
_POINTS_OUTSIDE = re.compile(r"\b(?:that|this)\.$")
_THEY_DO_IT = re.compile(r"They\b.*\b(?:it|them)\b")
_ONLY_TALK = re.compile(r"\bare (?:discussing|talking about)\b")


@dataclass(frozen=True, slots=True)
class Verdict:
    claim: Claim
    fault: str | None


def ground(draft: Draft, topic: Sequence[Message], language: str, in_crowd: bool = False) -> list[Point]:
    """The best candidate that holds, as sentences that each cite messages; empty when none holds.

    When no candidate holds as a whole, one of which at least half holds gives those sentences.
    `in_crowd` says that the topic was cut out of a chat of many people.
    """
    chat = Evidence(draft.messages, _after(draft.messages, topic), in_crowd)
    refuted: list[Claim] = []
    whole: list[list[Claim]] = []
    partial: list[list[Claim]] = []
    for candidate in draft.candidates:
        if language == "ko" and not HANGUL.search(candidate):
            continue
        verdicts = judge(candidate, chat, refuted)
        refuted += [verdict.claim for verdict in verdicts if verdict.fault in _REFUTED]
        if not (held := [verdict.claim for verdict in verdicts if not verdict.fault]):
            continue
        if all(verdict.fault in (None, "repeat", "vague") for verdict in verdicts):
            whole.append(held)
        # Without its opening, what is left of a crowd's summary tends to be an aside or a joke.
        elif 2 * len(held) >= len(verdicts) and not (chat.is_crowd and verdicts[0].fault):
            partial.append(held)
    return [Point(claim.text, _cite(claim, chat)) for claim in _best(whole or partial, chat)]


def judge(candidate: str, chat: Evidence, refuted: Sequence[Claim] = ()) -> list[Verdict]:
    """Each sentence, with its first fault. `refuted` is what the chat contradicted in better candidates."""
    verdicts: list[Verdict] = []
    for sentence in form.sentences(candidate[:_LONGEST_CANDIDATE]):
        claim = Claim.read(sentence, chat)
        fault = (
            form.flaw(sentence, chat.cast.marked(sentence))
            or next((name for name, fails in _CHECKS.items() if fails(claim, chat)), None)
            or _fault_in_context(claim, chat, verdicts, refuted)
        )
        verdicts.append(Verdict(claim, fault))
    # A model that copies the chat goes on copying, though only the first sentence of a turn shows a name.
    if any(verdict.fault == "transcript" for verdict in verdicts):
        first = [verdict.fault for verdict in verdicts].index("transcript")
        verdicts[first:] = [replace(verdict, fault="transcript") for verdict in verdicts[first:]]
    return [
        replace(verdict, fault="two versions")
        if not verdict.fault and any(_differ_in_a_figure(verdict.claim, other.claim) for other in verdicts)
        else verdict
        for verdict in verdicts
    ]


def _best(candidates: list[list[Claim]], chat: Evidence) -> list[Claim]:
    """The one that tells the most. In a crowd, where more words are mostly more errors, the model's first."""

    def told(claims: list[Claim]) -> int:
        return len({term for claim in claims for term in claim.terms if term in chat.said})

    return max(candidates[:1] if chat.is_crowd else candidates, key=told, default=[])


def _after(piece: Sequence[Message], topic: Sequence[Message]) -> Sequence[Message]:
    """The messages that the model did not see, and that may overturn what it wrote."""
    if len(piece) >= len(topic) or not piece:
        return ()
    last = piece[-1].id
    end = next((at for at, message in enumerate(topic, 1) if message.id == last), len(topic))
    return topic[end : end + _LATER_MESSAGES]


def _fault_in_context(
    claim: Claim, chat: Evidence, earlier: list[Verdict], refuted: Sequence[Claim]
) -> str | None:
    after_a_gap = bool(earlier and earlier[-1].fault)
    if _NEEDS_A_PERSON.match(claim.text) and (after_a_gap or not earlier):
        return "dangling"
    if after_a_gap and all(verdict.fault for verdict in earlier) and _SOMEBODY_ELSE.search(claim.text):
        return "dangling"
    if _LEANS_BACK.match(claim.text) and after_a_gap:
        return "dangling"
    if chat.is_crowd and (
        _POINTS_OUTSIDE.search(claim.text) or (_THEY_DO_IT.match(claim.text) and (after_a_gap or not earlier))
    ):
        return "dangling"
    if chat.is_crowd and _ONLY_TALK.search(claim.text):
        return "vague"
    if any(_rewords(claim, verdict.claim) for verdict in earlier if not verdict.fault):
        return "repeat"
    # Beams differ by a word or two, and one of them would otherwise slip past the check that caught the rest.
    if any(
        _rewords(claim, wrong) and _rewords(wrong, claim) and _same_stance(claim, wrong) for wrong in refuted
    ):
        return "refuted"
    return None


def _rewords(claim: Claim, other: Claim) -> bool:
    return claim.values <= other.values and len(claim.terms & other.terms) >= _SAME_WORDS * len(claim.terms)


def _same_stance(claim: Claim, other: Claim) -> bool:
    def stance(one: Claim) -> tuple[list[str], bool]:
        return one.people, any(clause.negated for clause in one.clauses)

    return stance(claim) == stance(other)


def _differ_in_a_figure(claim: Claim, other: Claim) -> bool:
    """As "Ann is on 8.19. Ann is on 8.10." do, when Ann corrected herself."""
    return (
        claim.values != other.values
        and len({re.sub(r"\d+", "", one.prepared) for one in (claim, other)}) == 1
    )


def _cite(claim: Claim, chat: Evidence) -> tuple[str, ...]:
    """The few messages that cover the most of it, the one that covers the most first. Values count twice."""
    wanted = [{said.turn for said in chat.said[term]} for term in sorted(claim.terms) if term in chat.said]
    wanted += 2 * [turns for value in sorted(claim.values) if (turns := set(chat.turns_with(value)))]

    def cover(at: int) -> tuple[float, bool]:
        return sum(len(turns) ** -0.5 for turns in wanted if at in turns), chat.turns[
            at
        ].speaker in claim.people

    cited: list[int] = []
    while wanted and len(cited) < _MOST_SOURCES:
        cited.append(max(sorted(set().union(*wanted)), key=cover))
        wanted = [turns for turns in wanted if cited[-1] not in turns]
    return tuple(dict.fromkeys(chat.turns[at].id for at in cited))
