"""A document as Telegram's HTML, within its limits, with members' text unable to ping or to act."""

import re
from html import escape

from bot.render.document import Document, Line, Source, Span, Style, fit, visible

LONGEST_TEXT = 4096
LONGEST_MARKUP = 32_768
MOST_ENTITIES = 100

_TAGS = {Style.BOLD: "b", Style.QUOTE: "i"}
_WORD_JOINER = "\u2060"
_ADDRESS_OR_SIGN = re.compile(r"(?i:https?)://[A-Za-z0-9.-]+\.[A-Za-z]{2,}/[!-~]*|@|(?<![\w/<])/(?=\w)")
_EMAIL_DOMAIN = re.compile(r"[A-Za-z0-9-]+\.[A-Za-z]{2}")
_FOUND_BY_TELEGRAM = re.compile(r"\S*(?:\w\.\w\w|[#$/]\w)\S*")
"""Roughly what Telegram turns into entities by itself; these count towards its limit too."""


def to_html(document: Document, chat_id: str) -> str:
    def fits(candidate: Document) -> bool:
        markup = _html(candidate, chat_id)
        text = re.sub("<[^>]*>", "", markup)
        entities = markup.count("</") + sum(
            bool(_FOUND_BY_TELEGRAM.match(word[-200:])) for word in text.split()
        )
        shown = len(re.sub(r"&\w+;", "&", text).encode("utf-16-le")) // 2
        return shown <= LONGEST_TEXT and entities <= MOST_ENTITIES and len(markup.encode()) <= LONGEST_MARKUP

    return _html(fit(document, fits), chat_id)


def _html(document: Document, chat_id: str) -> str:
    blocks: list[str] = []
    folded: list[str] = []
    for section, following in zip(document.sections, (*document.sections[1:], None), strict=True):
        text = "\n".join(_line(line, chat_id) for line in section.lines)
        (folded if section.folded else blocks).append(text)
        if folded and not (following and following.folded):
            blocks.append("<blockquote expandable>" + "\n\n".join(folded) + "</blockquote>")
            folded = []
    return "\n\n".join(blocks)


def _line(line: Line, chat_id: str) -> str:
    return "".join(_span(span, chat_id) for span in line.spans)


def _span(span: Span, chat_id: str) -> str:
    if span.source:
        url = _link(span.source, chat_id)
        return f'<a href="{url}">{span.text}</a>' if url else f"({_inert(span.source.label)})"
    text = escape(span.text, quote=False) if span.style is Style.OWN else _inert(span.text)
    tag = _TAGS.get(span.style)
    return f"<{tag}>{text}</{tag}>" if tag else text


def _link(source: Source, chat_id: str) -> str | None:
    """Basic groups have no links, nor do messages that were imported or written before a move."""
    # A basic group's id can begin with -100 too, but is shorter.
    if int(chat_id) > -(10**12) or not (source.id.isascii() and source.id.isdigit()):
        return None
    room = f"{source.thread}/" if source.thread and source.thread.isdigit() else ""
    return f"https://t.me/c/{-int(chat_id) - 10**12}/{room}{source.id}"


def _inert(text: str) -> str:
    def defuse(found: re.Match[str]) -> str:
        if found[0] == "/":
            # Otherwise a quoted "/forget" would run when tapped.
            return "/" + _WORD_JOINER
        if found[0] != "@":
            return found[0].replace("@", "%40")
        before = text[found.start() - 1 : found.start()]
        return (
            "@" if before.isascii() and before.isalnum() and _EMAIL_DOMAIN.match(text, found.end()) else "＠"
        )

    text = visible(text)
    return escape(_ADDRESS_OR_SIGN.sub(defuse, text), quote=False)
