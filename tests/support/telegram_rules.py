"""What Telegram accepts: its HTML, its limits, and the published description of each method."""

import json
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

SPEC = Path(__file__).parents[3] / "shared/specs/telegram-bot-api-10.1/api.json"
TAGS = {"b", "i", "u", "s", "a", "code", "pre", "blockquote"}


@dataclass
class Parsed:
    text: str = ""
    entities: int = 0
    links: list = field(default_factory=list)


def parse_html(markup):
    """Raises ValueError for what Telegram would refuse or silently cut."""
    parsed, open_tags = Parsed(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag not in TAGS:
                raise ValueError(f"can't parse entities: unsupported start tag {tag}")
            open_tags.append(tag)
            parsed.entities += 1
            parsed.links += [value for name, value in attributes if name == "href"]

        def handle_endtag(self, tag):
            if not open_tags or open_tags.pop() != tag:
                raise ValueError(f"can't parse entities: unmatched end tag {tag}")

        def handle_data(self, data):
            parsed.text += data

    reader = Reader()
    reader.feed(markup)
    reader.close()
    if open_tags or markup.count("<") != 2 * parsed.entities:
        raise ValueError("can't parse entities: unclosed tag")
    if not 0 < len(parsed.text.strip()) <= 4096 or len(markup.encode()) > 32768 or parsed.entities > 100:
        raise ValueError("message is empty or too long")
    return parsed


@cache
def _spec():
    return json.loads(SPEC.read_text()) if SPEC.exists() else None


def spec_violations(method, parameters):
    if not (spec := _spec()):
        return []
    if method not in spec["methods"]:
        return [f"no method {method}"]
    return _object_violations(method, spec["methods"][method], parameters)


def _object_violations(path, description, value):
    fields = {field["name"]: field for field in description.get("fields", [])}
    wrong = [
        f"{path} lacks {name}" for name, field in fields.items() if field["required"] and name not in value
    ]
    return wrong + [
        f"{path}.{name} is unknown or of the wrong type"
        for name, item in value.items()
        if name not in fields or not any(_is(kind, item) for kind in fields[name]["types"])
    ]


def _is(kind, value):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is(kind.removeprefix("Array of "), item) for item in value)
    if simple := {"Integer": int, "String": str, "Boolean": bool, "Float": float}.get(kind):
        return type(value) is simple
    description = _spec()["types"][kind]
    if "subtypes" in description:
        return any(_is(subtype, value) for subtype in description["subtypes"])
    return isinstance(value, dict) and not _object_violations(kind, description, value)
