"""How English chat asks, proposes, consents, objects and brings bad news.

The cues are searched for in what `spaced` returns. A list of alternatives matches whole words.
"""

import re

from summarizer.highlights.acts import Act
from summarizer.highlights.patterns import Cue, Lexicon, one_of

_GLUED = re.compile(r"[^\w '-](?=[a-z])")
# A word is looked up by its first four letters.
_KEYS = re.compile("([a-z]{1,4})[a-z]*")
_KEY = re.compile("(?<![^ ])(?:[a-z]{4,}|[a-z]+(?![^ ]))")

LEXICON = Lexicon(lambda phrase: max(_KEY.findall(phrase), key=len, default="")[:4], _KEYS.findall)


def spaced(sentence: str) -> str:
    """In lower case, with a space before every word. `re` leaps to a literal, and not to a word's edge."""
    return " " + _GLUED.sub(lambda mark: f"{mark[0]} ", sentence.lower())


def cue(*patterns: str) -> Cue:
    return LEXICON.add(*(re.sub("^<", " <", pattern).replace(">", r">\b") for pattern in patterns))


_FILLER = one_of("""oh ah ok k so and but also well hey hi um uh hm+ cool great right alright fine yes sure
    then wait actually""")
LEAD = rf"(?:{_FILLER}\W+){{0,3}}"
_AUXILIARY = one_of("do does did is are was were can could will would should has have")
_PLAN = one_of("date time target slot plan venue deadline")

