"""Reads a Hugging Face folder's small files, without torch and without running any code that it holds."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tokenizers import AddedToken, Tokenizer

from summarizer.errors import YoyakError

# In order of preference.
WEIGHT_FILES = (
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
)
TOKENIZER_FILES = ("tokenizer.json", "spiece.model", "sentencepiece.bpe.model", "merges.txt")


@dataclass(frozen=True, slots=True)
class ControlIds:
    """The tokens that steer decoding. They differ even among KoBART checkpoints, so none is assumed."""

    start: int
    first: int | None
    """Forced after `start`."""
    end: int
    pad: int

    @classmethod
    def of(cls, folder: Path) -> Self:
        settings = read_config(folder)
        if (file := folder / "generation_config.json").is_file():
            settings |= {key: value for key, value in read_json(file).items() if value is not None}

        def first_of(*keys: str) -> int:
            for key in keys:
                match settings.get(key):
                    case int(id_) | [int(id_), *_]:
                        return id_
            raise YoyakError(f"{folder / 'config.json'} has no {keys[0]}; add it or name another model.")

        return cls(
            start=first_of("decoder_start_token_id", "bos_token_id"),
            first=settings.get("forced_bos_token_id"),
            end=first_of("eos_token_id"),
            pad=first_of("pad_token_id", "eos_token_id"),
        )


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(". ") or type(error).__name__


def short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def files_stamp(folder: Path) -> str:
    """Changes when the model does. Hashing the weights themselves would add seconds to every start."""
    if folder.parent.name == "snapshots" and folder.parent.parent.name.startswith("models--"):
        # A revision from the hub is the same on every machine, so workers can share cached summaries.
        return short_hash(folder.parent.parent.name, folder.name)
    names = ("*.safetensors", "*.bin", "config.json", "generation_config.json", "*token*.json")
    stats = [(file.name, file.stat()) for name in names for file in sorted(folder.glob(name))]
    return short_hash(str(folder.resolve()), [(name, each.st_size, each.st_mtime_ns) for name, each in stats])


def holds_any(folder: Path, names: tuple[str, ...]) -> bool:
    return any((folder / name).is_file() for name in names)


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise YoyakError(f"Cannot read {path} ({error.strerror}); check the model's folder.") from None
    except (ValueError, RecursionError) as error:
        raise YoyakError(f"{path} is not valid JSON ({error}); correct or restore it.") from None
    if not isinstance(content, dict):
        raise YoyakError(f"{path} must hold one JSON object; correct or restore it.")
    return content


def read_config(folder: Path) -> dict[str, Any]:
    return read_json(folder / "config.json")


def load_tokenizer(folder: Path) -> Tokenizer:
    """`tokenizer.json` as it is. AutoTokenizer guesses a byte-level class for KoBART and garbles Korean."""
    try:
        tokenizer = _read_tokenizer(folder)
    except Exception as error:  # tokenizers raises no narrower class.
        raise YoyakError(f"{folder} has no usable tokenizer ({error}); restore its tokenizer.json.") from None
    # Checkpoints often keep their training run's settings, which would cut text without a word.
    tokenizer.no_truncation()
    tokenizer.no_padding()
    if (listed := folder / "added_tokens.json").is_file():
        ids = read_json(listed)
        missing = [
            token for token in sorted(ids, key=ids.__getitem__) if tokenizer.token_to_id(token) is None
        ]
        tokenizer.add_special_tokens([AddedToken(token, normalized=False) for token in missing])
    return tokenizer


def _read_tokenizer(folder: Path) -> Tokenizer:
    if (file := folder / "tokenizer.json").is_file():
        return Tokenizer.from_file(str(file))
    if not holds_any(folder, TOKENIZER_FILES):
        raise FileNotFoundError("no tokenizer file")
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder, trust_remote_code=False).backend_tokenizer
