import json
from dataclasses import replace

import pytest

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import load_tokenizer
from summarizer.generation.profile import KNOWN_PROFILES, PROFILE_FILE, Profile, profile_for
from summarizer.options import DEFAULT_MODELS
from tests.support.checkpoints import CHAT_PROFILE


def test_each_default_model_has_a_profile_for_its_language_at_any_revision(tmp_path):
    for language, name in DEFAULT_MODELS.items():
        assert profile_for(f"{name}@v2", tmp_path) == KNOWN_PROFILES[name]
        assert KNOWN_PROFILES[name].languages == (language,)


def test_a_copy_of_the_korean_default_is_known_by_its_separator(korean):
    assert profile_for("my-copy", korean) == CHAT_PROFILE


def test_kobart_is_taken_for_korean_only(shared):
    assert profile_for("any", shared / "data" / "kobart") == Profile(languages=("ko",))


def test_a_saved_profile_comes_back(korean):
    profile = Profile(languages=("ko", "en"), separator=" | ", drop="ㅋ+", beams=2)
    profile.save(korean)
    assert profile_for("any", korean) == profile


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_file_overrides_only_what_it_names(korean, encoding):
    (korean / PROFILE_FILE).write_text('{\r\n"beams": 8, "prefix": "요약: "\r\n}', encoding=encoding)
    assert profile_for("any", korean) == replace(CHAT_PROFILE, beams=8, prefix="요약: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"beems": 2}', "beems"),
        ('{"beams": "many"}', "beams"),
        ('{"beams": 0}', "beams must be from 1 to 32"),
        ('{"languages": ["kr"]}', "not 'kr'"),
        ('{"drop": "("}', "drop is not a regular expression"),
        ('{"beams": 2,}', "not valid JSON"),
        ("[]", "one JSON object"),
    ],
)
def test_a_wrong_profile_file_is_named_with_its_fault(korean, text, cause):
    (korean / PROFILE_FILE).write_text(text)
    with pytest.raises(YoyakError, match=f"{PROFILE_FILE}.*{cause}"):
        profile_for("any", korean)


def test_a_guess_stays_within_the_models_positions(english, tmp_path):
    (tmp_path / "tokenizer.json").write_bytes((english / "tokenizer.json").read_bytes())
    (tmp_path / "config.json").write_text('{"max_position_embeddings": 64}')
    profile = profile_for("any", tmp_path)
    assert (profile.languages, profile.max_input_tokens, profile.max_output_tokens) == (("en",), 64, 63)


def test_truncation_and_padding_saved_with_a_tokenizer_are_ignored(korean):
    tokenizer = load_tokenizer(korean)
    expected = [tokenizer.encode(text).ids for text in ("강릉", "강릉 " * 9)]
    tokenizer.enable_truncation(4)
    tokenizer.enable_padding(length=4)
    tokenizer.save(str(korean / "tokenizer.json"))
    assert [load_tokenizer(korean).encode(text).ids for text in ("강릉", "강릉 " * 9)] == expected


def test_tokens_listed_only_in_added_tokens_json_get_their_ids(korean):
    size = load_tokenizer(korean).get_vocab_size()
    listed = {"[b]": size + 1, "[a]": size}
    (korean / "added_tokens.json").write_text(json.dumps(listed))
    assert {token: load_tokenizer(korean).token_to_id(token) for token in listed} == listed
