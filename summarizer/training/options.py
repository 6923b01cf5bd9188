"""The choices of a training run. Light to import, since the command line lists them in its help."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

DEFAULT_BASE = "gogamza/kobart-base-v2"
DEFAULT_VOCABULARY = 8000


class Noise(StrEnum):
    MASKING = "masking"
    DELETION = "deletion"
    INFILLING = "infilling"
    PERMUTATION = "permutation"
    ROTATION = "rotation"


@dataclass(frozen=True, slots=True)
class Recipe:
    max_examples: int | None = None
    max_tokens: int | None = None
    """Of one dialogue. None is what the base's profile says."""
    epochs: int | None = None
    """None suits the size of the set."""
    learning_rate: float | None = None
    """None suits the model."""
    batch_size: int = 8
    seed: int = 0
    device: str = "auto"

    def on(self, device: str) -> Self:
        return replace(self, device=device)
