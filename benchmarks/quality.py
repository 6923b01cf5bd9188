"""Topic overlap and fact coverage of digests made without a model.

    python benchmarks/quality.py DATA/group_chats

Each argument is a chat, or a folder of chats: NAME.jsonl with NAME.labels.json beside it.
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer


@dataclass(frozen=True)
class Score:
    overlap: float
    facts_shown: int
    facts: int
    length: float


def read_chat(path: Path) -> tuple[list[Message], dict[str, Any]]:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    messages = [Message(**{**row, "time": datetime.fromisoformat(row["time"])}) for row in rows]
    return messages, json.loads(path.with_suffix(".labels.json").read_text("utf-8"))


def topic_overlap(found: list[list[str]], labelled: list[list[str]]) -> float:
    """The share of messages in the best one-to-one pairing of found and labelled topics."""
    label_of = {message: label for label, topic in enumerate(labelled) for message in topic}
    shared = np.zeros((len(found), len(labelled)))
    for row, topic in enumerate(found):
        for label, count in Counter(label_of[message] for message in topic if message in label_of).items():
            shared[row, label] = count
    return float(shared[linear_sum_assignment(shared, maximize=True)].sum()) / len(label_of)


def shown_text(digest: dict[str, Any]) -> str:
    topics = [topic[part] for topic in digest["topics"] if topic["shown"] for part in ("title", "summary")]
    highlights = [item["text"] for kind in ("decisions", "actions", "questions") for item in digest[kind]]
    return "\n".join([*topics, *highlights, *(link["url"] for link in digest["links"])])


def answered(digest: dict[str, Any]) -> int:
    """The characters of the earlier messages that highlights come with: they add length, and no facts."""
    items = [*digest["decisions"], *digest["actions"]]
    return sum(len(item["answers"]["text"]) + 1 for item in items if item["answers"])


def score(path: Path, engine: Engine) -> Score:
    messages, labels = read_chat(path)
    digest = Summarizer(engine).digest(messages).to_json()
    shown = shown_text(digest)
    facts = [fact for topic in labels["topics"] for fact in topic.get("facts", ())]
    return Score(
        overlap=topic_overlap(*([topic["message_ids"] for topic in d["topics"]] for d in (digest, labels))),
        facts_shown=sum(fact in shown for fact in facts),
        facts=len(facts),
        length=(len(shown) + answered(digest))
        / sum(len(f"{message.speaker}: {message.text}") for message in messages),
    )


def report(name: str, scores: list[Score]) -> None:
    facts = sum(score.facts for score in scores)
    coverage = f"{sum(score.facts_shown for score in scores) / facts:.1%} of {facts}" if facts else "-"
    overlap, length = mean(score.overlap for score in scores), mean(score.length for score in scores)
    print(f"{name:<28} overlap {overlap:6.1%}   facts {coverage:<14} length {length:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chats", nargs="+", type=Path)
    parser.add_argument("--engine", type=Engine, choices=[Engine.TEXTRANK, Engine.SUMMA], default="textrank")
    arguments = parser.parse_args()
    everything = []
    for given in arguments.chats:
        for path in sorted(given.glob("*.jsonl")) if given.is_dir() else [given]:
            everything.append(score(path, arguments.engine))
            report(path.stem, everything[-1:])
    report(f"all {len(everything)} chats", everything)


if __name__ == "__main__":
    main()
