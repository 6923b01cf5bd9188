"""The score that chooses among checkpoints."""

from collections.abc import Callable, Sequence

from summarizer.evaluation.rouge import rouge
from summarizer.generation.formatter import Formatter
from summarizer.training.examples import Example

Generate = Callable[[int, Sequence[Sequence[int]]], list[list[int]]]
"""From the most tokens to write, and a batch of inputs."""

_BATCH = 32


def rouge_l(generate: Generate, formatter: Formatter, examples: Sequence[Example]) -> float:
    ordered = sorted(examples, key=lambda example: len(example.source))
    # An early checkpoint can ramble on; no reference is longer than this.
    length = max(len(example.target) for example in examples)
    predictions = [
        formatter.decode(ids)
        for start in range(0, len(ordered), _BATCH)
        for ids in generate(length, [example.source for example in ordered[start : start + _BATCH]])
    ]
    references = [example.references for example in ordered]
    # Morphemes suit a set in both languages; the English tokenizer would drop all Hangul.
    language = "ko" if "ko" in formatter.profile.languages else "en"
    return rouge(predictions, references, language)["rougeL"].f1
