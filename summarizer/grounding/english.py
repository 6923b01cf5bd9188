"""English, read just deeply enough to tell who does what, and what is denied."""

import re
from collections.abc import Iterator

from summarizer.grounding.cast import MARK
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.lexicon import any_of, spellings, word_set
from summarizer.text.cues import Cue, cues
from summarizer.text.words import words

LATIN_WORD = re.compile(r"[^\W\d_가-힣]+")

AUXILIARIES = word_set(
    "am is are was were be been do does did have has had will would can could shall should may might must"
)
JOINERS = word_set("""
    but because so if when while although though unless until since whether that which who where what how
    why""")
NEGATIONS = word_set("not no never nobody nothing none neither nor without unable")
_IRREGULAR = spellings("""
    buy=bought, bring=brought, send=sent, take=took taken, make=made, find=found, leave=left, lose=lost,
    meet=met, pay=paid, give=gave given, write=wrote written, break=broke broken, eat=ate, hear=heard,
    forget=forgot forgotten, win=won, sell=sold, lend=lent, spend=spent, feel=felt, sleep=slept, drive=drove,
    choose=chose chosen, fall=fell, catch=caught, keep=kept, run=ran, try=tried tries""")
# They name no topic, but whether somebody comes is often the whole news.
_LIGHT_VERBS = spellings("""
    come=come comes coming came, go=go goes going went gone, see=see sees seeing saw seen,
    like=like likes liked, know=know knows knew""")
_RELUCTANT = re.compile(
    r"(?:sorry|unfortunate|afraid|busy|hat(?:e|ing)|dislik|forg[eo]t|lost|miss|wish|instead|rather"
    r"|fail|doubt|hardly|barely|stop|quit$|broke|impossible"
    r"|disagree|unsure|unavail|unhappy|bad$|pass$|sick|off$|out$|less$)"
)
_CALLS_OFF = re.compile(r"cancel|refus|reject|declin")
_SAYING = re.compile(
    r"(?:ask|say|said|tell|told|suggest|recommend|advi[sc]|propos|inform|remind|invit|offer|think"
    r"|thought|believ|explain|complain|wonder|warn|claim|reckon|mention|request"
    r"|report|congratulat|apologi[sz]|thank|discuss)(?:e|s|es|ed|ing)?"
)
_SUBJECTS = {
    **dict.fromkeys(("i", "my"), About.SPEAKER),
    **dict.fromkeys(("you", "your", "please"), About.LISTENER),
    **dict.fromkeys(("we", "our", "us", "everyone", "everybody"), About.GROUP),
    **dict.fromkeys(("he", "she", "his", "her"), About.SOMEBODY),
    **dict.fromkeys(("it", "the", "this", "there", "these", "they", "their"), About.THING),
}
_ONLY_SUBJECTS = word_set("i we he she they")
# Chat leaves out the "I" of "will call them", "just booked it" and "can't come".
_DROPS_I = re.compile(
    r"(?:will|am) (?!you|we|i\b|it|they|s?he|th[aei]|\W)|(?:can|did|have) not|going to"
    r"|just \w+ed$|\w{3,}(?:ed|(?<!th)ing) (?:it|the|them|a|my)$"
)
OWN_DOING = re.compile(
    r"\b(?:i|ill|me|my|mine|we|us|our)\b"
    rf"|(?:^|[.,!] )(?:(?:ok|k|yes|cool|just) )?(?:\w{{3,30}}(?:ed|ing)|got|will|can|{any_of(_IRREGULAR)}) ",
    re.IGNORECASE,
)
"""A message in the first person, or one that begins with a deed: "emailing them now"."""
_ILL = re.compile(r"(^|[,.!] |\b(?:and|but|so|then|ok|yes|cool|fine|sure) )ill(?= [a-z])")
_SUGGESTS = re.compile(r"\W*(?:what if|(?:maybe )?(?:(?:i|we) )?could(?! not)|maybe (?:i|we))\b")
_INQUIRES = re.compile(r"\W*(?:(?:and|but|so) )?(?:where|when|what|which|how)\b(?! (?:about|if|.*\bor)\b)")
_NAME = re.compile(MARK)
_SENTENCE = re.compile(r"[^.!?;]+[.!?;]*")
_TOKEN = re.compile(rf"{MARK}|'s\b|{LATIN_WORD.pattern}|,")
_ECHO = re.compile(
    r"\b(?:me too|too\W*$|i (?:\w+ )?also|same|as well|either|neither"
    r"|so (?:do|am|will|did|have) i|i am in\W*$|count me|and me)"
)
_ASSENT = re.compile(
    r"\b(?:yes|ok|sure|great|fine|perfect|cool|deal|good|agreed?|join|course|love"
    r"|see you|exactly|right|true)\b"
)
# These say no without denying what follows them.
_EMPHATIC = re.compile(
    r"\b(?:not (?:wait|believe|only|sure|know|worry|forget|mind)|why not"
    r"|no (?:problem|worries|way|idea)|or not)\b"
)


