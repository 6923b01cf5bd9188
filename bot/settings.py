"""The operator's settings, from the environment or `.env`."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any, Literal
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.folders import default_data_dir
from summarizer.decoding import decode
from summarizer.errors import YoyakError
from summarizer.options import DEFAULT_MODELS, Engine

_PREFIX = "YOYAK_"
_MISSPELT_FROM = 0.85
"""How like a setting's name another must be. Kubernetes sets names of its own, such as YOYAK_REDIS_PORT."""
_HINTS = {
    "timezone": "it must be a name such as Asia/Seoul or Europe/Paris",
    "telegram_chats": "it must be numeric ids with commas, such as -1001234567890, or *",
    "device": "it must be auto, cpu, cuda or cuda:N",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, extra="ignore")

    data_dir: Path = Field(default_factory=default_data_dir)
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    secret_key: SecretStr | None = Field(default=None, min_length=16)

    embedded_worker: bool = True
    log_format: Literal["auto", "text", "json"] = "auto"

    engine: Engine = Engine.AUTO
    model_ko: str = DEFAULT_MODELS["ko"]
    model_en: str = DEFAULT_MODELS["en"]
    device: str = Field(default="auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    deadline: float = Field(default=10, gt=0)
    timezone: ZoneInfo = ZoneInfo("Asia/Seoul")

    http_host: str = "127.0.0.1"
    http_port: int = Field(default=8080, ge=0, le=65535)
    http_token: SecretStr | None = Field(default=None, min_length=16)
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8081, ge=0, le=65535)

    telegram_token: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_chats: str = Field(default="", pattern=r"^\s*(\*|(-?\d+\s*,?\s*)*)\s*$")
    telegram_consent: Literal["opt-in", "notice"] | None = None
    telegram_webhook_url: str | None = None

    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_signing_secret: SecretStr | None = None
    slack_api_url: str = "https://slack.com/api/"

    def overridden(self, engine: Engine | None, model: str | None) -> "Settings":
        """With what `--engine` and `--model` say. Naming a model asks for an engine that uses one."""
        engine = engine or (Engine.AUTO if model and not self.engine.uses_models else self.engine)
        models = {"model_ko": model, "model_en": model} if model else {}
        return self.model_copy(update={"engine": engine, **models})


def load_settings() -> Settings:
    in_file, in_environment = _ours(_read_env_file().items()), _ours(os.environ.items())
    for name in (in_file | in_environment).keys() - Settings.model_fields.keys():
        # Ignored, a misspelt key or address would quietly begin a second store.
        for meant in get_close_matches(name, Settings.model_fields, 1, _MISSPELT_FROM):
            raise YoyakError(f"There is no {_variable(name)}: did you mean {_variable(meant)}?")
    try:
        return Settings(**in_file | in_environment)
    except ValidationError as error:
        # pydantic's own report repeats the value, which may be a secret.
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        raise YoyakError(
            f"Correct {_variable(name)} in the environment or .env: {_HINTS.get(name, problem['msg'])}."
        ) from None


def _read_env_file() -> dict[str, str | None]:
    file = Path(".env")
    try:
        # Some people call their virtual environment .env.
        text = decode(file.read_bytes()) if file.is_file() else ""
    except (OSError, YoyakError):
        raise YoyakError(
            f"Cannot read {file.absolute()}: check its permissions, and save it as UTF-8."
        ) from None
    return dotenv_values(stream=StringIO(text))


def _ours(variables: Iterable[tuple[str, str | None]]) -> dict[str, Any]:
    return {
        name[len(_PREFIX) :].lower(): value
        for name, value in variables
        if value and name.upper().startswith(_PREFIX)
    }


def _variable(setting: str) -> str:
    return _PREFIX + setting.upper()
