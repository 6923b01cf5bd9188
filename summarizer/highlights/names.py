"""Who is named in a message."""

import re
import unicodedata
from collections.abc import Mapping

from summarizer.text.korean import morphemes
from summarizer.text.normalize import URL

_FULL_KOREAN_NAME = re.compile(
    r"(?:남궁|황보|제갈|선우|독고|[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉])([가-힣]{2})"
)
_TITLE = r"(?:님|씨|쌤|샘|선생|선배|후배|언니|누나|오빠|형|학생|군|양|대리|과장|차장|부장|팀장|실장|이사|대표|매니저|주임|책임|프로|사원|교수)님?"
_TO_A_PERSON = r"(?:한테|에게|께)[서는도만]?"
_PARTICLE = rf"(?:{_TO_A_PERSON}|[은는이가을를도만의와과랑네요]|이랑|하고|[꺼거껀건]|부터|보고|말고|이?[가는도를랑네의나]?[요])?"
_SUFFIX = (
    rf"(?P<address>이? ?{_TITLE}{_PARTICLE}|[아야]|이?{_TO_A_PERSON}|이[가는도를랑네꺼]|이?(?= (?:너|넌|니가|네가)))"
    rf"|{_PARTICLE}"
)
_EVERYDAY_ENGLISH = frozenset(
    [
        "will",
        "may",
        "mark",
        "bill",
        "grant",
        "hope",
        "joy",
        "rose",
        "april",
        "june",
        "august",
        "art",
        "pat",
        "sue",
        "rob",
        "max",
        "ray",
        "drew",
        "chase",
        "guy",
        "jack",
        "dawn",
        "faith",
        "grace",
        "summer",
        "sky",
        "bob",
        "frank",
        "rich",
        "nick",
        "chuck",
        "don",
        "lee",
        "dev",
        "sunny",
        "miles",
        "page",
        "penny",
        "ben",
        "an",
        "so",
        "do",
        "he",
        "me",
        "the",
        "a",
        "i",
        "admin",
        "user",
        "test",
        "team",
        "bot",
    ]
)
_GREETED = re.compile(r"\b(?:hi|hey|thanks|thx|cc|ask|ping|tell)\W{1,3}$", re.IGNORECASE)
_NAME_PARTS = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_HANGUL_WORD = re.compile(r"[가-힣]{2,}")


class Names:
    def __init__(self, people: Mapping[str, str]) -> None:
        """`people` tells whom each name or handle stands for. A short form that two share names both."""
        self._people: dict[str, set[str]] = {}
        for name, person in people.items():
            for form in _forms(name):
                self._people.setdefault(form, set()).add(person)
        forms = "|".join(map(re.escape, sorted(self._people, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(
            rf"(?<![\w@./])(?P<at>@)?(?P<name>{forms})(?:{_SUFFIX})(?![^\Wㄱ-ㅣ]|@|[.-]\w|['’]t)",
            re.IGNORECASE,
        )

    def named_in(self, text: str) -> set[str]:
        text = URL.sub(" ", unicodedata.normalize("NFC", text))
        return {
            person
            for match in self._pattern.finditer(text)
            if match["at"] or match["address"] is not None or not _is_everyday_word(match)
            for person in self._people.get(match["name"].lower(), ())
        }


def _forms(name: str) -> set[str]:
    name = unicodedata.normalize("NFC", name).strip().removeprefix("@").lower()
    parts = _NAME_PARTS.findall(name)
    korean = [part.removesuffix("님") for part in parts if _HANGUL_WORD.fullmatch(part)]
    given = [match[1] for part in korean if (match := _FULL_KOREAN_NAME.fullmatch(part))]
    # The parts of a handle, such as dev_ops, are not names.
    first = parts[:1] if len(parts) == 1 or " " in name else []
    return {form for form in (*korean, *given, *first) if len(form) > 1} | ({name} - {""})


def _is_everyday_word(match: re.Match[str]) -> bool:
    """Whether a name such as 하늘 or Will is just a word here."""
    name = match["name"]
    before, after = match.string[max(match.start() - 10, 0) : match.start()], match.string[match.end() :][:1]
    if len(name) == 1:
        return True
    if after in (",", ":") and not before.strip():
        return False
    if name.lower() in _EVERYDAY_ENGLISH:
        capitalised_midway = name.istitle() and before.rstrip()[-1:] not in ".!?"
        return not (_GREETED.search(before) or capitalised_midway)
    return [morpheme.tag for morpheme in morphemes(name)] in (["NNG"], ["NP"], ["MAG"])
