"""How English chat asks, proposes, consents, objects and brings bad news.

The cues are searched for in what `spaced` returns.
"""

import re

from summarizer.highlights.acts import Act
from summarizer.highlights.patterns import any_of, one_of

_GLUED = re.compile(r"[^\w '-](?=[a-z])")


def spaced(sentence: str) -> str:
    """In lower case, with a space before every word."""
    return " " + _GLUED.sub(lambda mark: f"{mark[0]} ", sentence.lower())


def phrases(text: str) -> str:
    """A group of the comma-separated phrases, as whole words."""
    alternatives = "|".join(" ".join(phrase.split()) for phrase in text.split(","))
    return rf"\b(?:{alternatives})\b"


def _cue(*patterns: str) -> re.Pattern[str]:
    """Each pattern starts after a space. `re` leaps to a leading literal, which halves its time."""
    body = re.sub(r"(?<!\[)\^", "(?<=^.)", "|".join(patterns))
    return re.compile(f" (?:{body})")


_FILLER = one_of(
    "oh ah ok k so and but also well hey hi um uh hm+ cool great right alright fine yes sure then wait"
)
LEAD = rf"^\W*(?:(?:{_FILLER}|actually)\W+){{0,3}}"
_AUXILIARY = one_of("do does did is are was were can could will would should has have")
_NEW_PLAN = f"new {one_of('date time target slot plan venue deadline')}"

