"""Finds a model's folder, and downloads it from the Hugging Face hub on first use."""

import logging
import re
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import TOKENIZER_FILES, WEIGHT_FILES, first_line, holds_any
from summarizer.generation.profile import PROFILE_FILE

logger = logging.getLogger(__name__)

_HUB_NAME = re.compile(r"(\w[\w.-]*(?:/\w[\w.-]*)?)(?:@(\w[\w.-]*))?", re.ASCII)
_COMMIT = re.compile(r"[0-9a-f]{40}")
_ANSWER_SECONDS = 8
# Nothing else is fetched: no code, and no second copy of the weights in another format.
_SMALL_FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.json",
    *TOKENIZER_FILES,
    PROFILE_FILE,
)


def find_local(name: str, cache_dir: Path) -> Path | None:
    """The folder that `name` is or was downloaded to, without a word to the hub."""
    if (folder := Path(name).expanduser()).is_dir():
        if not (folder / "config.json").is_file():
            raise YoyakError(f"{folder} has no config.json; name the folder that holds the model's files.")
        return folder
    repository, revision = _parse(name)
    home = Path(constants.HF_HUB_CACHE) / f"models--{repository.replace('/', '--')}"
    commit = _commit_in(_pin(name, cache_dir)) or _commit_in(home / "refs" / revision) or revision
    folder = home / "snapshots" / commit
    complete = all(holds_any(folder, names) for names in (("config.json",), TOKENIZER_FILES, WEIGHT_FILES))
    return folder if complete else None


def fetch(name: str, cache_dir: Path) -> Path:
    """The folder of a model, given as a folder, `owner/name` or `owner/name@revision`."""
    if Path(name).expanduser() == (folder := find_local(name, cache_dir) or _download(name, cache_dir)):
        return folder
    # Another program may move the shared cache to a newer revision; we stay on this one.
    if not _commit_in(pin := _pin(name, cache_dir)):
        with suppress(OSError):
            pin.parent.mkdir(parents=True, exist_ok=True)
            pin.write_text(folder.name, encoding="ascii")
    return folder


def _parse(name: str) -> tuple[str, str]:
    if Path(name).is_file() or not (match := _HUB_NAME.fullmatch(name)):
        raise YoyakError(f"There is no folder {name}; name a model's folder, or owner/name on the hub.")
    return match[1], match[2] or "main"


def _pin(name: str, cache_dir: Path) -> Path:
    return cache_dir / "revisions" / name.replace("/", "--")


def _commit_in(file: Path) -> str | None:
    with suppress(OSError, ValueError):
        if _COMMIT.fullmatch(commit := file.read_text(encoding="ascii").strip()):
            return commit
    return None


def _download(name: str, cache_dir: Path) -> Path:
    from huggingface_hub import HfApi
    from huggingface_hub.errors import HfHubHTTPError

    from summarizer.generation.download_bar import bar_for

    repository, revision = _parse(name)
    hub = HfApi()
    try:
        # The one request that has a timeout of our own and no retries, so a dead hub costs no more than it.
        info = hub.model_info(
            repository, revision=_commit_in(_pin(name, cache_dir)) or revision, timeout=_ANSWER_SECONDS
        )
        listed = {file.rfilename for file in info.siblings or ()}
        weights = next((file for file in WEIGHT_FILES if file in listed), None)
        if weights is None or "config.json" not in listed:
            raise YoyakError(f"{name} holds no transformers model; name another one.")
        logger.warning("Downloading %s. This happens once.", name)
        # The weights come last, so that their presence shows that a download was finished.
        shards = sorted(file for file in listed if file.startswith(weights.partition(".")[0] + "-"))
        shards = [file for file in shards if f"{Path(file).suffix}.index" in weights]
        for file in [*filter(listed.__contains__, _SMALL_FILES), *shards, weights]:
            path = hub.hf_hub_download(repository, file, revision=info.sha, tqdm_class=bar_for(name))
    except YoyakError:
        raise
    except HfHubHTTPError as error:
        status = error.response.status_code
        fix = "check the name, or name a folder that holds it" if status < 429 else "try again later"
        raise YoyakError(f"The hub does not serve {name} (HTTP {status}); {fix}.") from None
    except Exception as error:  # The client passes on those of the disk, its HTTP library and its Rust part.
        raise YoyakError(
            f"Cannot download {name} ({first_line(error)}); check the network and the disk, "
            "or name a folder that holds it."
        ) from None
    return Path(path).parent
