import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.errors import YoyakError
from summarizer.evaluation import pairs
from summarizer.evaluation.pairs import read_pairs

TURNS = [("수아", '내일 "10:30", 역 앞에서 봐'), ("건우", "좋아\nhttps://example.com/map")]
SUMMARY = "역 앞에서 만난다."
LINE = json.dumps(
    {"id": "a", "turns": [{"speaker": who, "text": text} for who, text in TURNS], "summaries": [SUMMARY]},
    ensure_ascii=False,
)
DIALOGUE = "\n".join(f"{who}: {said}" for who, said in TURNS)
UTTERANCES = [{"participantID": who, "utterance": text} for who, text in TURNS]
HEADER = {"dialogueInfo": {"dialogueID": "a", "topic": "여가 생활"}}
AI_HUB = {
    "numberOfItems": 1,
    "data": [{"header": HEADER, "body": {"dialogue": UTTERANCES, "summary": SUMMARY}}],
}


def table(delimiter=",", header=("id", "dialogue", "summary")):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, ("a", DIALOGUE, SUMMARY)])
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "pairs"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_pairs(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"\r\n{LINE}\r\n\r\n",
        f"[{LINE}]",
        gzip.compress(LINE.encode(), mtime=0),
        LINE.encode("utf-16"),
        json.dumps(AI_HUB),
        json.dumps(AI_HUB, indent=2, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps([{"id": "a", "summary": SUMMARY, "dialogue": DIALOGUE}]),
        LINE.replace(f'"summaries": ["{SUMMARY}"]', f'"summary": "{SUMMARY}"'),
        table(),
        table().encode("cp949"),
        table(";"),
        table("\t", (" ID", "Dialogue ", "SUMMARY")),
        "Our dialogue, with summaries,,\r\n,,\r\n" + table() + ",,\r\n",
    ],
    ids=range(14),
)
def test_every_format_gives_the_same_pair(read, content):
    [pair] = read(content)
    assert [(message.speaker, message.text) for message in pair.messages] == TURNS
    assert (pair.id, list(pair.summaries)) == ("a", [SUMMARY])


def test_the_sns_set_has_topics_and_no_summaries(read):
    sns = json.dumps({"data": [{"header": HEADER, "body": UTTERANCES}]})
    [pair] = read(sns, need_summaries=False)
    assert (pair.topic, len(pair.messages), list(pair.summaries)) == ("여가 생활", 2, [])
    with pytest.raises(YoyakError, match="dialogue 1 has no summary"):
        read(sns)


def test_numbered_summary_columns_are_all_references(read):
    [pair] = read("dialogue,summary1,summary2\nA: hi,One.,Two.\n")
    assert (pair.id, list(pair.summaries)) == ("1", ["One.", "Two."])


def test_a_line_that_opens_with_a_time_continues_the_turn(read):
    [pair] = read('dialogue,summary\n"A: come at\n10:30 sharp\nB: ok",S.\n')
    assert [message.text for message in pair.messages] == ["come at\n10:30 sharp", "ok"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "no dialogues"),
        (f"{LINE}\n\n{LINE[:-1]}\n{LINE}\n", "line 3 is not valid JSON"),
        (f'{LINE}\n{{"id": "b"}}\n', "line 2 is not a pair"),
        (f"{LINE}\n7\n", "line 2 is not a pair"),
        (f"{LINE}\n[1]\n", "line 2"),
        ('{"turns": [{"speaker": "A", "text": null}], "summaries": ["x"]}', "line 1 is not a pair"),
        ('{"turns": [], "summaries": ["x"]}', "line 1 has an empty dialogue"),
        ('{"turns": [{"speaker": "A", "text": "hi"}], "summaries": [" "]}', "line 1 has no summary"),
        ('{\n"data": [\n{"body": }\n]}', "line 3 is not valid JSON"),
        ('{"data": [{"body": {"summary": "x"}}]}', "dialogue 1 is not a pair"),
        ("[" * 100_000, "nested too deeply"),
        ('dialogue,summary\n"A: hi\nB: yo",S.\nno speaker,S.\n', "line 4: .*`Name: text`"),
        ("dialogue,summary\nA: hi, you,S.\n", "line 2 .*more cells"),
        ("dialogue,summary,\nA: hi, you,S.\n", "line 2 .*more cells"),
        ('dialogue,summary\n"A: hi,S.\n', "line 2 is not valid CSV"),
        ("text,label\nhi,1\n", "`dialogue` column"),
        (gzip.compress(LINE.encode(), mtime=0)[:-12], "cut short"),
    ],
    ids=range(17),
)
def test_bad_input_is_named_by_its_place(read, content, problem):
    with pytest.raises(YoyakError, match=problem):
        read(content)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "nowhere", tmp_path):
        with pytest.raises(YoyakError, match="readable file"):
            read_pairs(path)


def test_the_size_limit_counts_unpacked_bytes(read, monkeypatch):
    monkeypatch.setattr(pairs, "MAX_BYTES", 10_000)
    with pytest.raises(YoyakError, match="split it"):
        read(gzip.compress(b" " * 10_001))


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["data", "body", "header", "dialogue", "turns", "speaker", "text", "summaries"]),
            inner,
        )
    ),
)


@given(value=JSON)
def test_any_json_gives_pairs_or_a_message(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(value))
    try:
        found = read_pairs(path)
    except YoyakError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        assert all(pair.messages and pair.summaries for pair in found)
