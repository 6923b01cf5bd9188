"""Reads a Hugging Face folder's small files, without torch and without running any code that it holds."""

import json
from pathlib import Path
from typing import Any

from tokenizers import AddedToken, Tokenizer

from summarizer.errors import YoyakError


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
    """`tokenizer.json` as it is. AutoTokenizer would guess a byte-level class for KoBART and garble Korean."""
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
    if not any(
        (folder / name).is_file() for name in ("spiece.model", "sentencepiece.bpe.model", "merges.txt")
    ):
        raise FileNotFoundError("no tokenizer file")
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder, trust_remote_code=False).backend_tokenizer
