"""A tokenizer for a model built from scratch, and the shape of that model."""

import json
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from summarizer.evaluation.pairs import Pair
from summarizer.generation.checkpoint import ControlIds, read_config
from summarizer.generation.hub import fetch
from summarizer.generation.profile import Profile
from summarizer.training.base import MASK, SEPARATOR, UNTRAINED, save_tokenizer
from summarizer.training.examples import languages_in
from summarizer.training.folder import Workspace
from summarizer.training.report import say

CONTROL = ControlIds(start=0, first=None, end=1, pad=2)

_SPECIAL_TOKENS = ("<s>", "</s>", "<pad>", MASK, SEPARATOR)
# About 10 million parameters: as much as one team's chats can teach.
_SMALL_BART = {
    "model_type": "bart",
    "d_model": 256,
    "encoder_layers": 4,
    "decoder_layers": 4,
    "encoder_attention_heads": 4,
    "decoder_attention_heads": 4,
    "encoder_ffn_dim": 1024,
    "decoder_ffn_dim": 1024,
    "max_position_embeddings": 1024,
}


def train_tokenizer(pairs: Sequence[Pair], size: int) -> Tokenizer:
    """Byte-level BPE, so that a name or an emoji that the data lacks can still be spelled."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=2,
        special_tokens=list(_SPECIAL_TOKENS),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    turns = (f"{message.speaker}: {message.text}" for pair in pairs for message in pair.messages)
    tokenizer.train_from_iterator(
        [*turns, *(summary for pair in pairs for summary in pair.summaries)], trainer
    )
    return tokenizer


def make_vocabulary(
    pairs: Sequence[Pair], size: int, shaped_like: str | None, cache_dir: Path, space: Workspace
) -> None:
    """The folder has no weights. As the base of another run, it starts from random ones."""
    space.resume_point("vocab")  # Refuses the folder of another, unfinished run.
    profile = Profile(languages_in(pairs), separator=SEPARATOR, end_token=_SPECIAL_TOKENS[CONTROL.end])
    shape = read_config(fetch(shaped_like, cache_dir)) if shaped_like else _SMALL_BART
    tokenizer = train_tokenizer(pairs, size)
    config = shape | {
        UNTRAINED: True,
        "vocab_size": tokenizer.get_vocab_size(),
        "bos_token_id": CONTROL.start,
        "decoder_start_token_id": CONTROL.start,
        "eos_token_id": CONTROL.end,
        "forced_eos_token_id": CONTROL.end,
        "pad_token_id": CONTROL.pad,
    }
    save_tokenizer(tokenizer, CONTROL, space.model)
    profile.save(space.model)
    (space.model / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    say(f"Learned {tokenizer.get_vocab_size():,} tokens from {len(pairs):,} dialogues.")
