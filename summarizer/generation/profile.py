"""How a checkpoint wants its input, and how to decode from it."""

import json
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import load_tokenizer, read_config, read_json
from summarizer.generation.languages import PROBES, languages_of

PROFILE_FILE = "yoyak_profile.json"


@dataclass(frozen=True, slots=True)
class Profile:
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}

    languages: tuple[str, ...]
    separator: str = "\n"
    """Between turns: plain text, or one of the tokenizer's added tokens."""
    speaker_names: bool = True
    """Each turn begins with `Name: `."""
    join_runs: bool = False
    """One speaker's consecutive messages form one turn."""
    lowercase: bool = False
    drop: str | None = None
    """A regular expression for what the model never saw in training. Each match becomes a space."""
    prefix: str = ""
    suffix: str = ""
    start_token: str | None = None
    end_token: str | None = None
    max_input_tokens: int = 512
    max_output_tokens: int = 96
    beams: int = 4
    length_penalty: float = 1.0
    no_repeat_ngram: int = 3

    def __post_init__(self) -> None:
        if unknown := set(self.languages) - set(PROBES):
            raise ValueError(f"languages may hold only {' and '.join(PROBES)}, not {min(unknown)!r}")
        for name, least, most in (
            ("max_input_tokens", 16, 16_384),
            ("max_output_tokens", 2, 1024),
            ("beams", 1, 32),
            ("length_penalty", -10, 10),
            ("no_repeat_ngram", 0, 32),
        ):
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}")
        try:
            re.compile(self.drop or "")
        except re.error as error:
            raise ValueError(f"drop is not a regular expression ({error})") from None

    def merit(self, log_probability: float, tokens: int) -> float:
        """Ranks the outputs of a beam search."""
        return float(log_probability / tokens**self.length_penalty)

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, indent=2)
        (folder / PROFILE_FILE).write_text(text + "\n", encoding="utf-8")

    def overridden_by(self, file: Path) -> Self:
        # Imported here, so that the GPU benchmark runs where only torch and transformers are installed.
        from pydantic import TypeAdapter, ValidationError

        try:
            return TypeAdapter(type(self)).validate_python(asdict(self) | read_json(file))
        except ValidationError as error:
            problem = error.errors()[0]
            field = f"{problem['loc'][0]}: " if problem["loc"] else ""
            raise YoyakError(
                f"Correct {file}: {field}{problem['msg'].removeprefix('Value error, ')}."
            ) from None


_KOREAN_CHAT = Profile(
    languages=("ko",),
    separator="[sep]",
    speaker_names=False,
    join_runs=True,
    lowercase=True,
    drop=r"[^가-힣a-z0-9#@,\-./:;<=>?\[\]()]+",
    max_input_tokens=256,
    max_output_tokens=64,
    beams=5,
    length_penalty=1.2,
)

KNOWN_PROFILES = {
    "jx7789/kobart_summary_v3": _KOREAN_CHAT,
    "gogamza/kobart-base-v2": Profile(languages=("ko",)),
    "gogamza/kobart-summarization": Profile(
        languages=("ko",), separator=" ", speaker_names=False, max_output_tokens=128
    ),
    "alaggung/bart-r3f": Profile(
        languages=("ko",),
        separator="[SEP]",
        speaker_names=False,
        join_runs=True,
        start_token="[BOS]",
        end_token="[EOS]",
        max_input_tokens=256,
        max_output_tokens=64,
        beams=5,
        length_penalty=1.2,
    ),
    "google/flan-t5-base": Profile(
        languages=("en",), suffix="\n\nSummarize this dialogue.", end_token="</s>", beams=3, no_repeat_ngram=0
    ),
    "facebook/bart-base": Profile(languages=("en",), start_token="<s>", end_token="</s>"),
}


def profile_for(name: str, folder: Path) -> Profile:
    """What is known of `name`, or else a guess from `folder`; the folder's profile file overrides either."""
    profile = KNOWN_PROFILES.get(name.lower().partition("@")[0]) or _guess(folder)
    file = folder / PROFILE_FILE
    return profile.overridden_by(file) if file.exists() else profile


def _guess(folder: Path) -> Profile:
    config, tokenizer = read_config(folder), load_tokenizer(folder)
    # A downloaded copy of a known checkpoint, or one tuned from it, gives itself away by its separator.
    languages = languages_of(tokenizer)
    for known in (_KOREAN_CHAT, KNOWN_PROFILES["alaggung/bart-r3f"]):
        marks = filter(None, (known.separator, known.start_token, known.end_token))
        if languages == known.languages and None not in map(tokenizer.token_to_id, marks):
            return known

    wrapped = tokenizer.encode("a")
    positions = config.get("max_position_embeddings") or 512
    profile = Profile(
        languages=languages,
        start_token=wrapped.tokens[0] if wrapped.special_tokens_mask[:1] == [1] else None,
        end_token=wrapped.tokens[-1] if wrapped.special_tokens_mask[-1:] == [1] else None,
        max_input_tokens=min(positions, 512),
        max_output_tokens=min(positions - 1, 96),
    )
    if config.get("model_type") == "t5" and languages == ("en",):
        return replace(profile, prefix="summarize: ")
    return profile
