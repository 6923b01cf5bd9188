"""The references must say what the code does."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from bot.cli.app import app
from bot.commands.names import FOR_ADMINS, FOR_MEMBERS
from bot.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])


def first_cells(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return " ".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))


def test_the_settings_page_lists_every_setting_with_its_default():
    rows = re.findall(
        r"^\| `YOYAK_(\w+)` \| (.*?) \|", (ROOT / "docs/settings.md").read_text("utf-8"), re.MULTILINE
    )
    documented = {name.lower(): default for name, default in rows}
    assert set(documented) == set(Settings.model_fields)
    for name, field in Settings.model_fields.items():
        if field.default_factory is None and field.default not in (None, ""):
            assert documented[name].lower() == f"`{field.default}`".lower(), name


def test_the_commands_page_lists_every_command():
    cells = first_cells("commands.md")
    assert set(re.findall(r"`/(\w+)", cells)) == {*FOR_MEMBERS, *FOR_ADMINS}
    assert set(re.findall(r"`yoyak (\w+)", cells)) == set(get_command(app).commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_settings_and_files_that_exist(page):
    text = page.read_text(encoding="utf-8")
    assert {name.lower() for name in re.findall(r"YOYAK_([A-Z_]+)", text)} <= set(Settings.model_fields)
    linked = [page.parent / target for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)]
    named = [
        ROOT / path for path in re.findall(r"\b(?:bot|storage|summarizer|benchmarks|tests)/[\w/]+\.py", text)
    ]
    assert [path for path in linked + named if not path.exists()] == []
