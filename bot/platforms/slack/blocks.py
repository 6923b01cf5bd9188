"""A document as Block Kit, within its limits, with members' text unable to ping or to pose as a link."""

import re
from collections.abc import Iterator
from html import escape

from bot.platforms.payloads import Json
from bot.platforms.slack.entries import TS
from bot.render.document import Button, Document, Line, Section, Source, Span, Style, fit, visible

MOST_BLOCKS = 50
LONGEST_TEXT = 3000
LONGEST_SPAN = 1800
LONGEST_POST = 12_000
LONGEST_LABEL = 75
BUTTON_PREFIX = "yoyak_"

_EVERYONE = re.compile(r"@(?=(?:channel|here|everyone|group)\b)", re.IGNORECASE | re.ASCII)
# With a user name before its host, an address can pose as another.
_ADDRESS = re.compile(r"(?i)https?://[^\s/?#@\\]+(?:[/?#]\S*)?")


def to_message(document: Document, workspace_url: str, channel: str) -> Json:
    def blocks(candidate: Document) -> list[Json]:
        return [block for section in candidate.sections for block in _blocks(section, workspace_url, channel)]

    def fits(candidate: Document) -> bool:
        texts = [(block.get("text") or block["elements"][0])["text"] for block in blocks(candidate)]
        return len(texts) + len(candidate.buttons) <= MOST_BLOCKS and sum(map(len, texts)) <= LONGEST_POST

    document = fit(document, fits)
    rows = [_buttons(number, row) for number, row in enumerate(document.buttons)]
    return {"text": _fallback(document), "blocks": [*blocks(document), *rows]}


def _fallback(document: Document) -> str:
    """What notifications show, and screen readers read."""
    lines = (line for section in document.sections for line in section.lines)
    text = "\n".join("".join(_inert(span.text) for span in line.spans if not span.source) for line in lines)
    return _clipped(text.encode()[: LONGEST_TEXT + 4].decode(errors="ignore"), LONGEST_TEXT)


def _blocks(section: Section, workspace_url: str, channel: str) -> Iterator[Json]:
    texts = [""]
    for line in section.lines:
        text = _line(line, workspace_url, channel)
        if len(texts[-1]) + len(text) >= LONGEST_TEXT:
            texts.append("")
        texts[-1] += text + "\n"
    for text in filter(None, map(str.strip, texts)):
        # Without `verbatim`, Slack would turn a plain @name into a mention.
        markup = {"type": "mrkdwn", "text": text, "verbatim": True}
        small = section.folded or section.kind in ("header", "note")
        yield {"type": "context", "elements": [markup]} if small else {"type": "section", "text": markup}


def _line(line: Line, workspace_url: str, channel: str) -> str:
    parts = [
        _link(span, span.source, workspace_url, channel) if span.source else _span(span)
        for span in line.spans
    ]
    while sum(map(len, parts)) >= LONGEST_TEXT:
        parts.pop()
    return "".join(parts)


def _span(span: Span) -> str:
    text = _inert(span.text)
    if span.style is Style.URL and _ADDRESS.fullmatch(text) and len(text) <= LONGEST_SPAN:
        return f"<{text.replace('＠', '%40').replace('|', '%7C')}>"
    text = _clipped(text, LONGEST_SPAN)
    return f"*{text.replace('*', '∗')}*" if span.style is Style.BOLD else text


def _link(span: Span, source: Source, workspace_url: str, channel: str) -> str:
    """In the form that chat.getPermalink gives, which would take one call for each link."""
    ts = source.id
    if not TS.fullmatch(ts):
        return f"({_inert(source.label)})"  # Imported from elsewhere.
    url = f"{workspace_url}/archives/{channel}/p{ts.replace('.', '')}"
    if source.thread and source.thread != ts and TS.fullmatch(source.thread):
        url += f"?thread_ts={source.thread}&cid={channel}"
    return f"<{_inert(url)}|{span.text}>"


def _buttons(row_number: int, row: tuple[Button, ...]) -> Json:
    elements = [
        {
            "type": "button",
            "action_id": f"{BUTTON_PREFIX}{row_number}_{number}",
            "text": {"type": "plain_text", "text": button.label[:LONGEST_LABEL]},
            "value": button.command,
        }
        for number, button in enumerate(row)
    ]
    return {"type": "actions", "elements": elements}


def _inert(text: str) -> str:
    return escape(_EVERYONE.sub("＠", visible(text)), quote=False)


def _clipped(escaped: str, longest: int) -> str:
    return escaped if len(escaped) <= longest else re.sub(r"&\w{0,3}$", "", escaped[: longest - 1]) + "…"
