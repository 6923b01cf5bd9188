import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import parse_dialogue
from summarizer.generation.models import Models
from summarizer.writer import Draft

TRUE = (parse_dialogue("Cy: The build is broken\nDi: I will fix it today"), "Di will fix the build today.")
MADE_UP = (parse_dialogue("Ann: Is lunch at noon?\nBob: Yes, pizza please"), "Zed will have pizza on Monday.")


@pytest.fixture(autouse=True)
def pairs(private_home, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    lines = [
        {
            "id": name,
            "turns": [{"speaker": m.speaker, "text": m.text} for m in messages],
            "summaries": [summary],
        }
        for name, (messages, summary) in {"made up": MADE_UP, "true": TRUE}.items()
    ]
    Path("pairs.jsonl").write_text("\n".join(map(json.dumps, lines)))


class Parrot:
    """Writes each pair's reference."""

    name = fingerprint = "parrot"

    def __init__(self):
        self.written = 0

    def write(self, topics, stop=None, progress=None):
        self.written += len(topics)
        return [[Draft(topic, [(TRUE if topic[0].speaker == "Cy" else MADE_UP)[1]])] for topic in topics]


@pytest.fixture
def model(monkeypatch):
    parrot = Parrot()
    monkeypatch.setattr(Models, "writer_for", lambda self, language: parrot)
    return parrot


def evaluate(*options):
    result = CliRunner().invoke(app, ["eval", "pairs.jsonl", *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(report):
    return {row["name"]: row for row in json.loads(report)["rows"]}


def test_the_table_has_nine_figures_for_the_engine_and_each_baseline():
    table = evaluate("--engine", "textrank")
    names = re.findall(r"^(\S.*?)(?: +\d+\.\d){9}$", table, re.MULTILINE)
    assert (names[0], names[-1]) == ("textrank", "first three")
    assert "model" not in table


def test_a_row_says_how_many_pairs_the_model_really_wrote(model):
    report = evaluate("--json", "--predictions", "out.jsonl")
    first = json.loads(report)["rows"][0]
    assert (json.loads(report)["generated"], json.loads(report)["quoted"]) == (1, 1)
    assert (first["name"], first["made_by"]) == ("parrot + textrank", {"parrot": 1, "textrank": 1})
    quoted, written = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert written == {"id": "true", "summary": TRUE[1]}
    assert quoted["summary"].startswith(("Ann: ", "Bob: "))
    assert "Zed" not in quoted["summary"]


def test_ungrounded_scores_what_the_model_wrote(model):
    grounded, ungrounded, *_ = json.loads(evaluate("--ungrounded", "--json"))["rows"]
    assert (ungrounded["name"], model.written) == ("parrot, ungrounded", 2)
    assert ungrounded["scores"]["rougeL"]["f1"] == 100 > grounded["scores"]["rougeL"]["f1"]


def test_a_model_of_which_nothing_held_gets_no_row(model):
    table = evaluate("--max-examples", "1")
    assert "A model wrote 0 of the summaries" in table
    assert model.name not in table


def test_a_model_that_cannot_load_fails_or_is_not_credited(tmp_path):
    broken = str(tmp_path / "data")
    Path(broken).mkdir()
    assert next(iter(rows(evaluate("--model", broken, "--json")))) == "textrank"
    with pytest.raises(YoyakError):
        evaluate("--engine", "model", "--model", broken)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--predictions", "./pairs.jsonl"], "would overwrite"),
        (["--predictions", "nowhere/out.jsonl"], "Cannot write"),
        (["--ungrounded"], "only quotes"),
    ],
)
def test_a_mistake_is_named_and_costs_nothing(options, problem):
    before = Path("pairs.jsonl").read_bytes()
    with pytest.raises(YoyakError, match=problem):
        evaluate("--engine", "textrank", *options)
    assert Path("pairs.jsonl").read_bytes() == before
