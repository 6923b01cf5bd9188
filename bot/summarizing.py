"""Builds the summariser that the settings ask for."""

from typing import TYPE_CHECKING

from bot.folders import cache_dir
from bot.settings import Settings
from summarizer.options import Engine
from summarizer.pipeline import Summarizer

if TYPE_CHECKING:
    from summarizer.generation.models import Models


def build_summarizer(
    settings: Settings, engine: Engine | None = None, model: str | None = None, *, wait: bool = True
) -> Summarizer:
    """With `wait`, a summary waits for its model to download and load; without, it quotes meanwhile."""
    settings = settings.overridden(engine, model)
    if not settings.engine.uses_models:
        return Summarizer(settings.engine)
    required = wait and settings.engine is Engine.MODEL
    return Summarizer(settings.engine, build_models(settings, wait=wait, required=required))


def build_models(settings: Settings, *, wait: bool, required: bool) -> "Models":
    from summarizer.generation.models import Models

    names = {"ko": settings.model_ko, "en": settings.model_en}
    return Models(names, cache_dir(), device=settings.device, wait=wait, required=required)
