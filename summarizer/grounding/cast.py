"""The people who speak, and the forms of their names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from summarizer.decoding import composed
from summarizer.grounding.lexicon import word_set
from summarizer.text.korean import morphemes

# A speaker's name becomes one private-use character, which no later step takes for a word or a number.
_FIRST_MARK = 0xF0000
MARK = "[\U000f0000-\U000ffffd]"

_LONG_NAME = 6
_AFTER_KOREAN_NAME = r"(?=$|[^가-힣]|[이가은는을를의도만과와랑한에께님씨아야네쌤형언누오])"
_EVERYDAY_WORDS = word_set("""
    a i me my you the and will may can hope mark bill grace pat sue rob chase""")


class Cast:
    def __init__(self, speakers: Iterable[str]) -> None:
        self.marks = {speaker: chr(_FIRST_MARK + n) for n, speaker in enumerate(dict.fromkeys(speakers))}
        bearers = defaultdict(set)
        for speaker, mark in self.marks.items():
            for form in _short_forms(composed(speaker)):
                bearers[form.lower()].add(mark)
        # A surname that two people share names neither.
        self._forms = {form: min(marks) for form, marks in bearers.items() if len(marks) == 1}
        self._forms |= {
            composed(speaker).lower(): mark
            for speaker, mark in self.marks.items()
            if any(map(str.isalpha, speaker))
        }
        forms = "|".join(map(_pattern, sorted(self._forms, key=len, reverse=True)))
        self._names = re.compile(f"{MARK}|{forms}" if forms else MARK, re.IGNORECASE)
        self._halves = [speaker.split() for speaker in self.marks if len(speaker.split()) == 2]

    def marked(self, text: str) -> str:
        return self._names.sub(self._mark, composed(text))

    def mixes_names(self, text: str) -> bool:
        """One person's first name before another's surname."""
        present = [halves for halves in self._halves if any(half in text for half in halves)]
        names = {f"{first} {last}" for first, _ in present for _, last in present}
        return any(name in text for name in names - self.marks.keys())

    def resembles_a_name(self, word: str) -> bool:
        return len(word) >= _LONG_NAME and bool(get_close_matches(word, self._forms, cutoff=0.8))

    def _mark(self, name: re.Match[str]) -> str:
        if name[0] in _EVERYDAY_WORDS and name[0] not in self.marks:
            return name[0]
        return self._forms.get(name[0].lower(), " ")


def _short_forms(speaker: str) -> list[str]:
    parts = [part for part in re.split(r"[\s/()\[\],]+", speaker) if len(part) > 1 and part.isalpha()]
    # In 타일 김사장, the first word is a trade.
    parts = [part for part in parts if part == parts[-1] or not _is_korean_noun(part)]
    # 김민수 is 민수, and 미소총무 is 총무.
    given_names = [part[-2:] for part in parts if re.fullmatch("[가-힣]{3,4}", part)]
    return [part for part in parts if not part.islower()] + given_names


def _is_korean_noun(word: str) -> bool:
    return not word.isascii() and [part.tag for part in morphemes(word)] == ["NNG"]


def _pattern(form: str) -> str:
    start = r"(?<![\w/.])" if form[0].isalnum() else ""
    end = _AFTER_KOREAN_NAME if "가" <= form[-1] <= "힣" else r"(?![a-z0-9_]|\.[a-z]{2})"
    return start + re.escape(form) + end
