"""The speech acts of a normalised English sentence."""

import re

from summarizer.highlights.acts import Act
from summarizer.highlights.dates import DEADLINE

_FILLER = (
    r"(?:oh|ah|ok|so|and|but|also|well|hey|hi|um|uh|hm+|cool|great|right|alright|fine|yes|actually|then|wait)"
)
_LEAD = rf"^\W*(?:{_FILLER}\W+){{0,3}}"
_CLAUSE = rf"(?:{_LEAD}|[,;:–—-] |\b(?:so|and|but|then) )"
_ADVERB = (
    r"(?:(?:just|also|then|quickly|definitely|happily|still|go(?: and)?|try (?:to|and)|make sure to) ){0,2}"
)
_AUXILIARY = r"(?:do|does|did|is|are|was|were|can|could|will|would|should|has|have)"

_UNMARKED_QUESTION = re.compile(
    rf"{_LEAD}(?:(?:what|where|when|which|how|why)(?: \w+)? {_AUXILIARY}\b|who (?:{_AUXILIARY}|\w+s)\b"
    rf"|(?:does|did|is|are|can|could|should|has) (?:we|you|i|it|there|any\w+|some\w+)\b|do (?:we|you|i)\b"
    r"|any(?:one|body) (?:know|have|got|seen)\b)"
)
_MUSE = re.compile(
    r"\b(?:why (?:do|am|did|would) i|why me|who (?:cares|knew|even)|kidding|seriously|the (?:hell|heck|fuck)|wtf"
    r"|how (?:are|have) (?:you|things)|how is it going|what is up|guess what|you know|can you believe|life)\b"
    r"|, (?:right|huh|eh|no|ok)\W*$|^\W*(?:is|are|was|do|did) not\b|\?!|!\?"
)
_PROPOSE = re.compile(
    r"\b(?:let us (?!know|see|hope|say|talk|discuss|think|decide|wait|be\b)|(?:how|what) about|shall we|why not"
    r"|why do not we|what if we|(?:should|could|can) we|we (?:should|could|can|might as well)(?! not)"
    r"|i (?:would )?(?:say|suggest|propose|vote|recommend)|my vote)\b|\binstead\W*$"
)
_SETTLE = re.compile(
    r"\b(?:we(?: have| all)? (?:decided|agreed|settled|chose|picked)|it is (?:settled|decided|official)"
    r"|(?:we are|we will be|i am) (?:going|sticking) with|(?:we will|let us) (?:go|stick) with|settled on"
    r"|lock(?:ed|ing) (?:it |that )?in|final (?:answer|call|decision|plan)|(?:moved|moving|pushed|pushing"
    r"|rescheduled|postponed|switched|switching|changed)(?: \w+){0,3} to)\b"
    rf"|^\W*(?:decision|decided|final|agreed|settled|confirmed) ?:|{_LEAD}(?:going with|we will(?! see| be| need| have| not))\b"
    r"|^(?!.*\b(?:what|how|where|who|if|whatever|that|think|know|sure|guess|way|as)\b).{2,40}\w it is(?: then)?\W*$"
)
_THEN = re.compile(r"^(?!.*\b(?:you|until|till|by|see|since|back|i)\b).{3,60}\bthen\W*$")
_SETTLED_IF_DATED = re.compile(
    r"\b(?:booked|reserved|scheduled|confirmed|is set|we are on)\b|^\W*(?:ok|fine|alright)\b\W"
)
_HEDGE = re.compile(
    r"\b(?:maybe|might|probably|perhaps|possibly|not sure|i wish|hopefully|someday|one day|if i)\b"
)
_NEGATED = re.compile(r"\b(?:not|never|no longer)\b")
_PAST = re.compile(
    r"\b(?:was|were|had|did|yesterday|ago|last (?:night|week|year|time)|already|\w{3,}[^e]ed)\b"
)
_AGREE = re.compile(
    rf"{_LEAD}(?:agreed?|deal|sold|perfect|same|seconded|absolutely|definitely|obviously|exactly|fair|love (?:it|that)"
    r"|me too|go for it|do it|ship it|approved|100%)(?:\W*$|[,.!]| enough)|(?<!\w)\+1\b|[👍👌💯]"
    r"|\b(?:(?:sounds?|looks?) (?:good|great|fine|perfect|like a plan)|works? (?:for|with) (?:me|us)|works\W*$|suits me"
    r"|that works|fine (?:by|with) me|(?:good|great|nice) (?:idea|call|plan|shout)|that is (?:fair|fine|better|perfect)"
    r"|i am (?:in|down|for it)\W*$|count me in|i agree|makes sense|let us do (?:it|that|this)|even better)"
)
_ACKNOWLEDGE = re.compile(
    r"^\W*(?:(?:oh|ah)\W+)?(?:ok|k|yes|sure|alright|fine|cool|great|noted|roger|got it|will do|can do|on it"
    r"|of course|no problem|you got it|aye)\b|\bbut ok\b|^[✅🫡]"
)
_OBJECT = re.compile(
    r"^\W*(?:please )?(?:no|not|never|but|out|nobody)\b(?! problem| worries| objection)|\bno\W*$"
    r"|\b(?:can not|will not|would not|does not work|do not (?:think|like|want)|absolutely not|rather|no way|veto"
    r"|too (?:\w+y|late|far|much|expensive|small|big|soon|long)|bad idea|against|hate|not (?:a fan|sure|good|ok))\b"
)
_TROUBLE = re.compile(
    r"\b(?:not|no|full|fully booked|booked (?:up|out|solid)|sold out|closed?|closing|unavailable|taken|gone|fell through"
    r"|double.?booked|clash\w*|conflict\w*|blocked|blocker|rejected|declined|denied|broken?|problem|issue|bug|wrong)\b"
)
_ALARM = re.compile(
    r"^\W*(?:ugh+|argh+|oh no|uh.?oh|oops|wait|hold on|hang on|so{2,}|welp|damn|crap|shit|sorry|update|actually)\b"
    r"|\b(?:bad news|unfortunately|sadly|turns out|heads.up|just (?:heard|found out|realis|realiz)\w*|apparently)\b"
)
_REVISE = re.compile(
    r"\b(?:cancel\w*|scratch|scrap\w*|never mind|forget (?:it|that|the|about|what)|call(?:ed|ing)? (?:it )?off|is off"
    r"|postpon\w+|resched\w+|instead|change of plans?|second thoughts?|after all|no longer|on hold|revert\w*"
    r"|(?:mov|push|switch|chang|bump|delay|slip)\w*(?: \w+){0,3} (?:to|back|until)|moved|ignore (?:that|what|my))\b"
)
_POINT_BACK = re.compile(
    r"\b(?:(?:that|this) (?:one|day|place|time|date)|(?:do|with|for) (?:that|this|it)\W*$|same)"
)
_RESOLVE = re.compile(r"\b(?:never mind|found (?:it|them)|figured|got it|solved|fixed|works now|ignore)\b")
_JEST = re.compile(
    r"\b(?:kill|die|murder|resign|quit|burn|sue|legal action|cry|scream|forever|kidding|jk|lottery|retire|haunt)\b|/s$"
)
_PROMISE = re.compile(
    rf"(?:\b(?:i will|(?<!am )(?<!is )(?<!feel )(?<!so )(?<!was )ill|i am going to|i can|let me|i shall)"
    rf"|{_CLAUSE}(?:will|going to|happy to)|(?<=\. )will) {_ADVERB}(?P<verb>[a-z]+)\b(?P<rest>.{{0,24}})"
)
_NO_TASK = frozenset(
    """be see miss wait think know need never not no probably come go join pass sleep eat stay keep live say
    admit bet guess assume believe imagine understand tell hear feel remember confirm relate agree only barely
    hardly always love like try let leave head catch meet talk watch survive manage you we i it he she they
    there that this the a an my to bed and for with in at do have get take make""".split()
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
_UNDER_WAY = re.compile(
    rf"{_CLAUSE}(?:i am )?(?!(?:go|com|leav|morn|even|noth|someth|meet|look|work|start)ing)[a-z]{{2,}}ing (?:the|it|them|a|an|my|out|up)\b"
)
_REQUEST = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|someone|somebody|anyone)|please|need you to|do you mind|yours|you are on"
    r"|make sure|do not forget|remember to|you (?:take|do|handle|get|bring))\b"
)
_CUES = {
    Act.ACKNOWLEDGE: _ACKNOWLEDGE,
    Act.OBJECT: _OBJECT,
    Act.TROUBLE: _TROUBLE,
    Act.ALARM: _ALARM,
    Act.REVISE: _REVISE,
    Act.POINT_BACK: _POINT_BACK,
    Act.RESOLVE: _RESOLVE,
    Act.JEST: _JEST,
    Act.PROPOSE: _PROPOSE,
    Act.REQUEST: _REQUEST,
}


