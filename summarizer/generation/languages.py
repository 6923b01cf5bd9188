"""What a vocabulary says about the languages that its model knows."""

from collections import Counter

from tokenizers import Tokenizer

LANGUAGE_NAMES = {"ko": "Korean", "en": "English"}

PROBES = {
    "ko": (
        "내일 회의는 오후 세 시에 하기로 했어요. 자료는 제가 오늘 안에 보낼게요.",
        "이번 주말에 같이 저녁 먹을 사람 있어? 나는 토요일이 좋아.",
        "비가 많이 와서 여행은 다음 주로 미루자. 숙소에는 내가 전화할게.",
    ),
    "en": (
        "We agreed to move the meeting to three tomorrow. I will send the notes today.",
        "Does anyone want to have dinner this weekend? Saturday is good for me.",
        "It is raining hard, so the trip has to wait until next week. I will call the hotel.",
    ),
}

# A vocabulary made for a language needs about 0.5 (Korean) or 0.3 (English) tokens a character.
# One that can only spell it out needs about 3 or 0.6.
_MOST_TOKENS_A_CHARACTER = {"ko": 1.2, "en": 0.42}


def round_trips(tokenizer: Tokenizer, language: str) -> bool:
    """Most letters come back. A small vocabulary may lack a few, but a wrong one loses nearly all."""
    text = " ".join(PROBES[language])
    decoded = tokenizer.decode(tokenizer.encode(text).ids)
    sent, returned = (Counter(filter(str.isalpha, each.lower())) for each in (text, decoded))
    return (sent & returned).total() * 2 >= sent.total()


def languages_of(tokenizer: Tokenizer) -> tuple[str, ...]:
    def has_words_of(language: str) -> bool:
        text = " ".join(PROBES[language])
        characters = len(text.replace(" ", ""))
        return len(tokenizer.encode(text).ids) <= characters * _MOST_TOKENS_A_CHARACTER[language]

    return tuple(
        language for language in PROBES if has_words_of(language) and round_trips(tokenizer, language)
    )
