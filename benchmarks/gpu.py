"""The GPU engine against plain `generate`, on models of the defaults' sizes with random weights.

    python benchmarks/gpu.py [--language en] [--topics 64]

It needs only torch, transformers and this source tree: no network and no installation. Random weights never
end a sentence, so every contender writes exactly `--output-tokens` tokens for each topic.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from summarizer.generation.batcher import UNHURRIED, Batcher, Job
from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import Ids
from summarizer.generation.gpu.engine import GraphEngine
from summarizer.generation.gpu.loading import half_precision
from summarizer.generation.profile import KNOWN_PROFILES, Profile
from summarizer.generation.torch_engine import TorchEngine
from summarizer.options import DEFAULT_MODELS

REPEATS = 3
END, PAD = 1, 3
KOBART = {"model_type": "bart", "vocab_size": 30_032, "d_model": 768, "forced_eos_token_id": None} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in (("layers", 6), ("attention_heads", 16), ("ffn_dim", 3072))
}
FLAN_T5_BASE = {"model_type": "t5", "vocab_size": 32_128, "d_model": 768, "d_ff": 2048, "num_layers": 12}
FLAN_T5_BASE |= {"num_heads": 12, "feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
SHAPES: dict[str, dict[str, Any]] = {"ko": KOBART, "en": FLAN_T5_BASE}


def random_model(language: str, device: str) -> Any:
    control = {"decoder_start_token_id": PAD, "eos_token_id": END, "pad_token_id": PAD}
    torch.manual_seed(0)
    with torch.device(device):
        model = AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(**SHAPES[language], **control))
    model.requires_grad_(False).lm_head.weight[END] = 0  # An average score, which no beam takes.
    return model.eval()


def plain(model: Any, profile: Profile, inputs: list[Ids], batch: int) -> None:
    for first in range(0, len(inputs), batch):
        rows = [torch.tensor(ids) for ids in inputs[first : first + batch]]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD).to(model.device)
        written = model.generate(
            input_ids=ids,
            attention_mask=ids != PAD,
            num_beams=profile.beams,
            length_penalty=profile.length_penalty,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            max_new_tokens=profile.max_output_tokens,
        ).tolist()
        if any(END in row for row in written):
            sys.exit("A sentence ended early, so the times would not compare.")


def served(batcher: Batcher, inputs: list[Ids], at_once: int) -> None:
    done: SimpleQueue[Job] = SimpleQueue()
    for first in range(0, len(inputs), at_once):
        batcher.submit(jobs := [Job(ids, UNHURRIED, done) for ids in inputs[first : first + at_once]])
        if any(done.get().outputs != [] for _ in jobs):
            sys.exit("The engine failed or a sentence ended early, so the times would not compare.")


def timed(run: Callable[[], None]) -> tuple[float, float]:
    """The first run, and the median of later ones. Each ends by copying its tokens off the device."""
    seconds = []
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return seconds[0], statistics.median(seconds[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--language", choices=SHAPES, default="ko")
    parser.add_argument("--topics", type=int, default=64)
    parser.add_argument("--output-tokens", type=int, default=32)
    arguments = parser.parse_args()

    profile = KNOWN_PROFILES[DEFAULT_MODELS[arguments.language]]
    profile = replace(profile, max_output_tokens=arguments.output_tokens)
    model = random_model(arguments.language, arguments.device)
    dice, words = random.Random(0), range(300, model.config.vocab_size)
    inputs = [dice.choices(words, k=dice.randint(48, 256)) for _ in range(arguments.topics)]
    few, control = inputs[:4], ControlIds(start=PAD, first=None, end=END, pad=PAD)
    half = deepcopy(model).to(half_precision(model.config.model_type, has_bfloat16=True))
    engine = GraphEngine(half, profile, control)
    graphs, eager = Batcher(engine, "the model"), Batcher(TorchEngine(half, profile, control), "the model")
    contenders: list[tuple[str, Callable[[list[Ids], int], None], list[Ids], int]] = [
        ("`generate`, float32, one at a time", partial(plain, model, profile), few, 1),
        ("`generate`, float32, all at once", partial(plain, model, profile), inputs, len(inputs)),
        ("`generate`, half precision, all at once", partial(served, eager), inputs, len(inputs)),
        ("yoyak, one at a time", partial(served, graphs), few, 1),
        ("yoyak, 8 at once", partial(served, graphs), inputs, 8),
        ("yoyak, all at once", partial(served, graphs), inputs, len(inputs)),
    ]
    hardware = "CPU" if arguments.device == "cpu" else torch.cuda.get_device_name(arguments.device)
    print(f"{hardware}; {engine.description}; {len(inputs)} topics; {profile.beams} beams\n")
    print("| | Milliseconds a topic | Speed | In the first run |\n|---|---|---|---|")
    baseline = 0.0
    for name, run, topics, at_once in contenders:
        first, each = (1000 * seconds / len(topics) for seconds in timed(partial(run, topics, at_once)))
        baseline = baseline or each
        print(f"| {name} | {each:.1f} | {baseline / each:.1f}x | {first:.1f} |", flush=True)


if __name__ == "__main__":
    main()
