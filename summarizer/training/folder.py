"""The output folder: one run at a time, resumed after a kill, and never written over."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import holds_any
from summarizer.training.report import say

_WORK = "unfinished"
_LOCK = "run.lock"
_FINGERPRINT = "fingerprint"
_FINISHED = "config.json"


class Workspace:
    """Holds the checkpoints, and the model until it is whole."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.checkpoints = out / _WORK
        self.model = self.checkpoints / "model"

    def resume_point(self, fingerprint: str) -> Path | None:
        """The last whole checkpoint of the run with this fingerprint."""
        marker = self.checkpoints / _FINGERPRINT
        saved = self.saved_checkpoints()
        if not saved:
            marker.write_text(fingerprint)
        elif marker.read_text() != fingerprint:
            raise YoyakError(
                f"{self.out} holds an unfinished run with other data or options; repeat that command "
                "to resume it, or choose another --out."
            )
        for cut_short in set(self.checkpoints.glob("checkpoint-*")).difference(saved):
            shutil.rmtree(cut_short)
        return max(saved, key=lambda path: int(path.name.rpartition("-")[2]), default=None)

    def saved_checkpoints(self) -> list[Path]:
        return [path for path in self.checkpoints.glob("checkpoint-*") if _is_whole(path)]

    def publish(self) -> None:
        # The config goes last: with it, the folder is a model.
        for path in sorted(self.model.iterdir(), key=lambda path: path.name == _FINISHED):
            # safetensors writes for its owner alone, and the bot may run as another user.
            shutil.copymode(self.model / _FINISHED, path)
            path.replace(self.out / path.name)


@contextmanager
def claim(out: Path) -> Iterator[Workspace]:
    """What the block leaves in `Workspace.model` becomes `out`. A failure keeps only checkpoints."""
    space = Workspace(out)
    lock = FileLock(space.checkpoints / _LOCK, blocking=False)
    try:
        existed = out.exists()
        ours = holds_any(space.checkpoints, (_LOCK, _FINGERPRINT)) and not (out / _FINISHED).exists()
        if existed and not ours and (not out.is_dir() or any(out.iterdir())):
            raise YoyakError(f"{out} is in use, and nothing in it was changed; choose a new or empty --out.")
        space.checkpoints.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise YoyakError(
            f"Another run is training into {out}; wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise YoyakError(f"Cannot write to {out} ({error.strerror}); choose another --out.") from None
    try:
        shutil.rmtree(space.model, ignore_errors=True)
        space.model.mkdir()
        yield space
        space.publish()
    except KeyboardInterrupt:
        if space.saved_checkpoints():
            say("Stopped. Repeat the command to resume.")
        raise
    except OSError as error:
        raise YoyakError(
            f"Cannot write to {out} ({error.strerror}); fix that and repeat the command."
        ) from None
    finally:
        done = (out / _FINISHED).exists() or not space.saved_checkpoints()
        lock.release()
        if done:
            shutil.rmtree(space.checkpoints)
            if not existed and not any(out.iterdir()):
                out.rmdir()


def _is_whole(checkpoint: Path) -> bool:
    """The trainer writes its state last."""
    try:
        json.loads((checkpoint / "trainer_state.json").read_bytes())
    except (OSError, ValueError):
        return False
    return True
