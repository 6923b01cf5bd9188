"""Precision, recall and stale decisions of the highlights in a digest.

    python benchmarks/highlights.py DATA/group_chats
    python benchmarks/highlights.py benchmarks/chats/hl_1_*.jsonl --errors

Each argument is a chat, or a folder of chats: NAME.jsonl with NAME.labels.json beside it.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quality import read_chat

from summarizer.options import Engine
from summarizer.pipeline import Summarizer

KINDS = ("decisions", "actions", "questions")


def judge(digest: dict[str, Any], labels: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Each finding as its kind, its verdict and the item's text."""
    for kind in KINDS:
        unmatched = list(labels[kind])
        for item in digest[kind]:
            met = [label for label in unmatched if cites(item, [label])]
            # One message may share out several tasks.
            label = min(met, key=lambda label: label.get("owner") != item.get("owner"), default=None)
            yield kind, "right" if label else "wrong", item["text"]
            if label:
                unmatched.remove(label)
                if kind == "actions" and item["owner"] != label["owner"]:
                    yield kind, "other owner", item["text"]
            if kind == "decisions" and cites(item, labels["superseded"]) and not cites(item, labels[kind]):
                yield kind, "stale", item["text"]
        for label in unmatched:
            yield kind, "missed", label["text"]


def cites(item: dict[str, Any], labelled: list[dict[str, Any]]) -> bool:
    return any(source in label["message_ids"] for label in labelled for source in item["sources"])


def report(counts: Counter[tuple[str, str]]) -> None:
    for name, kinds in [*((kind, [kind]) for kind in KINDS), ("all", KINDS)]:
        right, wrong, missed = (
            sum(counts[k, verdict] for k in kinds) for verdict in ("right", "wrong", "missed")
        )
        shown, labelled = right + wrong, right + missed
        print(
            f"{name:<10} precision {right / max(shown, 1):4.0%} ({right}/{shown})"
            f"   recall {right / max(labelled, 1):4.0%} ({right}/{labelled})"
        )
    print(f"stale decisions {counts['decisions', 'stale']}, wrong owners {counts['actions', 'other owner']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chats", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true", help="list each item that is not right")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    for given in arguments.chats:
        for path in sorted(given.glob("*.jsonl")) if given.is_dir() else [given]:
            messages, labels = read_chat(path)
            for kind, verdict, text in judge(Summarizer(Engine.TEXTRANK).digest(messages).to_json(), labels):
                counts[kind, verdict] += 1
                if arguments.errors and verdict != "right":
                    print(f"{path.stem}: {kind}, {verdict}: {text}")
    report(counts)


if __name__ == "__main__":
    main()
