"""The operator's settings, from the environment or `.env`."""

from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.folders import default_data_dir
from summarizer.errors import YoyakError
from summarizer.options import DEFAULT_MODELS, Engine


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="YOYAK_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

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
    try:
        return Settings()
    except ValidationError as error:
        # pydantic's own report repeats the value, which may be a secret.
        problem = error.errors()[0]
        raise YoyakError(
            f"Correct YOYAK_{str(problem['loc'][0]).upper()} in the environment or .env: {problem['msg']}."
        ) from None