UNMARKED_QUESTION = cue(
    rf"^{LEAD}<what, where, when, which, how, why>(?: \w+)? {_AUXILIARY}\b",
    rf"^{LEAD}<who (?:{_AUXILIARY}|\w+s), do (?:we|you|i|they)>",
    rf"^{LEAD}<does, did, is, are, can, could, should, has> (?:we|you|i|it|there|any\w+|some\w+)\b",
    rf"^{LEAD}<anyone, anybody> (?:know|have|got|seen)\b",
)
QUESTION_WORD = Cue(r" <what, where, when, which, how, why, who>\b")
RHETORICAL = Cue(
    r""" <why (?:do|am|did|would) i, why me, who (?:cares|kn[eo]ws?|even|would), kidding, seriously, wtf,
        the (?:hell|heck|fuck), how (?:are|have) (?:you|things), how is it going, what is up, guess what,
        you know, can you believe, life>\b""",
    r", <right, huh, eh, no, ok>$|^<is, are, was, do, did> not\b|\?!|!\?",
)
HEDGE = cue("<maybe, might, probably, perhaps, possibly, not sure, i wish, hopefully, one day, if i>")
NEGATION = cue("<not, never, no longer>")
# In the past or with a subject, a sentence reports how things are, and a yes to it decides nothing.
REPORT = cue(
    """<i, he, she, they, my, is, am, was, were, had, did, yesterday, ago, already,
        last (?:night|week|year|time)>""",
    r"ed\b(?<=\w{3}[^e\W]ed)",
)
SETTLED = cue(
    " we(?: have| all)? <decided, agreed, settled, chose, picked>",
    " (?:we are|we will be|i am) <going, sticking> with\\b",
    f"""<it is settled, it is decided, it is official, settled on, we will (?:go|stick) with,
        let us (?:go|stick) with, lock(?:ed|ing) (?:it |that )?in, final (?:answer|call|decision|plan),
        new {_PLAN} is>""",
    f"<new {_PLAN}>:",
    "(?<! i)(?<! he)(?<! i am)(?<! i have) "
    r"""<moved, moving, pushed, pushing, switched, switching, rescheduled, postponed,
        changed>(?: \w+){0,3} to\b""",
    "^<decision, decided, final, agreed, settled, confirmed> ?:",
    f"^{LEAD}<going with>",
    r"^(?:\w+ ){1,3}<wins>$",
    # "Tuesday it is", and not "that is how it is".
    r"^(?=.{2,40}\w <it is>(?: then)?(?:$|,))(?!.*\b"
    + one_of(
        "what how where who if whatever that think know sure guess way as t?here yes no course but and now"
    )
    + r"\b)",
)
SETTLED_IF_DATED = cue(
    "<booked, reserved, scheduled, confirmed, is set, we are on, effective>",
    r"^<ok, fine, alright>\W+(?:\w+ ){0,2}(?:\w+day|\d)",
    r"^(?!.*\b(?:you|until|till|by|see|since|back|i)\b).{3,60}\b<then>$",
)
RULING = cue(
    """<only(?! ha[sdv]| got), stay, stays, starting, from now on, from next, same (?:time|place|format),
        a head, sharp, drop the, skip the>""",
    "<due>(?! to)",
    r"^(?:no|ok|fine)\W+<no> \w+",
)
APPROVALS = {
    Act.AGREE: cue(
        f"""^{LEAD}<agreed?, deal, sold, perfect, same, seconded, smart, genius, in, we are in,
            can do, absolutely, definitely, obviously, exactly, fair, love (?:it|that), me too,
            yes please, no objections?, go for it, do it, ship it, approved>(?:$|[,.!]| enough)""",
        """<sounds? (?:good|great|fine|perfect|like a plan), looks? (?:good|great|fine|perfect|like a plan),
            works? (?:for|with) (?:me|us), suits me, that works, fine (?:by|with) me, i agree, count me in,
            makes sense, let us do (?:it|that|this), even better, can live with>""",
        "<good, great, nice> (?:idea|call|plan|shout)\\b",
        " that is <fair, fine, better, perfect>",
        r"^(?:\w+ ){1,2}(?<!it )(?<!mine )<works, is fine>$",
        "<i am> (?:in|down|for it)$",
        r"\+(?<![^ (].)1\b|👍|👌|💯",
        "^(?:22+|100%)$",
    ),
    Act.ADOPT: cue(
        "<let us, we will> (?:do|go with|go for|take) (?:it|that|this)$",
        "<go for it, ship it, (?:ok|yes) do that>$",
    ),
}
CUES = {
    Act.ACKNOWLEDGE: cue(
        r"""^(?:(?:oh|ah)\W+)?<ok, k, yes, sure, alright, fine, cool, great, noted, roger, got it, will do,
            can do, on it, of course, no problem, you got it, aye>""",
        "<but ok>",
        r"\A [✅🫡]",
    ),
    # An apology answers a reproach as thanks answer advice: neither accepts a task.
    Act.THANK: cue(r"<thank\w*, thanx, cheers, sorry+>"),
    Act.SEEK: cue(
        """<who (?:can|will|wants to|is going to)>""",
        r"<someone, somebody, anyone, anybody> (?:has|needs|able|free|want) to\b",
        " (?:can|could|need) <someone, somebody, anyone, anybody> (?!help|please help|tell|explain)",
        r"<volunteers?>\?",
    ),
    Act.VOLUNTEER: cue(
        "^<me, i can, i will, on it>$",
        "<i (?:have )?got (?:it|this)>$",
        "<i can do, i will do> (?:it|that)\\b",
    ),
    Act.OBJECT: cue(
        "^(?:please )?<no, not, never, but, out, nobody>(?! problem| worries| objection)",
        "<no>$",
        r"""<(?:can|will|would|absolutely|rather) not, does not work, do not (?:think|like|want), no way,
            veto, too (?:\w+y|late|far|much|expensive|small|big|soon|long), bad idea, against, hate,
            not (?:a fan|sure|good|ok)>""",
    ),
    Act.TROUBLE: cue(
        r"""<not, no, none, zero, nothing left, full, fully booked, booked (?:up|out|solid), sold out,
            clos(?:ed?|ing), unavailable, taken, gone, fell through, double.?booked, clash\w*, conflict\w*,
            blocke[dr], rejected, declined, denied, broken?, problem, issue, bug, wrong>"""
    ),
    Act.ALARM: cue(
        """^<ugh, ughh+, yikes, argh+, oh no, uh oh, uhoh, oops, wait, hold on, hang on, soo, sooo+, welp,
            damn, crap, shit, sorry, update, actually>""",
        """<bad news, unfortunately, sadly, turns out, heads.up, apparently,
            just (?:heard|found out|reali[sz]ed)>""",
    ),
    Act.REVISE: cue(
        rf"""<cancel\w*, scratch, scrap\w*, never mind, forget (?:it|that|the|about|what), is off, on hold,
            call(?:ed|ing)? (?:it )?off, postpon\w+, resched\w+, change of plans?, second thoughts?,
            after all, no longer, revert\w*, ignore (?:that|what|my), new {_PLAN}>""",
        "(?<!who) <moved, moving>",
        r"<down to, up to> \$?\d",
        r"<move\w*, moving, push\w*, switch\w*, chang\w*, bump\w*, delay\w*, slip\w*>(?: \w+){0,3} "
        r"(?:to (?:next|(?:the )?\d|\w+day|tomorrow)|back\b|until\b)",
    ),
    Act.CONTRAST: cue("<instead, rather than>"),
    Act.FALL_BACK: cue(
        r"\w <then>(?:,|$)", "<make it, in that case, plan b, instead, other options?, elsewhere>"
    ),
    Act.POINT_BACK: cue(
        r"<that, this> (?:one|day|night|week|place|time|date)",
        " (?:do|with|for) <that, this, it>$",
        "<same>",
    ),
    Act.RESOLVE: cue("<never mind, found (?:it|them), figured, got it, solved, fixed, works now, ignore>"),
    Act.FINISH: cue("<done, sent, booked, paid, ordered, merged, posted, submitted, uploaded, is up>"),
    # What people threaten or vow without meaning it.
    Act.JEST: cue(
        "<kill, die, murder, resign, quit, burn, sue, cry, scream, forever, kidding, jk, lottery, retire>",
        "/ <s>$",
    ),
    Act.PROPOSE: cue(
        r"<let us> (?!know|see|hope|say|talk|discuss|think|decide|wait|be\b)",
        r"<how about, what about>(?! (?:you|that|this|it|the rest)\b)",
        "<we should, we could, we can just, we might as well>(?! not| have)",
        """<shall we, should we, could we, can we, what if we, why do not we, why not, thoughts on,
            i would say, i would rather(?! not), any objections?, unless anyone, my vote, proposal,
            suggestion>""",
        " i (?:would )?<suggest, propose, vote>",
        r"<make it> \W?\d",
        "<instead>$",
    ),
    Act.REQUEST: cue(
        """<(?:can|could|would|will) you, please(?! see| note| do not), need you to, do you mind, yours,
            you are on, make sure, do not forget, remember to>""",
        "(?<!did) <you> (?:take|do|handle|get|bring)\\b",
    ),
}
