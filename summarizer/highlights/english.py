"""The speech acts of a normalised English sentence."""

import re

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import DEADLINE
from summarizer.text.memo import remembered

_FILLER = r"(?:oh|ah|ok|k|so|and|but|also|well|hey|hi|um|uh|hm+|cool|great|right|alright|fine|yes|sure|actually|then|wait)"
_LEAD = rf"^\W*(?:{_FILLER}\W+){{0,3}}"
_CLAUSE = rf"(?:{_LEAD}|[,;:–—-] |\b(?:so|and|but|then) )"
_ADVERB = (
    r"(?:(?:just|also|then|quickly|definitely|happily|still|go(?: and)?|try (?:to|and)|make sure to) ){0,2}"
)
_AUXILIARY = r"(?:do|does|did|is|are|was|were|can|could|will|would|should|has|have)"

_UNMARKED_QUESTION = re.compile(
    rf"{_LEAD}(?:(?:what|where|when|which|how|why)(?: \w+)? {_AUXILIARY}\b|who (?:{_AUXILIARY}|\w+s)\b"
    rf"|(?:does|did|is|are|can|could|should|has) (?:we|you|i|it|there|any\w+|some\w+)\b|do (?:we|you|i|they|the \w+ ?\w* still)\b"
    r"|any(?:one|body) (?:know|have|got|seen)\b)"
)
_MUSE = re.compile(
    r"\b(?:why (?:do|am|did|would) i|why me|who (?:cares|kn[eo]ws?|even|would)|kidding|seriously|the (?:hell|heck|fuck)|wtf"
    r"|how (?:are|have) (?:you|things)|how is it going|what is up|guess what|you know|can you believe|life)\b"
    r"|, (?:right|huh|eh|no|ok)\W*$|^\W*(?:is|are|was|do|did) not\b|\?!|!\?"
)
_PROPOSE = re.compile(
    r"\b(?:let us (?!know|see|hope|say|talk|discuss|think|decide|wait|be\b)|make it(?= \W?\d)|(?:how|what) about(?! (?:you|that|this|it|the rest)\b)|shall we|why not"
    r"|why do not we|what if we|(?:should|could|can) we|we (?:should|could|can just|might as well)(?! not| have)"
    r"|i (?:would )?(?:suggest|propose|vote)|i would (?:say|rather(?! not))|thoughts on|any objections?|unless anyone|my vote|proposal|suggestion)\b|\binstead\W*$"
)
_SETTLE = re.compile(
    r"\b(?:we(?: have| all)? (?:decided|agreed|settled|chose|picked)|it is (?:settled|decided|official)"
    r"|(?:we are|we will be|i am) (?:going|sticking) with|(?:we will|let us) (?:go|stick) with|settled on"
    r"|lock(?:ed|ing) (?:it |that )?in|final (?:answer|call|decision|plan)|new (?:date|time|target|slot|plan|venue|deadline)(?= is|:)|(?<!\bi )(?<!he )(?<!i am )(?<!i have )(?:moved|moving|pushed|pushing"
    r"|rescheduled|postponed|switched|switching|changed)(?: \w+){0,3} to)\b"
    rf"|^\W*(?:decision|decided|final|agreed|settled|confirmed) ?:|{_LEAD}going with\b|^(?:\w+ ){{1,3}}wins\W*$"
    r"|^(?!.*\b(?:what|how|where|who|if|whatever|that|think|know|sure|guess|way|as|here|there|yes|no|sure|course|but|and|now|maybe)\b).{2,40}\w it is(?: then)?(?:\W*$|,)"
)
_THEN = re.compile(r"^(?!.*\b(?:you|until|till|by|see|since|back|i)\b).{3,60}\bthen\W*$")
_SETTLED_IF_DATED = re.compile(
    r"\b(?:booked|reserved|scheduled|confirmed|is set|we are on|for every\w+ (?:starting|from)|effective)\b|^\W*(?:ok|fine|alright)\W+(?:\w+ ){0,2}(?:\w+day|\d)"
)
_HEDGE = re.compile(
    r"\b(?:maybe|might|probably|perhaps|possibly|not sure|i wish|hopefully|someday|one day|if i)\b"
)
_NEGATED = re.compile(r"\b(?:not|never|no longer)\b")
_PAST = re.compile(
    r"\b(?:was|were|had|did|yesterday|ago|last (?:night|week|year|time)|already|\w{3,}[^e]ed)\b"
)
_AGREE = re.compile(
    rf"{_LEAD}(?:agreed?|deal|sold|perfect|same|seconded|smart|genius|in|we are in|can do|absolutely|definitely|obviously|exactly|fair|love (?:it|that)"
    r"|me too|yes please|no objections?|go for it|do it|ship it|approved|100%)(?:\W*$|[,.!]| enough)|(?<!\w)\+1\b|^22+$|[👍👌💯]"
    r"|\b(?:(?:sounds?|looks?) (?:good|great|fine|perfect|like a plan)|works? (?:for|with) (?:me|us)|^(?:\w+ ){1,2}(?<!it )(?<!mine )works\W*$|suits me"
    r"|that works|fine (?:by|with) me|(?:good|great|nice) (?:idea|call|plan|shout)|that is (?:fair|fine|better|perfect)"
    r"|i am (?:in|down|for it)\W*$|count me in|i agree|makes sense|let us do (?:it|that|this)|even better)"
)
_ACKNOWLEDGE = re.compile(
    r"^\W*(?:(?:oh|ah)\W+)?(?:ok|k|yes|sure|alright|fine|cool|great|noted|heard|roger|got it|will do|can do|on it"
    r"|of course|no problem|you got it|aye)\b|\bbut ok\b|^[✅🫡]"
)
_OBJECT = re.compile(
    r"^\W*(?:please )?(?:no|not|never|but|out|nobody)\b(?! problem| worries| objection)|\bno\W*$"
    r"|\b(?:can not|will not|would not|does not work|do not (?:think|like|want)|absolutely not|rather not|no way|veto"
    r"|too (?:\w+y|late|far|much|expensive|small|big|soon|long)|bad idea|against|hate|not (?:a fan|sure|good|ok))\b"
)
_TROUBLE = re.compile(
    r"\b(?:not|no|full|fully booked|booked (?:up|out|solid)|sold out|closed?|closing|unavailable|taken|gone|fell through"
    r"|double.?booked|clash\w*|conflict\w*|blocked|blocker|zero|none|nothing left|rejected|declined|denied|broken?|problem|issue|bug|wrong)\b"
)
_ALARM = re.compile(
    r"^\W*(?:ugh+|yikes|argh+|oh no|uh.?oh|oops|wait|hold on|hang on|so{2,}|welp|damn|crap|shit|sorry|update|actually)\b"
    r"|\b(?:bad news|unfortunately|sadly|turns out|heads.up|just (?:heard|found out|realis|realiz)\w*|apparently)\b"
)
_REVISE = re.compile(
    r"\b(?:cancel\w*|scratch|scrap\w*|never mind|forget (?:it|that|the|about|what)|call(?:ed|ing)? (?:it )?off|is off"
    r"|postpon\w+|resched\w+|change of plans?|new (?:date|time|target|slot|plan|venue|deadline)|second thoughts?|after all|no longer|on hold|(?:down|up) to(?= \$?\d)|revert\w*"
    r"|(?:mov|push|switch|chang|bump|delay|slip)\w*(?: \w+){0,3} (?:to(?= (?:next|the \d|\d|\w+day|tomorrow))|back|until)|mov(?:ed|ing)|ignore (?:that|what|my))\b"
)
_FALL_BACK = re.compile(
    r"\w then(?:,|\W*$)|\b(?:make it|in that case|plan b|instead|other options?|elsewhere)\b"
)
_CONTRAST = re.compile(r"\b(?:instead|rather than)\b")
_POINT_BACK = re.compile(
    r"\b(?:(?:that|this) (?:one|day|place|time|date)|(?:do|with|for) (?:that|this|it)\W*$|same)"
)
_RESOLVE = re.compile(r"\b(?:never mind|found (?:it|them)|figured|got it|solved|fixed|works now|ignore)\b")
_JEST = re.compile(
    r"\b(?:kill|die|murder|resign|quit|burn|sue|legal action|cry|scream|forever|kidding|jk|lottery|retire|haunt)\b|/s$"
)
_PROMISE = re.compile(
    r"(?:(?P<firm>\bi will|\bi shall|(?<!am )(?<!is )(?<!feel )(?<!so )(?<!was )\bill)"
    rf"|{_CLAUSE}(?:i am going to|i can|let me|will|going to|happy to)) {_ADVERB}(?P<verb>[a-z]+)\b(?P<rest>.{{0,24}})"
)
# "I can" and "going to" state facts and journeys too, so they promise only with one of these.
_ERRANDS = frozenset(
    [
        "add",
        "arrange",
        "ask",
        "book",
        "bring",
        "buy",
        "call",
        "cancel",
        "chase",
        "check",
        "clean",
        "collect",
        "contact",
        "cook",
        "cover",
        "create",
        "deploy",
        "do",
        "draft",
        "drive",
        "drop",
        "email",
        "file",
        "fill",
        "find",
        "finish",
        "fix",
        "follow",
        "forward",
        "grab",
        "handle",
        "host",
        "invite",
        "lend",
        "look",
        "mail",
        "make",
        "merge",
        "message",
        "order",
        "organise",
        "organize",
        "pack",
        "pay",
        "pick",
        "ping",
        "post",
        "prepare",
        "print",
        "pull",
        "push",
        "put",
        "reach",
        "rerun",
        "reserve",
        "return",
        "review",
        "ring",
        "run",
        "schedule",
        "send",
        "set",
        "share",
        "ship",
        "sign",
        "sort",
        "submit",
        "take",
        "test",
        "text",
        "update",
        "upload",
        "warn",
        "write",
    ]
)
_IDLE = re.compile(
    r"give \w+ (?:a|another) (?:go|try|shot)|(?:check|figure) (?:it|that|something) out|take (?:that as|it easy|a risk|care of my)|make up for|let myself|crush"
)
_NO_TASK = frozenset(
    [
        "be",
        "see",
        "miss",
        "wait",
        "think",
        "know",
        "need",
        "never",
        "not",
        "no",
        "probably",
        "come",
        "go",
        "join",
        "pass",
        "sleep",
        "eat",
        "stay",
        "keep",
        "live",
        "say",
        "admit",
        "bet",
        "guess",
        "assume",
        "believe",
        "imagine",
        "understand",
        "tell",
        "hear",
        "feel",
        "remember",
        "confirm",
        "relate",
        "agree",
        "only",
        "barely",
        "hardly",
        "always",
        "love",
        "like",
        "try",
        "let",
        "leave",
        "head",
        "catch",
        "meet",
        "talk",
        "watch",
        "survive",
        "manage",
        "pray",
        "hope",
        "you",
        "we",
        "i",
        "it",
        "he",
        "she",
        "they",
        "there",
        "that",
        "this",
        "the",
        "a",
        "an",
        "my",
        "to",
        "bed",
        "and",
        "for",
        "with",
        "in",
        "at",
        "do",
        "have",
        "get",
        "take",
        "make",
    ]
)
# Verbs that say little on their own, with what makes a task of them.
_LIGHT_TASK = re.compile(
    r"(?:do|get|make|take|have) (?!not|to\b|a (?:nap|shower|break|beer|drink)|back|going|ready|there|home|my best"
    r"|it\W*$|your word|fun|some (?:sleep|rest))\w|(?:tell|let|confirm) (?!you|me)\w"
)
_CLAIM = re.compile(
    r"\b(?:(?:is|are) (?:on me|mine|my job)|leave [\w ]{1,30} (?:to|with) me|i (?:have )?got (?:it|this|that) covered"
    r"|i am (?:on|handling|taking|bringing|in charge of) (?:it|the|that)|put me down for|you will have it)\b|= me\b"
)
_UNDER_WAY = re.compile(rf"{_CLAUSE}(?:i am )?(?!doing|looking|running|taking)(?P<stem>[a-z]{{2,}})ing\b")
_REQUEST = re.compile(
    r"\b(?:(?:can|could|would|will) you|please(?! see| note| do not)|need you to|do you mind|yours|you are on"
    r"|make sure|do not forget|remember to|you (?:take|do|handle|get|bring))\b"
)
_SEEK = re.compile(
    r"\b(?:who (?:can|will|wants to|is going to)|(?:some|any)(?:one|body) (?:has to|needs to|able to|free to|want to)"
    r"|(?:can|could|need) (?:some|any)(?:one|body) (?!help|please help|tell|explain)|volunteers?(?=\?))\b"
)
_VOLUNTEER = re.compile(
    r"^\W*(?:me|i can|i will|on it)\W*$|\bi (?:have )?got (?:it|this)\W*$|\bi (?:can|will) do (?:it|that)\b"
)
_THANK = re.compile(r"\b(?:thank|thanx|cheers|sorry)")
_ADOPT = re.compile(
    r"\b(?:(?:let us|we will) (?:do|go with|go for|take) (?:it|that|this)|go for it|ship it|(?<=ok )do that|(?<=yes )do that)\W*$"
)
# With a subject or "is", a sentence reports how things are, and a yes to it decides nothing.
_REPORT = re.compile(r"\b(?:i|he|she|they|my|is|am)\b")
_CUES = {
    Act.ACKNOWLEDGE: _ACKNOWLEDGE,
    Act.THANK: _THANK,
    Act.SEEK: _SEEK,
    Act.VOLUNTEER: _VOLUNTEER,
    Act.OBJECT: _OBJECT,
    Act.TROUBLE: _TROUBLE,
    Act.ALARM: _ALARM,
    Act.REVISE: _REVISE,
    Act.CONTRAST: _CONTRAST,
    Act.FALL_BACK: _FALL_BACK,
    Act.POINT_BACK: _POINT_BACK,
    Act.RESOLVE: _RESOLVE,
    Act.JEST: _JEST,
    Act.PROPOSE: _PROPOSE,
    Act.REQUEST: _REQUEST,
}


