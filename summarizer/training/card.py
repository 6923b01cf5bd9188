"""The model card and the loss plot."""

from pathlib import Path

from matplotlib.figure import Figure

from summarizer.generation.profile import PROFILE_FILE, Profile
from summarizer.training.folder import Workspace
from summarizer.training.loop import Job, Outcome
from summarizer.training.options import Recipe

_PLOT = "loss.png"
_SERVING = (
    "Summarises chats: `yoyak summarize FILE --model DIR`, where DIR is this folder.\n"
    "Its summaries can be wrong; yoyak checks each against its chat before showing it."
)
_USES = {
    "finetune": _SERVING,
    "lstm": f"An LSTM baseline, which only yoyak can load. {_SERVING}",
    "adapt": "Adapted to chat, and cannot summarise yet: `yoyak train finetune PAIRS --base DIR --out NEW`.",
}


def write_card(
    space: Workspace,
    command: str,
    profile: Profile,
    job: Job,
    recipe: Recipe,
    outcome: Outcome,
) -> None:
    examples, best = job.examples, outcome.best
    scored_on = "held-out examples" if examples.held_out else "training examples (too few to hold any out)"
    facts = {
        "Base": job.base,
        "Objective": job.objective,
        "Training examples": f"{len(examples.train):,}",
        "Held out": f"{len(examples.held_out):,}",
        "Left out as too long": f"{examples.skipped:,}",
        "Epochs": job.epochs,
        "Batch size": recipe.batch_size,
        "Learning rate": job.learning_rate,
        "Seed": recipe.seed,
        "Hardware": outcome.hardware,
        "Checkpoint kept": f"step {best['step']:,} of {outcome.steps:,}",
        f"Loss on {scored_on}": f"{best['eval_loss']:.3f}",
    }
    if "eval_rouge_l" in best:
        facts["ROUGE-L F1 on the same (greedy, before grounding)"] = f"{best['eval_rouge_l']:.1f}"
    lines = [
        "---",
        f"language: [{', '.join(profile.languages)}]",
        f"tags: [yoyak, {'pretraining' if command == 'adapt' else 'summarization'}]",
        "---",
        f"# {space.out.resolve().name}",
        "",
        f"Made by `yoyak train {command}`. {_USES[command]}",
        f"`{PROFILE_FILE}` says how a chat is written for it.",
        "",
        "| | |",
        "|---|---|",
        *(f"| {name} | {value} |" for name, value in facts.items()),
        "",
        f"![Loss by step]({_PLOT})",
        "",
        "The licences of the base and of the data apply to these weights.",
        "A model can repeat its training text: share it only with those who may read that text.",
    ]
    (space.model / "README.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    _plot(outcome, space.model / _PLOT)


def _plot(outcome: Outcome, file: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for key, label, style in (("loss", "training", "-"), ("eval_loss", "validation", "o-")):
        logs = [log for log in outcome.history if key in log]
        axes.plot([log["step"] for log in logs], [log[key] for log in logs], style, label=label)
    axes.axvline(outcome.best["step"], color="grey", linestyle=":", label="kept")
    axes.set(xlabel="step", ylabel="loss")
    axes.legend()
    figure.savefig(file, dpi=120)
