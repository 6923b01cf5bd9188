"""Splits a candidate into sentences, and knows what no summary looks like."""

import re
from collections import Counter

from summarizer.grounding import korean
from summarizer.grounding.cast import MARK
from summarizer.text.normalize import URL

_BREAK = re.compile(
    r"(?:(?<=[.!?])|(?<=[.!?][\"”)]))(?<!\b[MD]r\.)(?<!\bMrs\.)(?<!\b(?:Ms|St|vs|No)\.)"
    r"(?<!\bProf\.)(?<!^[A-Z]\.)(?<!\b[ei]\.[ge]\.)(?<!\.\.) "
    r"|(?<=[가-힣]다\.)(?=[가-힣])"
)
# The full stops of "5 p.m. at", "Dec. 21" and "approx. $5" end no sentence.
_CONTINUES = re.compile(
    r"(?:\b[ap]\.m|\betc|\b[A-Z]\.[A-Z]|\bInc)\. [a-z]$"
    r"|(?i:\b(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu(?:rs)?|fri|sat|sun|approx|ca|no))"
    r"\. [\da-z$€£]$"
)
_MASK = re.compile(
    r"#@|@[가-힣]{1,8}#|#[가-힣]{1,8}#|</?[\w |-]{1,30}>"
    r"|\[(?:sep|bos|eos|pad|unk|cls|mask)\]|\b(?:file|photo)_[a-z]{3,8}\b|[\ufffd⁇▁]",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”|(?<!\w)'[^']*'(?![a-z])")
_TRANSCRIPT = re.compile(rf"{MARK}\|? ?:|^[^\s:]+: ")
# Questions, bot commands, and a name that only said whom a message was for.
_ADDRESS = re.compile(
    rf"\?|(?<!\S)![A-Za-z]| \| |^{MARK}(?: {MARK} |, (?!who|and|his|her|an? |the )[a-z])"
    rf"|\b(?:uses|using|installs) {MARK}(?!')|\brecommends {MARK}(?:[.,]| if)"
)
# Generated text has no speaker, so its "I" and "you" are nobody.
_PERSONAL = re.compile(
    r"(?:\b(?:I|i|my|me|we|our|your?)|^(?:My|We|Our|Your?))\b(?![.-]\w)"
    r"|(?<![가-힣])(?:내가|제가|나는|저는|니가|너는)(?![가-힣])"
)
_STUTTER = re.compile(
    r"(?<!\S)(\S{1,40}(?: \S{1,40}){0,5}?),? (?:and |or )?\1(?![\w'-])|([^\W\d]{1,8}?)\2{3}"
)
_LIST = re.compile(rf"{MARK}(?:(?:,? and |, ?|[와과랑] ?)(?:{MARK}|[A-Z][a-z]+))+(?!'s)")
_OPEN_END = re.compile(r"\b(?:a|an|the|and|or|but|because|his|their|if|whether)[.!]$|\.\.$|[,:;(-]\s*\.$")
_LOOP_WORDS = 5


def sentences(candidate: str) -> list[str]:
    found: list[str] = []
    for part in filter(None, _BREAK.split(" ".join(candidate.split()))):
        unclosed = found and (found[-1].count('"') % 2 or found[-1].count("(") > found[-1].count(")"))
        if unclosed or (found and _CONTINUES.search(f"{found[-1][-12:]} {part[0]}")):
            found[-1] += f" {part}"
        else:
            found.append(part)
    return found


def flaw(sentence: str, marked: str) -> str | None:
    """What is wrong with it as a sentence. `marked` is the same with the speakers' names marked."""
    marked = URL.sub("link", marked).replace("’", "'")
    unquoted = _QUOTED.sub("quotation", marked)
    if _MASK.search(marked):
        return "mask token"
    if _TRANSCRIPT.search(unquoted):
        return "transcript"
    if _PERSONAL.search(unquoted) or _ADDRESS.search(unquoted):
        return "copied chat"
    if _loops(marked):
        return "loop"
    return None if _is_finished(sentence) else "cut off"


def _loops(marked: str) -> bool:
    words = re.findall(rf"\w+|{MARK}", marked.lower())
    runs = Counter(zip(*(words[skip:] for skip in range(_LOOP_WORDS)), strict=False))
    lists = (re.findall(MARK, names) for names in _LIST.findall(marked))
    return (
        max(runs.values(), default=0) > 1
        or any(len(set(names)) < len(names) for names in lists)
        or any(
            not re.fullmatch(r"her|had|that|[\d.,]+", stutter[1] or "")
            for stutter in _STUTTER.finditer(marked)
        )
    )


def _is_finished(sentence: str) -> bool:
    if sentence.count('"') % 2 or sentence.count("(") > sentence.count(")") or _OPEN_END.search(sentence):
        return False
    if re.search(r"[가-힣][.!]?$", sentence):
        return korean.is_finished(sentence)
    # "Logitech, Inc." has no verb.
    return any(map(str.islower, sentence.split())) and sentence.rstrip("\"”')").endswith((".", "!"))