@remembered
def english_acts(sentence: str) -> frozenset[Act]:
    return frozenset(_acts(sentence.lower()))


def _acts(text: str) -> set[Act]:
    acts = {act for act, cue in _CUES.items() if cue.search(text)}
    if "?" in text or _UNMARKED_QUESTION.search(text):
        return acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {Act.MUSE if _MUSE.search(text) else Act.ASK}
    if Act.OBJECT not in acts and _AGREE.search(text):
        acts.add(Act.AGREE)
    if Act.OBJECT not in acts and _ADOPT.search(text):
        acts.add(Act.ADOPT)
    if Act.JEST in acts or _HEDGE.search(text):
        return acts
    negated = _NEGATED.search(text)
    if _promises(text):
        acts.add(Act.COMMIT)
    elif not negated and not _PAST.search(text) and not _REPORT.search(text):
        acts.add(Act.ANNOUNCE)
    dated = DEADLINE.search(text) and Act.COMMIT not in acts and Act.TROUBLE not in acts
    if not negated and (
        _SETTLE.search(text) or (dated and (_THEN.search(text) or _SETTLED_IF_DATED.search(text)))
    ):
        acts.add(Act.SETTLE)
    return acts


def _promises(text: str) -> bool:
    if _CLAIM.search(text):
        return True
    under_way = _UNDER_WAY.search(text)
    stems = (under_way["stem"], f"{under_way['stem']}e", under_way["stem"][:-1]) if under_way else ()
    if not _ERRANDS.isdisjoint(stems) and DEADLINE.search(text) and not _OBJECT.search(text):
        return True
    return any(_is_task(promise) for promise in _PROMISE.finditer(text))


def _is_task(promise: re.Match[str]) -> bool:
    verb, phrase = promise["verb"], promise["verb"] + promise["rest"]
    if _IDLE.match(phrase) or not (promise["firm"] or verb in _ERRANDS):
        return False
    return verb not in _NO_TASK or bool(_LIGHT_TASK.match(phrase))
