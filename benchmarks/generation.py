"""The CPU engine against transformers and CTranslate2, on one checkpoint and the same dialogues.

    python benchmarks/generation.py speed PAIRS [--model NAME_OR_DIR] [--count 32] [--alone 8]
    python benchmarks/generation.py quality PAIRS [--model NAME_OR_DIR] [--count 32] [--peer ctranslate2]
    python benchmarks/generation.py memory PAIRS [--model NAME_OR_DIR] [--count 32]

The peers get the same tokens and 4 beams; yoyak decodes as the model's profile says, as it does for users.
Loading and conversion are not timed.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import platformdirs

from summarizer.evaluation.pairs import Pair, read_pairs
from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.cores import usable_cores
from summarizer.generation.formatter import Formatter
from summarizer.generation.hub import fetch
from summarizer.generation.models import Models
from summarizer.generation.pieces import split
from summarizer.generation.profile import profile_for
from summarizer.options import DEFAULT_MODELS

PEER_BEAMS = 4
Summarise = Callable[[Sequence[Pair]], list[str]]


class Contenders:
    def __init__(self, name: str) -> None:
        cache = platformdirs.user_cache_path("yoyak")
        self.folder = fetch(name, cache)
        self.profile = profile_for(name, self.folder)
        self.language = self.profile.languages[0]
        self.formatter = Formatter(self.profile, load_tokenizer(self.folder))
        self.control = ControlIds.of(self.folder)
        self.models = Models({self.language: name}, cache, device="cpu", wait=True, required=True)

    def yoyak(self, pairs: Sequence[Pair]) -> list[str]:
        writer = self.models.writer_for(self.language)
        assert writer
        written = writer.write([pair.messages for pair in pairs])
        return [
            " ".join(text for draft in drafts or () for text in draft.candidates[:1]) for drafts in written
        ]

    def transformers(self) -> Summarise:
        import torch

        from summarizer.generation.torch_engine import load_model

        model = load_model(self.folder)
        generate = partial(
            model.generate,
            num_beams=PEER_BEAMS,
            max_new_tokens=self.profile.max_output_tokens,
            length_penalty=self.profile.length_penalty,
            no_repeat_ngram_size=self.profile.no_repeat_ngram,
        )
        return lambda pairs: [
            self.formatter.decode(generate(torch.tensor([self.formatter.encode(pair.messages)]))[0].tolist())
            for pair in pairs
        ]

    def ctranslate2(self, batch: int = 0, **threads: int) -> Summarise:
        import ctranslate2

        from summarizer.generation.ctranslate2_engine import export
        from summarizer.generation.torch_engine import load_model

        with tempfile.TemporaryDirectory() as scratch:
            export(load_model(self.folder), self.control, self.folder, Path(scratch) / "model")
            translator = ctranslate2.Translator(f"{scratch}/model", **threads)

        def summarise(pairs: Sequence[Pair]) -> list[str]:
            results = translator.translate_batch(
                [list(map(str, self.formatter.encode(pair.messages))) for pair in pairs],
                None if self.control.first is None else [[str(self.control.first)]] * len(pairs),
                max_batch_size=batch,
                beam_size=PEER_BEAMS,
                max_decoding_length=self.profile.max_output_tokens,
                length_penalty=self.profile.length_penalty,
                no_repeat_ngram_size=self.profile.no_repeat_ngram,
            )
            return [self.formatter.decode(map(int, result.hypotheses[0])) for result in results]

        return summarise


def seconds_each(summarise: Summarise, pairs: Sequence[Pair]) -> float:
    start = time.perf_counter()
    summarise(pairs)
    return (time.perf_counter() - start) / len(pairs)


def speed(contenders: Contenders, pairs: list[Pair], alone: int) -> None:
    # The slow contender gets an even sample of the dialogues, from short to long.
    by_length = sorted(pairs, key=lambda pair: len(contenders.formatter.encode(pair.messages)))
    step = max(1, len(pairs) // alone)
    sample = by_length[step // 2 :: step]
    transformers, ctranslate2, yoyak = (
        contenders.transformers(),
        contenders.ctranslate2(intra_threads=usable_cores()),
        contenders.yoyak,
    )
    replicas = contenders.ctranslate2(batch=8, inter_threads=usable_cores(), intra_threads=1)
    for summarise in (transformers, ctranslate2, replicas, yoyak):
        summarise(by_length[:1])
    seconds = {
        "transformers float32, one at a time": seconds_each(transformers, sample),
        "yoyak, one at a time": seconds_each(lambda some: [yoyak([pair])[0] for pair in some], sample),
        "CTranslate2 int8, one default batch": seconds_each(ctranslate2, pairs),
        "CTranslate2 int8, a replica a core, batches of 8": seconds_each(replicas, pairs),
        "yoyak, all at once": seconds_each(yoyak, pairs),
    }
    print("| | Seconds a dialogue | Speed |\n|---|---|---|")
    for name, each in seconds.items():
        print(f"| {name} | {each:.3f} | {next(iter(seconds.values())) / each:.1f}x |")


def quality(contenders: Contenders, pairs: list[Pair], peer: str) -> None:
    from summarizer.evaluation.rouge import rouge

    references = [pair.summaries for pair in pairs]
    other = contenders.transformers() if peer == "transformers" else contenders.ctranslate2(batch=16)
    for name, summarise in (("yoyak", contenders.yoyak), (peer, other)):
        scores = rouge(summarise(pairs), references, contenders.language)
        print(name, *(f"{kind} {score.f1:.1f}" for kind, score in scores.items()), sep="  ", flush=True)


def memory(contenders: Contenders, pairs: list[Pair]) -> None:
    contenders.yoyak(pairs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak resident memory: {peak:.0f} MB; torch imported: {'torch' in sys.modules}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("speed", "quality", "memory"))
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODELS["en"])
    parser.add_argument("--count", type=int, default=32)
    parser.add_argument("--alone", type=int, default=8, help="how many are also timed one at a time")
    parser.add_argument("--peer", choices=("transformers", "ctranslate2"), default="transformers")
    arguments = parser.parse_args()

    contenders = Contenders(arguments.model)
    # The peers cannot split a dialogue that is too long, so those are left out for all.
    fitting = [
        pair for pair in read_pairs(arguments.pairs) if len(split(pair.messages, contenders.formatter)) == 1
    ]
    pairs = fitting[: arguments.count]
    if arguments.measure == "speed":
        speed(contenders, pairs, arguments.alone)
    elif arguments.measure == "quality":
        quality(contenders, pairs, arguments.peer)
    else:
        memory(contenders, pairs)


if __name__ == "__main__":
    main()
