"""What Slack accepts and shows: Block Kit's limits, its markup, and the description of each method."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

SPECS = Path(__file__).parents[3] / "shared/specs/slack-api-ref/methods"


@dataclass
class Shown:
    text: str = ""
    links: list = field(default_factory=list)
    """Each address with its label, which is empty when the address itself shows."""
    buttons: dict = field(default_factory=dict)


def escaped(text):
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescaped(markup):
    return markup.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def show(message):
    """Raises ValueError for what Slack would refuse, and for anything that would ping."""
    shown, texts = Shown(), []

    def element(found):
        address, _, label = found[1].partition("|")
        _require(re.match("(?i)https?://", address), "a mention")
        shown.links.append((unescaped(address), label))
        return label or address

    _require(0 < len(message["text"]) <= 4000 and not re.search("[<>]", message["text"]), "a bad fallback")
    _require(not re.search(r"@(channel|here|everyone)\b", json.dumps(message)), "a call to everyone")
    blocks = message.get("blocks") or []
    _require(len(blocks) <= 50, "too many blocks")
    for block in blocks:
        if block["type"] == "actions":
            buttons = block["elements"]
            _require(len({button["action_id"] for button in buttons}) == len(buttons) <= 25, "bad buttons")
            _require(
                all(len(b["text"]["text"]) <= 75 and 0 < len(b["value"]) <= 2000 for b in buttons),
                "a bad button",
            )
            shown.buttons |= {button["text"]["text"]: button for button in buttons}
            continue
        for text in [block["text"]] if block["type"] == "section" else block["elements"]:
            _require(0 < len(text["text"]) <= 3000, "a text that is empty or too long")
            _require(text["verbatim"], "a text in which Slack would look for mentions")
            plain = re.sub("<([^<>]*)>", element, text["text"])
            _require(not re.search("[<>]", plain), "a stray bracket")
            texts.append(re.sub(r"(?<!\w)\*([^*\n]+)\*", r"\1", plain))
    shown.text = unescaped("\n\n".join(texts) if blocks else message["text"])
    return shown


def _require(condition, fault):
    if not condition:
        raise ValueError(f"invalid_blocks: {fault}")


@cache
def _arguments(method):
    path = SPECS / f"{method}.json"
    return json.loads(path.read_text())["args"] if path.exists() else None


def spec_violations(method, given):
    if not SPECS.is_dir():
        return []
    if not (described := _arguments(method)):
        return [f"no method {method}"]
    lacking = [f"{method} lacks {name}" for name in described["required"] if name not in (*given, "token")]
    return lacking + [f"{method} has no {name}" for name in given if name not in described["properties"]]
