"""The model that a run starts from, given the tokens that chat needs, and saved as a standard folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from tokenizers import AddedToken, Tokenizer
from tokenizers.pre_tokenizers import ByteLevel
from transformers import AutoConfig, AutoModelForSeq2SeqLM, GenerationConfig, PreTrainedTokenizerFast

from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair
from summarizer.generation.checkpoint import ControlIds, first_line, load_tokenizer, read_config
from summarizer.generation.formatter import Formatter
from summarizer.generation.hub import fetch
from summarizer.generation.languages import LANGUAGE_NAMES
from summarizer.generation.profile import Profile, profile_for
from summarizer.generation.torch_engine import load_model
from summarizer.training.examples import languages_in
from summarizer.training.options import Recipe
from summarizer.training.report import say

SEPARATOR = "[sep]"
MASK = "<mask>"
UNTRAINED = "yoyak_untrained"
"""Marks a config whose weights are still to be made, so that lost weights are never mistaken for that."""

# AI Hub hides private details as #@이름#, #@주소# and the like.
_PRIVACY_MASK = re.compile(r"#@[가-힣A-Z]{1,8}#")


@dataclass(frozen=True, slots=True)
class Base:
    name: str
    model: Any
    formatter: Formatter
    control: ControlIds
    untrained: bool

    @property
    def positions(self) -> int:
        return int(getattr(self.model.config, "max_position_embeddings", None) or 16_384)

    @property
    def learning_rate(self) -> float:
        return 5e-4 if self.untrained else 1e-4

    def token_id(self, token: str) -> int:
        id_ = self.formatter.tokenizer.token_to_id(token)
        assert id_ is not None
        return id_

    def save(self, folder: Path, profile: Profile) -> None:
        # Replaced whole: a base's own settings suit another task, such as a news summary's least length.
        self.model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            decoder_start_token_id=self.control.start,
            forced_bos_token_id=self.control.first,
            eos_token_id=self.control.end,
            pad_token_id=self.control.pad,
            max_length=profile.max_output_tokens + 1,
            num_beams=profile.beams,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            length_penalty=profile.length_penalty if profile.beams > 1 else None,
        )
        self.model.config.use_cache = True
        self.model.save_pretrained(folder)
        save_tokenizer(self.formatter.tokenizer, self.control, folder)
        profile.save(folder)


def load_base(
    name: str,
    cache_dir: Path,
    pairs: Sequence[Pair],
    recipe: Recipe,
    speaker_names: bool,
    tokens: Sequence[str] = (),
) -> Base:
    """`tokens` are added beside the separator and the masks."""
    folder = fetch(name, cache_dir)
    tokenizer, profile, control = load_tokenizer(folder), profile_for(name, folder), ControlIds.of(folder)
    languages = languages_in(pairs)
    if profile.languages and languages[0] not in profile.languages:
        say(f"{name} was not made for {LANGUAGE_NAMES[languages[0]]}; another --base would learn far more.")
    torch.manual_seed(recipe.seed)
    untrained = bool(read_config(folder).get(UNTRAINED))
    model = _new_model(folder) if untrained else load_model(folder)
    if recipe.device == "cpu" or not torch.cuda.is_available():
        model.set_attn_implementation("eager")  # The fused kernel's backward pass is the slower one there.

    added = {token.content for token in tokenizer.get_added_tokens_decoder().values()}
    separator = profile.separator if profile.separator in added else SEPARATOR
    texts = (text for pair in pairs for text in (*pair.summaries, *(each.text for each in pair.messages)))
    masks = sorted({mask for text in texts for mask in _PRIVACY_MASK.findall(text)})
    meanings = {separator: profile.separator} | {token: token for token in (MASK, *masks, *tokens)}
    _add_tokens(model, tokenizer, meanings, control.end)
    if isinstance(tokenizer.pre_tokenizer, ByteLevel):
        # A name that opens a turn is then the same token as in the middle of a summary, and easier to copy.
        tokenizer.pre_tokenizer.add_prefix_space = True

    profile = replace(profile, languages=languages, separator=separator)
    # Without names, only the separator shows where another person begins.
    profile = replace(profile, speaker_names=speaker_names, join_runs=not speaker_names)
    profile = replace(profile, max_input_tokens=recipe.max_tokens or profile.max_input_tokens)
    start = tokenizer.token_to_id(profile.start_token) if profile.start_token else None
    base = Base(
        public_name(name), model, Formatter(profile, tokenizer), replace(control, first=start), untrained
    )
    if profile.max_input_tokens > base.positions:
        raise YoyakError(f"{name} reads at most {base.positions} tokens; lower --max-tokens.")
    return base


def public_name(name: str) -> str:
    """Model cards get shared, and a folder's path is private."""
    return folder.resolve().name if (folder := Path(name).expanduser()).is_dir() else name


def save_tokenizer(tokenizer: Tokenizer, control: ControlIds, folder: Path) -> None:
    """With its class named, since AutoTokenizer would otherwise take BART's and garble Korean."""
    PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
        tokenizer_object=tokenizer,
        eos_token=tokenizer.id_to_token(control.end),
        pad_token=tokenizer.id_to_token(control.pad),
        model_input_names=["input_ids", "attention_mask"],
    ).save_pretrained(folder)


def _new_model(folder: Path) -> Any:
    try:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        delattr(config, UNTRAINED)
        return AutoModelForSeq2SeqLM.from_config(config)  # type: ignore[no-untyped-call]
    except Exception as error:  # Users edit this file, and each architecture checks it in its own way.
        raise YoyakError(f"Correct {folder / 'config.json'}: {first_line(error)}.") from None


def _add_tokens(model: Any, tokenizer: Tokenizer, meanings: dict[str, str], fallback: int) -> None:
    """A new token starts as the mean of the pieces that spelled its meaning, rather than as noise."""
    known = model.get_input_embeddings().num_embeddings
    pieces = {
        token: [id_ for id_ in tokenizer.encode(meaning, add_special_tokens=False).ids if id_ < known]
        for token, meaning in meanings.items()
        if tokenizer.token_to_id(token) is None
    }
    # The formatter never reads a special token in text, and a privacy mask must be read there.
    tokenizer.add_tokens(
        [AddedToken(token, normalized=False, special=not _PRIVACY_MASK.fullmatch(token)) for token in pieces]
    )
    if (size := max(tokenizer.get_vocab().values()) + 1) > known:
        model.resize_token_embeddings(size, mean_resizing=False)
    with torch.no_grad():
        for layer in (model.get_input_embeddings(), model.get_output_embeddings()):
            for token, ids in pieces.items():
                layer.weight[tokenizer.token_to_id(token)] = layer.weight[ids or [fallback]].mean(0)
