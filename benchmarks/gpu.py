"""The torch engine against plain `generate`, on a KoBART-sized model with random weights.

    python benchmarks/gpu.py [--device cpu] [--topics 64]

It needs only torch, transformers and this source tree: no network and no installation. Random weights never
end a sentence, so every contender writes exactly `--output-tokens` tokens for each topic.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, BartConfig

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from summarizer.generation.batcher import UNHURRIED, Batcher, Job
from summarizer.generation.engine import Ids
from summarizer.generation.profile import KNOWN_PROFILES, Profile
from summarizer.generation.torch_engine import TorchEngine, load_model
from summarizer.options import DEFAULT_MODELS

PLAIN_BATCH = 8
VOCABULARY, END, PAD = 30_032, 1, 3


def save_random_kobart(folder: Path) -> None:
    sizes = {"layers": 6, "attention_heads": 16, "ffn_dim": 3072}
    settings: dict[str, Any] = {
        f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()
    }
    settings |= {"vocab_size": VOCABULARY, "d_model": 768, "max_position_embeddings": 1026}
    settings |= {
        "decoder_start_token_id": END,
        "eos_token_id": END,
        "pad_token_id": PAD,
        "forced_eos_token_id": None,
    }
    torch.manual_seed(0)
    model = AutoModelForSeq2SeqLM.from_config(BartConfig(**settings))  # type: ignore[no-untyped-call]
    model.final_logits_bias[0, END] = -100
    model.save_pretrained(folder)


def plain(model: Any, profile: Profile, inputs: list[Ids], batch: int) -> None:
    for first in range(0, len(inputs), batch):
        rows = [torch.tensor(ids) for ids in inputs[first : first + batch]]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD).to(model.device)
        model.generate(
            input_ids=ids,
            attention_mask=ids != PAD,
            num_beams=profile.beams,
            length_penalty=profile.length_penalty,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            max_new_tokens=profile.max_output_tokens,
        ).tolist()


def served(batcher: Batcher, inputs: list[Ids], at_once: int) -> None:
    done: SimpleQueue[Job] = SimpleQueue()
    for first in range(0, len(inputs), at_once):
        batcher.submit(jobs := [Job(ids, UNHURRIED, done) for ids in inputs[first : first + at_once]])
        if any(done.get().outputs is None for _ in jobs):
            sys.exit("The engine failed, so there is nothing to time.")


def seconds_each(run: Callable[[list[Ids]], None], inputs: list[Ids]) -> float:
    """Each contender ends by copying its tokens off the device, so no work is still in flight."""
    run(inputs[:1])
    start = time.perf_counter()
    run(inputs)
    return (time.perf_counter() - start) / len(inputs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--topics", type=int, default=64)
    parser.add_argument("--output-tokens", type=int, default=32)
    arguments = parser.parse_args()

    profile = replace(KNOWN_PROFILES[DEFAULT_MODELS["ko"]], max_output_tokens=arguments.output_tokens)
    dice = random.Random(0)
    inputs = [dice.choices(range(300, VOCABULARY), k=dice.randint(48, 256)) for _ in range(arguments.topics)]
    with tempfile.TemporaryDirectory() as scratch:
        save_random_kobart(folder := Path(scratch))
        model = load_model(folder).to(arguments.device)
        engine = TorchEngine.load(folder, profile, arguments.device)
        batcher = Batcher(engine, "the model")
        seconds = {
            "generate, float32, one at a time": seconds_each(
                lambda some: plain(model, profile, some, 1), inputs
            ),
            f"generate, float32, batches of {PLAIN_BATCH}": seconds_each(
                lambda some: plain(model, profile, some, PLAIN_BATCH), inputs
            ),
            "yoyak, one at a time": seconds_each(lambda some: served(batcher, some, 1), inputs),
            "yoyak, all at once": seconds_each(lambda some: served(batcher, some, len(some)), inputs),
        }
    hardware = "CPU" if arguments.device == "cpu" else torch.cuda.get_device_name(arguments.device)
    print(f"{hardware}; {engine.description}; {len(inputs)} topics; {profile.beams} beams\n")
    print("| | Seconds a topic | Speed |\n|---|---|---|")
    slowest = next(iter(seconds.values()))
    for name, each in seconds.items():
        print(f"| {name} | {each:.3f} | {slowest / each:.1f}x |")


if __name__ == "__main__":
    main()
