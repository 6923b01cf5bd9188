"""Runs transformers' trainer the same way for every kind of model."""

import hashlib
import math
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from rich.progress import Progress
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_callback import TrainerControl, TrainerState
from transformers.trainer_utils import EvalLoopOutput
from transformers.utils.logging import disable_progress_bar

from summarizer.errors import YoyakError
from summarizer.training.batches import Batches, Collator, Noiser
from summarizer.training.examples import Example, Examples
from summarizer.training.folder import Workspace
from summarizer.training.options import Recipe
from summarizer.training.report import progress_bar, say

_SECONDS_BETWEEN_CHECKPOINTS = 180
_MOST_STEPS_BETWEEN_SCORES = 2000
_SCORED_EPOCHS = 10
_SCORED_TRAINING_EXAMPLES = 20
# Three checkpoints (the best, the last and the next) of weights and Adam's two moments, in fp32.
_DISK_BYTES_A_PARAMETER = 3 * 3 * 4


@dataclass(frozen=True, slots=True)
class Job:
    model: torch.nn.Module
    examples: Examples
    collator: Collator
    epochs: int
    learning_rate: float
    dropout: bool
    objective: str
    base: str
    rouge_l: Callable[[Sequence[Example]], float] | None = None
    """Chooses the checkpoint to keep. Without it, the lowest loss does."""
    noiser: Noiser | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    history: Sequence[dict[str, float]]
    best: dict[str, float]
    """The record in `history` of the checkpoint that was kept."""
    steps: int
    hardware: str


def run(job: Job, recipe: Recipe, space: Workspace) -> Outcome:
    """Leaves the best checkpoint's weights in `job.model`."""
    disable_progress_bar()  # type: ignore[no-untyped-call]
    batches = Batches(job.examples.train, recipe.batch_size, job.epochs, recipe.seed, job.noiser)
    scored = job.examples.held_out or job.examples.train[:_SCORED_TRAINING_EXAMPLES]
    args = _arguments(job, recipe, space, len(batches))
    if checkpoint := space.resume_point(_fingerprint(job, recipe)):
        say(f"Resuming from step {checkpoint.name.rpartition('-')[2]}.")
    else:
        _check_disk(job.model, space)
    hardware = f"{args.device.type}, {'bf16' if args.bf16 else 'fp32'}"
    say(
        f"Training on {len(job.examples.train):,} examples ({len(job.examples.held_out):,} more held out): "
        f"{job.epochs} epoch(s), {len(batches):,} steps, {hardware}."
    )
    trainer = _Trainer(
        job.model,
        args,
        data_collator=job.collator,
        train_dataset=batches,
        eval_dataset=Batches(scored, recipe.batch_size, 1, recipe.seed, job.noiser),
    )
    trainer.job, trainer.scored = job, scored
    trainer.remove_callback(PrinterCallback)  # It prints to standard output.
    with progress_bar() as bar:
        trainer.add_callback(_Watcher(bar))
        try:
            trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
        except torch.OutOfMemoryError:
            raise YoyakError("The GPU ran out of memory; lower --batch-size or --max-tokens.") from None
    state = trainer.state
    best = next(
        log for log in state.log_history if "eval_loss" in log and log["step"] == state.best_global_step
    )
    return Outcome(state.log_history, best, state.global_step, hardware)


