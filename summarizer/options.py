"""The choices that a caller has. Light to import, since the command line lists them in its help."""

from enum import StrEnum

DEFAULT_MODELS = {"ko": "jx7789/kobart_summary_v3", "en": "google/flan-t5-base"}


class Engine(StrEnum):
    AUTO = "auto"
    MODEL = "model"
    TEXTRANK = "textrank"
    SUMMA = "summa"

    @property
    def uses_models(self) -> bool:
        return self in (Engine.AUTO, Engine.MODEL)


class Length(StrEnum):
    SHORT = "short"
    NORMAL = "normal"
    LONG = "long"
