"""The files that `yoyak train` is given, as dialogues."""

import sys
from collections.abc import Sequence
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.exports import read_chats
from bot.exports.text import printable
from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair, read_pairs
from summarizer.training.conversations import conversations, holds_pairs
from summarizer.training.examples import Split, split
from summarizer.training.options import Recipe

_FORBIDDING_TRAINING = {"telegram": "Telegram", "slack": "Slack"}


def summarised(paths: Sequence[Path], validation: Path | None, recipe: Recipe) -> Split:
    pairs = [pair for path in paths for pair in read_pairs(path)]
    return split(pairs, recipe, read_pairs(validation) if validation else ())


def unsummarised(paths: Sequence[Path], timezone: ZoneInfo, recipe: Recipe) -> Split:
    """From ready dialogues and from whole chats."""
    exports = [path for path in paths if not holds_pairs(path)]
    pairs: list[Pair] = []
    for chat in read_chats(exports, timezone) if exports else ():
        if platform := _FORBIDDING_TRAINING.get(chat.source):
            raise YoyakError(
                f"'{printable(chat.name)}' is a {platform} export, and {platform}'s terms forbid training a "
                "model on its messages; give other chats, such as KakaoTalk exports."
            )
        for note in chat.notes:
            print(note, file=sys.stderr)
        pairs += conversations(chat.messages)
    ready = [pair for path in paths if path not in exports for pair in read_pairs(path, need_summaries=False)]
    return split(ready + pairs, recipe)
