"""How English takes on a task."""

import re

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import DEADLINE
from summarizer.highlights.english.cues import CUES, LEAD, cue
from summarizer.highlights.patterns import Cue, any_of, one_of

_CLAUSE = rf"(?:^\W*{LEAD}|[,;:–—-] |\b(?:so|and|but|then) )"
_ADVERB = "(?:just|also|then|quickly|definitely|happily|still|go(?: and)?|try (?:to|and)|make sure to) "
_MAY_PROMISE = cue("<will, ill, shall, going to, i can, let me, happy to> ")
_PROMISE = re.compile(
    r"(?:(?P<firm>\bi will|\bi shall|(?<!am )(?<!is )(?<!feel )(?<!so )(?<!was )\bill)"
    rf"|{_CLAUSE}(?:i am going to|i can|let me|will|going to|happy to))"
    rf" (?:{_ADVERB}){{0,2}}(?=(?P<phrase>(?P<verb>[a-z]+)\b.{{0,24}}))"
)
_UNDER_WAY = re.compile(rf"{_CLAUSE}(?:i am )?(?!doing|looking|running|taking)(?P<stem>[a-z]{{2,}})ing\b")
_CLAIM = cue(
    """<(?:is|are) on me, (?:is|are) mine, (?:is|are) my (?:job|problem), dibs on, put me down for,
        i (?:have )?got (?:it|this|that) covered, you will have it>""",
    r" i am <on, handling, taking, bringing, in charge of> (?:it|the|that)\b",
    r"<leave> [\w ]{1,30} (?:to|with) me\b",
)
# "I can" and "going to" state facts and journeys too, so they promise only with one of these.
_ERRAND = any_of(
    one_of("""add arrange ask book bring buy call cancel chase check clean collect contact cook cover create
        deploy do draft drive drop email file fill find finish fix follow forward grab handle host invite lend
        look mail make merge message order organi[sz]e pack pay pick ping post prepare print pull push put
        reach rerun reserve return review ring run schedule send set share ship sign sort submit take test
        text update upload warn write""")
)
_NO_TASK = any_of(
    one_of("""be see miss wait think know need come go join pass sleep eat stay keep live say admit bet guess
        assume believe imagine understand hear feel remember relate agree love like try leave head catch meet
        talk watch survive manage pray hope
        never not no probably only barely hardly always you we i it he she they there that this the an? my to
        and for with in at""")
)
# Verbs that say little on their own, and what keeps them from being a task.
_LIGHT = any_of(one_of("do get make take have tell let confirm give check figure"))
_IDLE = any_of(
    r"\w+\W*$",
    r"(?:do|get|make|take|have) (?:not|to\b|back|going|ready|there|home|fun|up for|my best|your word)",
    r"(?:get|have|take) (?:a (?:nap|shower|break|beer|drink|risk)|some (?:sleep|rest))",
    r"(?:get|have|take) (?:that as|it easy|it\W*$)",
    r"(?:tell|let|confirm) (?:you|me|myself)\b",
    r"give \w+ (?:a|another) (?:go|try|shot)|(?:check|figure) (?:it|that|something) out",
)


def promises(text: str, found: set[Cue]) -> bool:
    # "Thanks, I'll look into it" takes advice, and nobody waits for the result.
    if text.startswith((" thank", " ok thank")) and not DEADLINE.search(text):
        return False
    return (
        _CLAIM in found
        or (_MAY_PROMISE in found and any(map(_is_task, _PROMISE.finditer(text))))
        or ("ing" in text and CUES[Act.OBJECT] not in found and _is_under_way(text))
    )


def _is_under_way(text: str) -> bool:
    """As in "sending it tonight"."""
    found = _UNDER_WAY.search(text)
    verbs = (found["stem"], f"{found['stem']}e", found["stem"][:-1]) if found else ()
    return any(map(_ERRAND.fullmatch, verbs)) and bool(DEADLINE.search(text) or text.endswith(" now"))


def _is_task(promise: re.Match[str]) -> bool:
    verb = promise["verb"]
    if _NO_TASK.fullmatch(verb) or (_LIGHT.fullmatch(verb) and _IDLE.match(promise["phrase"])):
        return False
    return bool(promise["firm"] or _ERRAND.fullmatch(verb))