def _arguments(job: Job, recipe: Recipe, space: Workspace, steps: int) -> TrainingArguments:
    gpu = recipe.device != "cpu" and torch.cuda.is_available()
    if recipe.device.startswith("cuda") and not gpu:
        raise YoyakError(f"torch finds no GPU for {recipe.device}; set YOYAK_DEVICE to auto or cpu.")
    interval = min(steps // job.epochs * math.ceil(job.epochs / _SCORED_EPOCHS), _MOST_STEPS_BETWEEN_SCORES)
    return TrainingArguments(
        output_dir=str(space.checkpoints),
        use_cpu=not gpu,
        bf16=torch.cuda.is_bf16_supported(including_emulation=False) if gpu else _cpu_has_bf16(),
        seed=recipe.seed,
        # Each item of `Batches` is a whole batch, and it holds every epoch.
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        num_train_epochs=1,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        dataloader_pin_memory=gpu,
        learning_rate=job.learning_rate,
        warmup_steps=min(steps // 10, 1000),
        weight_decay=0.01,
        optim="adamw_torch_fused",
        eval_strategy="steps",
        eval_steps=interval,
        save_steps=interval,
        save_total_limit=1,
        load_best_model_at_end=True,
        metric_for_best_model="rouge_l" if job.rouge_l else "loss",
        logging_steps=max(1, min(steps // 50, 100)),
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
        log_level="error",
    )


def _cpu_has_bf16() -> bool:
    """Elsewhere torch emulates it, which is slower than fp32."""
    features = torch.cpu.get_capabilities()
    return any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))


def _fingerprint(job: Job, recipe: Recipe) -> str:
    settings = (job.objective, job.base, job.epochs, job.learning_rate, recipe.batch_size, recipe.seed)
    digest = hashlib.sha256(repr(settings).encode())
    for example in (*job.examples.train, *job.examples.held_out):
        digest.update(repr(example).encode())
    return digest.hexdigest()


def _check_disk(model: torch.nn.Module, space: Workspace) -> None:
    needed = _DISK_BYTES_A_PARAMETER * sum(parameter.numel() for parameter in model.parameters())
    if shutil.disk_usage(space.out).free < needed:
        raise YoyakError(
            f"Checkpoints need {needed / 1e9:.1f} GB in {space.out}; free some, or change --out."
        )


class _Trainer(Trainer):
    job: Job
    scored: Sequence[Example]

    def compute_loss(self, model: torch.nn.Module, *args: Any, **kwargs: Any) -> Any:
        if not self.job.dropout:
            model.eval()
        return super().compute_loss(model, *args, **kwargs)

    def evaluation_loop(self, *args: Any, **kwargs: Any) -> EvalLoopOutput:
        output = super().evaluation_loop(*args, **kwargs)
        assert output.metrics is not None
        _require_finite(output.metrics["eval_loss"])
        if self.job.rouge_l:
            with torch.no_grad(), self.accelerator.autocast():
                output.metrics["eval_rouge_l"] = self.job.rouge_l(self.scored)
        return output


class _Watcher(TrainerCallback):
    """Shows progress, and saves often enough that a kill costs little."""

    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Training", total=None)
        self._saved = time.monotonic()

    def on_step_end(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any
    ) -> None:
        self._bar.update(self._task, completed=state.global_step, total=state.max_steps)
        if state.global_step == state.max_steps:
            control.should_log = control.should_evaluate = control.should_save = True
        if time.monotonic() - self._saved > _SECONDS_BETWEEN_CHECKPOINTS:
            control.should_save = True
        if control.should_save:
            self._saved = time.monotonic()

    def on_log(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **kwargs: Any
    ) -> None:
        log, step = kwargs["logs"], f"Step {state.global_step:,} of {state.max_steps:,}"
        if "eval_loss" in log:
            rouge = f", ROUGE-L {log['eval_rouge_l']:.1f}" if "eval_rouge_l" in log else ""
            say(f"{step}: validation loss {log['eval_loss']:.3f}{rouge}")
        elif "loss" in log:
            _require_finite(log["loss"])
            self._bar.update(self._task, description=f"Loss {log['loss']:.3f}")
            if not self._bar.console.is_terminal:  # A log file shows no bar.
                say(f"{step}: loss {log['loss']:.3f}")


def _require_finite(loss: float) -> None:
    if not math.isfinite(loss):
        raise YoyakError("Training diverged; start again with a lower --learning-rate and a new --out.")