UNMARKED_QUESTION = _cue(
    rf"{LEAD}(?:(?:what|where|when|which|how|why)(?: \w+)? {_AUXILIARY}|who (?:{_AUXILIARY}|\w+s))\b",
    rf"{LEAD}(?:does|did|is|are|can|could|should|has) (?:we|you|i|it|there|any\w+|some\w+)\b",
    rf"{LEAD}(?:do (?:we|you|i|they)|any(?:one|body) (?:know|have|got|seen))\b",
)
RHETORICAL = any_of(
    phrases("""why (?:do|am|did|would) i, why me, who (?:cares|kn[eo]ws?|even|would), kidding, seriously, wtf,
        the (?:hell|heck|fuck), how (?:are|have) (?:you|things), how is it going, what is up, guess what,
        you know, can you believe, life"""),
    r", (?:right|huh|eh|no|ok)\W*$|^\W*(?:is|are|was|do|did) not\b|\?!|!\?",
)
HEDGE = _cue(phrases("maybe, might, probably, perhaps, possibly, not sure, i wish, hopefully, one day, if i"))
NEGATION = _cue(phrases("not, never, no longer"))
# In the past or with a subject, a sentence reports how things are, and a yes to it decides nothing.
REPORT = _cue(
    phrases(r"was, were, had, did, yesterday, ago, last (?:night|week|year|time), already, \w{3}\w*[^e\W]ed"),
    phrases("i, he, she, they, my, is, am"),
)
SETTLED = _cue(
    phrases("""we(?: have| all)? (?:decided|agreed|settled|chose|picked), it is (?:settled|decided|official),
        (?:we are|we will be|i am) (?:going|sticking) with, (?:we will|let us) (?:go|stick) with, settled on,
        lock(?:ed|ing) (?:it |that )?in, final (?:answer|call|decision|plan)"""),
    rf"\b{_NEW_PLAN}(?: is|:)",
    r"(?<!\bi )(?<!he )(?<!i am )(?<!i have )\b"
    r"(?:(?:mov|push|switch)(?:ed|ing)|rescheduled|postponed|changed)(?: \w+){0,3} to\b",
    r"^\W*(?:decision|decided|final|agreed|settled|confirmed) ?:",
    rf"{LEAD}going with\b|^(?:\w+ ){{1,3}}wins\W*$",
    # "Tuesday it is", and not "that is how it is".
    "^(?!.*"
    + phrases("""what, how, where, who, if, whatever, that, think, know, sure, guess, way, as, t?here,
        yes, no, course, but, and, now""")
    + r").{2,40}\w it is(?: then)?(?:\W*$|,)",
)
SETTLED_IF_DATED = _cue(
    phrases("booked, reserved, scheduled, confirmed, is set, we are on, effective"),
    r"^\W*(?:ok|fine|alright)\W+(?:\w+ ){0,2}(?:\w+day|\d)",
    r"^(?!.*\b(?:you|until|till|by|see|since|back|i)\b).{3,60}\bthen\W*$",
)
RULING = _cue(
    phrases(r"""only(?! ha[sdv]| got), stays?, starting, from now on, from next, same (?:time|place|format),
        a head, sharp, due(?! to), (?:drop|skip) the"""),
    r"^\W*(?:no|ok|fine)\W+no \w+",
)
APPROVALS = {
    Act.AGREE: _cue(
        LEAD
        + phrases("""agreed?, deal, sold, perfect, same, seconded, smart, genius, (?:we are )?in,
            can do, absolutely, definitely, obviously, exactly, fair, love (?:it|that), me too,
            yes please, no objections?, go for it, do it, ship it, approved""")
        + r"(?:\W*$|[,.!]| enough)",
        phrases("""(?:sounds?|looks?) (?:good|great|fine|perfect|like a plan), works? (?:for|with) (?:me|us),
            suits me, that works, fine (?:by|with) me, (?:good|great|nice) (?:idea|call|plan|shout), i agree,
            that is (?:fair|fine|better|perfect), count me in, makes sense, let us do (?:it|that|this),
            even better, can live with"""),
        r"^(?:\w+ ){1,2}(?<!it )(?<!mine )(?:works|is fine)\W*$|\bi am (?:in|down|for it)\W*$",
        r"\W?\+1\b|^(?:22+|100%)\W*$|\S*[👍👌💯]",
    ),
    Act.ADOPT: _cue(
        phrases("""(?:let us|we will) (?:do|go with|go for|take) (?:it|that|this), go for it, ship it,
            (?:ok|yes) do that""")
        + r"\W*$"
    ),
}
CUES = {
    Act.ACKNOWLEDGE: _cue(
        r"^\W*(?:(?:oh|ah)\W+)?"
        + phrases("""ok, k, yes, sure, alright, fine, cool, great, noted, roger, got it, will do,
            can do, on it, of course, no problem, you got it, aye"""),
        r"\bbut ok\b|^[✅🫡]",
    ),
    # An apology answers a reproach as thanks answer advice: neither accepts a task.
    Act.THANK: _cue(r"\b(?:thank|thanx|cheers|sorry)"),
    Act.SEEK: _cue(
        phrases("""who (?:can|will|wants to|is going to),
            (?:some|any)(?:one|body) (?:has|needs|able|free|want) to,
            (?:can|could|need) (?:some|any)(?:one|body) (?!help|please help|tell|explain)"""),
        r"\bvolunteers?\?",
    ),
    Act.VOLUNTEER: _cue(
        r"^\W*(?:me|i can|i will|on it)\W*$",
        r"\bi (?:have )?got (?:it|this)\W*$|\bi (?:can|will) do (?:it|that)\b",
    ),
    Act.OBJECT: _cue(
        r"^\W*(?:please )?(?:no|not|never|but|out|nobody)\b(?! problem| worries| objection)|\bno\W*$",
        phrases(r"""(?:can|will|would|absolutely|rather) not, does not work,
            do not (?:think|like|want), no way, veto,
            too (?:\w+y|late|far|much|expensive|small|big|soon|long), bad idea, against, hate,
            not (?:a fan|sure|good|ok)"""),
    ),
    Act.TROUBLE: _cue(
        phrases(r"""not, no, none, zero, nothing left, full, fully booked, booked (?:up|out|solid), sold out,
            clos(?:ed?|ing), unavailable, taken, gone, fell through, double.?booked, clash\w*, conflict\w*,
            blocke[dr], rejected, declined, denied, broken?, problem, issue, bug, wrong""")
    ),
    Act.ALARM: _cue(
        r"^\W*"
        + phrases("""ugh+, yikes, argh+, oh no, uh.?oh, oops, wait, hold on, hang on, soo+, welp,
            damn, crap, shit, sorry, update, actually"""),
        phrases("""bad news, unfortunately, sadly, turns out, heads.up, apparently,
            just (?:heard|found out|reali[sz]ed)"""),
    ),
    Act.REVISE: _cue(
        phrases(r"""cancel\w*, scratch, scrap\w*, never mind, forget (?:it|that|the|about|what),
            is off, on hold, call(?:ed|ing)? (?:it )?off, postpon\w+, resched\w+, change of plans?,
            second thoughts?, after all, no longer, revert\w*, (?<!who )mov(?:ed|ing),
            ignore (?:that|what|my)"""),
        rf"\b{_NEW_PLAN}\b|\b(?:down|up) to \$?\d",
        r"\b(?:mov|push|switch|chang|bump|delay|slip)\w*(?: \w+){0,3} "
        r"(?:to (?:next|(?:the )?\d|\w+day|tomorrow)|back\b|until\b)",
    ),
    Act.CONTRAST: _cue(phrases("instead, rather than")),
    Act.FALL_BACK: _cue(
        r"(?<=\w )then(?:,|\W*$)",
        phrases("make it, in that case, plan b, instead, other options?, elsewhere"),
    ),
    Act.POINT_BACK: _cue(
        r"\b(?:that|this) (?:one|day|night|week\w*|place|time|date)",
        r"\b(?:(?:do|with|for) (?:that|this|it)\W*$|same)",
    ),
    Act.RESOLVE: _cue(
        phrases("never mind, found (?:it|them), figured, got it, solved, fixed, works now, ignore")
    ),
    Act.FINISH: _cue(
        phrases("done, sent, booked, paid, ordered, merged, posted, submitted, uploaded, is up")
    ),
    # What people threaten or vow without meaning it.
    Act.JEST: _cue(
        phrases(
            "kill, die, murder, resign, quit, burn, sue, cry, scream, forever, kidding, jk, lottery, retire"
        ),
        "(?<=/ )s$",
    ),
    Act.PROPOSE: _cue(
        r"\blet us (?!know|see|hope|say|talk|discuss|think|decide|wait|be\b)",
        r"\b(?:how|what) about\b(?! (?:you|that|this|it|the rest)\b)",
        r"\bwe (?:should|could|can just|might as well)\b(?! not| have)",
        phrases("""(?:shall|should|could|can|what if|why do not) we, why not,
            i (?:would )?(?:suggest|propose|vote), i would (?:say|rather(?! not)), thoughts on,
            any objections?, unless anyone, my vote, proposal, suggestion"""),
        r"\bmake it \W?\d|\binstead\W*$",
    ),
    Act.REQUEST: _cue(
        phrases("""(?:can|could|would|will) you, please(?! see| note| do not), need you to,
            do you mind, yours, you are on, make sure, do not forget, remember to,
            (?<!did )you (?:take|do|handle|get|bring)""")
    ),
}
