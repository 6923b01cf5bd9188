from string import Formatter

from bot.locales import catalog


def fields(entry):
    template = entry if isinstance(entry, str) else entry[-1]
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_both_languages_have_every_sentence_with_the_same_blanks():
    korean, english = ({key: fields(entry) for key, entry in catalog(code).items()} for code in ("ko", "en"))
    assert korean == english
