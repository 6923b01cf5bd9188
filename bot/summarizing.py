"""Builds the summariser that the settings ask for."""

import platformdirs

from bot.settings import Settings
from summarizer.options import Engine
from summarizer.pipeline import Summarizer


def build_summarizer(
    settings: Settings, engine: Engine | None = None, model: str | None = None, *, wait: bool = True
) -> Summarizer:
    """With `wait`, a summary waits for its model to download and load; without, it quotes meanwhile."""
    settings = settings.overridden(engine, model)
    engine = settings.engine
    if not engine.uses_models:
        return Summarizer(engine)

    from summarizer.generation.models import Models

    models = Models(
        {"ko": settings.model_ko, "en": settings.model_en},
        platformdirs.user_cache_path("yoyak"),
        device=settings.device,
        wait=wait,
        required=wait and engine is Engine.MODEL,
    )
    return Summarizer(engine, models)