def english_acts(sentence: str) -> set[Act]:
    text = sentence.lower()
    acts = {act for act, cue in _CUES.items() if cue.search(text)}
    if "?" in text or _UNMARKED_QUESTION.search(text):
        return acts - {Act.ACKNOWLEDGE, Act.RESOLVE} | {Act.MUSE if _MUSE.search(text) else Act.ASK}
    if Act.OBJECT not in acts and _AGREE.search(text):
        acts.add(Act.AGREE)
    if Act.JEST in acts or _HEDGE.search(text):
        return acts
    negated = _NEGATED.search(text)
    if _promises(text):
        acts.add(Act.COMMIT)
    elif not negated and not _PAST.search(text):
        acts.add(Act.ANNOUNCE)
    dated = DEADLINE.search(text) and Act.COMMIT not in acts and Act.TROUBLE not in acts
    if not negated and (
        _SETTLE.search(text) or (dated and (_THEN.search(text) or _SETTLED_IF_DATED.search(text)))
    ):
        acts.add(Act.SETTLE)
    return acts


def _promises(text: str) -> bool:
    if _CLAIM.search(text) or (_UNDER_WAY.search(text) and DEADLINE.search(text)):
        return True
    return any(
        promise["verb"] not in _NO_TASK or _LIGHT_TASK.match(promise["verb"] + promise["rest"])
        for promise in _PROMISE.finditer(text)
    )
