"""Slack's message markup as the text that a member sees. Shared by the live adapter and the export reader."""

import re
from collections.abc import Mapping

# Slack escapes every angle bracket that a member types, so the ones that remain are its own.
_ELEMENT = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_REFERENCE = re.compile(r"<(?:[@#]|!subteam\^)([A-Z0-9]+)(?:\|[^<>]*)?>")
_EMOJI = r"(?<![A-Za-z0-9]):(?P<emoji>[a-z0-9_+'-]{1,80}):(?::skin-tone-(?P<tone>[2-6]):)?"
_TOKEN = re.compile(rf"{_ELEMENT.pattern}|(?P<code>```.*?```|`[^`\n]+`)|{_EMOJI}", re.DOTALL)
_SKIN_TONES = dict(zip("23456", "🏻🏼🏽🏾🏿", strict=True))


def referenced_ids(raw: str) -> set[str]:
    """The users (U…, W…), channels (C…, G…) and user groups (S…) whose names `to_text` would look up."""
    return set(_REFERENCE.findall(raw))


def to_text(raw: str, names: Mapping[str, str]) -> str:
    """`names` maps ids to names without @ or #. A link keeps its address: `label (address)`."""

    def element(match: re.Match[str]) -> str:
        return _element(match[1], match[2], names)

    def token(match: re.Match[str]) -> str:
        if match["code"]:
            return _ELEMENT.sub(element, match["code"])
        return _emoji(match) if match["emoji"] else element(match)

    # Slack escapes only these three, so html.unescape would damage an address such as ?a=1&copy=2.
    return _TOKEN.sub(token, raw).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _element(target: str, label: str | None, names: Mapping[str, str]) -> str:
    sign, name = target[0], target[1:]
    if sign in "@#":
        return sign + (names.get(name) or label or name).removeprefix(sign)
    if sign == "!":
        command, _, argument = name.partition("^")
        if command == "subteam":
            return "@" + (names.get(argument) or label or argument).removeprefix("@")
        if command == "date":
            return label or argument.partition("^")[0]
        return f"@{command}"
    if not label or target.startswith(("mailto:", "tel:")):
        return label or target.removeprefix("mailto:")
    # Slack labels a typed address with what was typed, or with a shortened form that ends in an ellipsis.
    repeats_address = label.partition("…")[0].removesuffix("[") in target and "." in label
    return target if repeats_address else f"{label} ({target})"


def _emoji(match: re.Match[str]) -> str:
    import emoji  # Its tables take about 0.1 s to load, and most messages hold no code.

    code = f":{match['emoji']}:"
    picture = emoji.emojize(code, language="alias")
    return match[0] if picture == code else picture + _SKIN_TONES.get(match["tone"], "")