def clauses(text: str) -> Iterator[Clause]:
    """`text` is normalised, with the speakers' names marked."""
    for sentence in _SENTENCE.findall(_ILL.sub(r"\1i will", text.lower())):
        found = list(_split(_TOKEN.findall(sentence)))
        echoes, assents, emphatic = (bool(cue.search(sentence)) for cue in (_ECHO, _ASSENT, _EMPHATIC))
        asks = bool(cues(sentence) & Cue.QUESTION or _SUGGESTS.match(sentence))
        for clause in found:
            clause.asks, clause.echoes, clause.assents = asks, echoes, assents
            clause.inquires = asks and bool(_INQUIRES.match(sentence))
            clause.verb = next(iter(clause.terms), "")
            if emphatic:
                clause.denied.clear()
        yield from found


def _split(tokens: list[str]) -> Iterator[Clause]:
    clause, denying = Clause(), False
    if _DROPS_I.match(" ".join(tokens[:2])):
        clause.about = About.SPEAKER
    for at, token in enumerate(tokens):
        if _opens_clause(tokens, at, clause):
            yield clause
            # In "Ann is ill and will stay home" the subject carries over.
            carried = token in ("and", "but", "so")
            clause, denying = Clause(clause.about, list(clause.names)) if carried else Clause(), False
        clause.reluctant |= bool(_RELUCTANT.match(token))
        clause.negated |= bool(_CALLS_OFF.match(token))
        if token in NEGATIONS:
            # The "no" that opens an answer denies the question, not the next word.
            clause.negated, denying = True, token in ("not", "never", "unable") or (token == "no" and at > 0)
        elif _is_subject(tokens, at, clause):
            _set_subject(clause, tokens, at)
        elif _is_name(token) and tokens[at + 1 : at + 2] != ["'s"]:
            clause.objects.append(token)
        elif _SAYING.fullmatch(token) and not _is_yet_to_do(tokens, at):
            clause.reports |= not clause.terms
        elif token.isalpha():
            for term in _terms(token, tokens[at + 1 : at + 2]):
                clause.terms.append(term)
                if denying:
                    clause.denied.add(term)
                denying = False
    if tokens:
        yield clause


def _terms(token: str, following: list[str]) -> list[str]:
    if token in _LIGHT_VERBS:
        return [] if [token, *following] == ["going", "to"] else [_LIGHT_VERBS[token]]
    return [word.stem for word in words(_IRREGULAR.get(token, token))]


def _is_yet_to_do(tokens: list[str], at: int) -> bool:
    """ "Ann will tell the landlord" is a deed, where "Ann tells them" only reports the chat."""
    return tokens[at - 1 : at] == ["will"] or tokens[at - 2 : at] == ["going", "to"]


def _is_name(token: str) -> bool:
    return bool(_NAME.fullmatch(token))


def _opens_clause(tokens: list[str], at: int, clause: Clause) -> bool:
    token, before, after = tokens[at], tokens[at - 1] if at else "", "".join(tokens[at + 1 : at + 2])
    if (token in ("you", "me") or _is_name(token)) and after == "to" and re.match("want|need|like", before):
        return True
    if not (clause.terms or clause.negated or clause.reports):
        return False
    if token in JOINERS or token in _ONLY_SUBJECTS:
        return before not in AUXILIARIES or bool(clause.terms)
    if token in ("and", ","):
        if _is_name(after):
            return not _is_name(before) or "".join(tokens[at + 2 : at + 3]) in AUXILIARIES
        return token == "," or after in AUXILIARIES or after in _SUBJECTS
    return (token == "you" or _is_name(token)) and after in AUXILIARIES and before != "and"


def _is_subject(tokens: list[str], at: int, clause: Clause) -> bool:
    token, before = tokens[at], tokens[at - 1] if at else ""
    if token == "me" and tokens[at + 1 : at + 2] == ["to"]:
        token = "i"
    if clause.terms or clause.reports or not (token in _SUBJECTS or _is_name(token)):
        return False
    return clause.about is About.UNSAID or token in _ONLY_SUBJECTS or before in ("and", "but", "so", ",")


def _set_subject(clause: Clause, tokens: list[str], at: int) -> None:
    token = tokens[at]
    listed = at > 1 and tokens[at - 1] in ("and", ",") and any(map(_is_name, tokens[max(at - 3, 0) : at - 1]))
    if not _is_name(token):
        joint = listed and tokens[at - 1] == "and"
        clause.about, clause.names = About.GROUP if joint else _SUBJECTS.get(token, About.SPEAKER), []
    elif tokens[at + 1 : at + 2] == ["'s"]:
        clause.about, clause.names = About.THING, []
    else:
        clause.about, clause.names = About.NAMED, [*(clause.names if listed else ()), token]
