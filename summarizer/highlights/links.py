"""The links that were shared."""

import re

from summarizer.highlights.conversation import Conversation
from summarizer.highlights.line import Line
from summarizer.text.normalize import URL

# A particle or laughter typed straight after an address. Hangul after a slash belongs to it.
_ATTACHED = re.compile(
    r"(?<=[A-Za-z0-9])(?:[은는이가을를에로도요]|으로|에서|여기|이거|이요|입니다|이에요|참고)$|[ㄱ-ㅣ]+$"
)
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_LONGEST = 2048


def find_links(chat: Conversation) -> dict[str, list[Line]]:
    """Each address once, with the messages that hold it."""
    links: dict[str, list[Line]] = {}
    for line in [line for line in chat.lines if line.addresses]:
        for url in dict.fromkeys(_trim(found) for found in line.addresses if len(found) <= _LONGEST):
            if URL.fullmatch(url):
                links.setdefault(url if url[0] in "hH" else f"https://{url}", []).append(line)
    return links


def _trim(url: str) -> str:
    """Without the end of the sentence around it."""
    while True:
        shorter = _ATTACHED.sub("", url.rstrip(".,;:!?'’”…~*`。、）」"))
        last = shorter[-1:]
        if last in _CLOSERS and shorter.count(last) > shorter.count(_CLOSERS[last]):
            shorter = shorter[:-1]
        if shorter == url:
            return url
        url = shorter
