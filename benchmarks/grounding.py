"""What grounding catches and what it wrongly refuses.

python benchmarks/grounding.py DATA [--part tuning|held-out|all] [--predictions FILE]

DATA holds faceval/, samsum/, dialogsum_ko/ and group_chats/. A hash of its id gives a dialogue its part;
of the group chats, those in benchmarks/chats from hl_5 on are held out.
FILE is what `yoyak eval DATA/samsum/val.jsonl --predictions FILE` wrote.
"""

import argparse
import csv
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from corruptions import CORRUPTIONS, KOREAN_NAMES, rename, respelled
from quality import read_chat

from summarizer.evaluation.pairs import Pair, parse_dialogue, read_pairs
from summarizer.grounding.checker import judge
from summarizer.grounding.evidence import Evidence

_FACEVAL_ERRORS = {
    "w/ Error": "Any error",
    "SubObjE": "Wrong subject or object",
    "ProE": "Wrong pronoun",
    "NegE": "Negation",
    "ParE": "Wrong particulars",
    "HalE": "Made up",
    "OtherE": "Other",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out", "all"), default="held-out")
    parser.add_argument("--predictions", type=Path)
    arguments = parser.parse_args()
    data, part = arguments.data, arguments.part
    samsum = read_pairs(data / "samsum/val.jsonl")
    if arguments.predictions:
        audit(samsum, arguments.predictions)
        return
    faceval(data / "faceval/FacEval_human_result.csv", part)
    dialogsum = map(_with_names, read_pairs(data / "dialogsum_ko/dev.jsonl"))
    for title, pairs in (("SAMSum", samsum), ("Korean DialogSum", dialogsum)):
        corrupt(title, (pair for pair in pairs if _is_in(part, pair.id)))
    invented = sorted((Path(__file__).parent / "chats").glob("hl_*_ko_*.jsonl"))
    held_out = [chat for chat in invented if chat.name >= "hl_5"]
    tuning = [*sorted((data / "group_chats").glob("ko_*.jsonl")), *invented[: -len(held_out)]]
    chats = {"tuning": tuning, "held-out": held_out, "all": tuning + held_out}[part]
    corrupt("Korean group chats", _group_topics(chats), in_crowd=True)


def faceval(path: Path, part: str) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if _is_in(part, row["DocID"])]
    faults = [_faults(row["Summary"], Evidence(parse_dialogue(row["Dialogue"]))) for row in rows]
    print("\nFacEval: summaries with a refused sentence")
    groups = [(title, column, "yes") for column, title in _FACEVAL_ERRORS.items()] + [
        ("No error", "w/ Error", "no")
    ]
    for title, column, label in groups:
        found = [fault for row, fault in zip(rows, faults, strict=True) if row[column] == label]
        by_person = sum(any(name.endswith("person") for name in fault) for fault in found)
        _report(title, [bool(fault) for fault in found], f"{by_person} for whom it names")


def corrupt(title: str, pairs: Iterable[Pair], in_crowd: bool = False) -> None:
    """Only sentences that hold are changed, so that a refusal is due to the change."""
    refused: dict[str, list[bool]] = {name: [] for name in (*CORRUPTIONS, "Respelled, still true")}
    original: list[str | None] = []
    for pair in pairs:
        chat, random = Evidence(pair.messages, in_crowd=in_crowd), Random(pair.id)
        for verdict in judge(pair.summaries[0], chat):
            original.append(verdict.fault)
            if verdict.fault or _faults(verdict.claim.text, chat):
                continue
            for name, change in zip(refused, (*CORRUPTIONS.values(), respelled), strict=True):
                variants = change(verdict.claim.text, list(chat.cast.marks), random)
                refused[name] += [bool(_faults(variant, chat)) for variant in variants]
    print(f"\n{title}: reference sentences refused")
    reasons = ", ".join(f"{fault} {count}" for fault, count in Counter(filter(None, original)).most_common())
    _report("Unchanged", [bool(fault) for fault in original], reasons)
    for name, outcomes in refused.items():
        _report(name, outcomes)


def audit(pairs: Sequence[Pair], predictions: Path) -> None:
    """Looks for capitalised words and digits in the chat's letters. It shares no code with grounding."""
    chats = {pair.id: " ".join(f"{m.speaker} {m.text}" for m in pair.messages).lower() for pair in pairs}
    lines = map(json.loads, predictions.read_text(encoding="utf-8").splitlines())
    summaries = list(lines)
    suspect = []
    for line in summaries:
        words = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+|\d+", line["summary"])
        missing = [
            word
            for word in words
            if not re.search(
                rf"(?<!\d){word.lower()}(?!\d)" if word.isdigit() else word.lower(), chats[line["id"]]
            )
        ]
        suspect.append(bool(missing))
        if missing:
            print(f"{line['id']}: {', '.join(missing)} in: {line['summary']}")
    _report("Not letter for letter in the chat", suspect)


def _faults(summary: str, chat: Evidence) -> set[str]:
    return {verdict.fault for verdict in judge(summary, chat) if verdict.fault}


def _is_in(part: str, dialogue_id: str) -> bool:
    return part in ("all", ("tuning", "held-out")[zlib.crc32(dialogue_id.encode()) % 2])


def _with_names(pair: Pair) -> Pair:
    """DialogSum calls its speakers #Person1#, which would make names too easy to find."""
    speakers = list(dict.fromkeys(message.speaker for message in pair.messages))
    names = dict(zip(speakers, Random(f"names {pair.id}").sample(KOREAN_NAMES, len(speakers)), strict=True))
    messages = [replace(message, speaker=names[message.speaker]) for message in pair.messages]
    return Pair(pair.id, messages, [rename(pair.summaries[0], names)])


def _group_topics(chats: Iterable[Path]) -> Iterator[Pair]:
    """Without small talk, which no model is asked to summarise."""
    for path in chats:
        messages, labels = read_chat(path)
        for topic in (topic for topic in labels["topics"] if topic["important"]):
            own = [message for message in messages if message.id in topic["message_ids"]]
            yield Pair(f"{path.stem} {topic['title']}", own, [topic["summary"]])


def _report(title: str, outcomes: Sequence[bool], note: str = "") -> None:
    if outcomes:
        print(
            f"  {title:34}{sum(outcomes):4} of {len(outcomes):<5}{sum(outcomes) / len(outcomes):6.1%}  {note}"
        )


if __name__ == "__main__":
    main()
