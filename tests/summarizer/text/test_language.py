import unicodedata

import pytest

from summarizer.text.language import detect_language


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("ko", ["내일 회의 몇 시야?", "세 시"]),
        ("ko", ["staging deploy 했는데 health check timeout 나요", "rollback 할게요"]),
        ("ko", ["이거 봐 https://example.com/a/very/long/path/in/english/words/only"]),
        ("ko", [unicodedata.normalize("NFD", "내일 회의 몇 시야?")]),
        ("en", ["are we still on for tomorrow?", "yes, see you at the 김밥 place at noon"]),
        ("es", ["¿a qué hora es la reunión?", "no sé, creo que a las cuatro"]),
        ("es", ["no me gusta el plan", "ok pero es lo que hay"]),
        ("pt", ["você vai amanhã?", "não sei, acho que sim"]),
        ("fr", ["on se voit demain ?", "oui, je suis dans le train"]),
        ("de", ["was machen wir morgen?", "ich will in die Stadt"]),
        ("nl", ["is het morgen of vandaag?", "ik weet het niet, we zien wel"]),
        ("pl", ["to jest dobry pomysł", "nie wiem czy to się uda"]),
        ("id", ["besok kita meeting jam berapa?", "aku bisa jam tiga"]),
        ("ja", ["明日の会議は何時ですか", "三時からです"]),
        ("zh", ["明天几点开会", "下午三点"]),
        ("ru", ["во сколько встреча?", "в три часа"]),
        ("th", ["พรุ่งนี้ประชุมกี่โมง"]),
        ("und", ["tutaonana kesho asubuhi sokoni", "sawa rafiki yangu"]),
        ("und", ["ხვალ შევხვდებით ok"]),
        ("und", ["👍", "123"]),
        ("und", []),
    ],
)
def test_the_language_is_named(language, texts):
    assert detect_language(iter(texts)) == language


def test_a_long_chat_is_judged_by_all_of_it():
    assert detect_language(["see you there"] * 500 + ["내일 거기서 봐요"] * 5000) == "ko"
