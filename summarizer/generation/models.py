"""The model of each language, loaded on first use. One that is not available never fails a summary."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import first_line
from summarizer.generation.hub import fetch, find_local
from summarizer.generation.languages import LANGUAGE_NAMES
from summarizer.generation.loader import load_writer
from summarizer.generation.profile import PROFILE_FILE, profile_for
from summarizer.writer import Writer

logger = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 3600
_LOADING_GRACE_SECONDS = 4


@dataclass(slots=True)
class _Model:
    name: str
    loading: threading.Lock = field(default_factory=threading.Lock)
    languages: tuple[str, ...] | None = None
    writer: Writer | None = None
    problem: str | None = None
    retry_at: float = float("-inf")
    patience: float = _FIRST_RETRY_SECONDS
    awaited_until: float = float("-inf")

    def lacks(self, language: str) -> bool:
        return self.languages is not None and language not in self.languages


class Models:
    """`names` maps a language to a hub name or a folder.

    With `wait`, a caller waits for a download and a conversion. Without it, they happen in the background
    and the caller gets None meanwhile. With `required`, a model that cannot load raises instead.
    """

    def __init__(
        self,
        names: Mapping[str, str],
        cache_dir: Path,
        *,
        device: str = "auto",
        wait: bool,
        required: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        models = {name: _Model(name) for name in names.values()}
        self._models = {language: models[name] for language, name in names.items()}
        self._cache_dir = cache_dir
        self._device = device
        self._wait = wait
        self._required = required
        self._clock = clock
        self._said: dict[str, object] = {}

    def writer_for(self, language: str) -> Writer | None:
        if (model := self._models.get(language)) is None:
            return None
        if self._is_due(model, language) and model.loading.acquire(blocking=self._wait):
            if self._wait:
                self._load(model, language)
            else:
                if self._is_on_disk(model):
                    model.awaited_until = time.monotonic() + _LOADING_GRACE_SECONDS
                threading.Thread(
                    target=self._load, args=(model, language), name="yoyak-load", daemon=True
                ).start()
        # Reading a model from disk takes a second or two, and the first summary after a start is worth that.
        if (grace := model.awaited_until - time.monotonic()) > 0 and model.loading.acquire(timeout=grace):
            model.loading.release()
        if model.lacks(language):
            self._say_once(f"{_unknown(model.name, language)}, so such chats are quoted.")
            return None
        if self._required and model.writer is None and (problem := model.problem):
            raise YoyakError(problem)
        return model.writer

    def status(self, language: str) -> str:
        """One sentence about the model as it is now. It loads nothing and does not ask the hub."""
        if (model := self._models.get(language)) is None:
            return "No model is set, so chats are quoted."
        if model.lacks(language):
            return f"{_unknown(model.name, language)}; name another model."
        if model.writer:
            return f"{model.name} is ready."
        if model.loading.locked():
            return f"{model.name} is loading."
        if problem := model.problem:
            return problem
        try:
            if (folder := find_local(model.name, self._cache_dir)) is None:
                return f"{model.name} is not downloaded yet; it will be on first use."
            if language not in profile_for(model.name, folder).languages:
                return f"{_unknown(model.name, language)}; name another model."
        except (YoyakError, OSError) as error:
            return str(error)
        return f"{model.name} is on this machine, and loads on first use."

    def _is_on_disk(self, model: _Model) -> bool:
        with suppress(YoyakError, OSError):  # Loading meets the same fault, and reports it.
            return find_local(model.name, self._cache_dir) is not None
        return False

    def _is_due(self, model: _Model, language: str) -> bool:
        return model.writer is None and not model.lacks(language) and self._clock() >= model.retry_at

    def _load(self, model: _Model, language: str) -> None:
        """Called with `model.loading` held."""
        try:
            if self._is_due(model, language):
                folder = fetch(model.name, self._cache_dir)
                profile = profile_for(model.name, folder)
                if not profile.languages:
                    raise YoyakError(
                        f"{model.name} seems to know neither Korean nor English; "
                        f"if it does, list its `languages` in {folder / PROFILE_FILE}."
                    )
                model.languages = profile.languages
                if language in profile.languages:
                    model.writer = load_writer(model.name, folder, profile, self._cache_dir, self._device)
        except Exception as error:
            self._note_failure(model, error)
        finally:
            model.loading.release()

    def _note_failure(self, model: _Model, error: Exception) -> None:
        model.problem = (
            str(error)
            if isinstance(error, YoyakError)
            else f"Cannot load {model.name} ({first_line(error)}); check its files and the free memory."
        )
        model.retry_at = self._clock() + model.patience
        model.patience = min(2 * model.patience, _LONGEST_RETRY_SECONDS)
        if not (self._required and self._wait):
            self._say_once(f"{model.problem} Chats are quoted meanwhile.")

    def _say_once(self, sentence: str) -> None:
        mine = object()
        if self._said.setdefault(sentence, mine) is mine:
            logger.warning("%s", sentence)


def _unknown(name: str, language: str) -> str:
    return f"{name} does not know {LANGUAGE_NAMES.get(language, language)}"
