"""`yoyak eval`: ROUGE for an engine, beside the baselines."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import EngineOption, ModelOption
from summarizer.errors import YoyakError
from summarizer.options import Engine

if TYPE_CHECKING:
    from bot.settings import Settings
    from summarizer.digest import Topic
    from summarizer.evaluation.comparison import Comparison, Row
    from summarizer.evaluation.pairs import Pair
    from summarizer.evaluation.ungrounded import Recorder
    from summarizer.pipeline import Summarizer

_HEADINGS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
_WIDEST_NAME = 24


def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="PAIRS",
            help="Pair lines (also gzipped), AI Hub's JSON, or CSV with dialogue and summary.",
        ),
    ],
    predictions: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the engine's summaries here, as JSON Lines.")
    ] = None,
    engine: EngineOption = None,
    model: ModelOption = None,
    ungrounded: Annotated[
        bool, typer.Option("--ungrounded", help="Also score the model's first candidate, before grounding.")
    ] = False,
    whitespace: Annotated[
        bool, typer.Option("--whitespace", help="Split Korean at spaces instead of into morphemes.")
    ] = False,
    max_examples: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N pairs.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score summaries against references with ROUGE, beside the baselines."""
    from bot.settings import load_settings
    from summarizer.evaluation.pairs import read_pairs

    settings = load_settings().overridden(engine, model)
    if ungrounded and not settings.engine.uses_models:
        raise YoyakError(
            f"--ungrounded scores a model, and {settings.engine} only quotes; use --engine model."
        )
    pairs = read_pairs(file)[:max_examples]
    if predictions:
        _check_writable(predictions, file)

    from bot.summarizing import build_summarizer
    from summarizer.evaluation.comparison import Comparison
    from summarizer.pipeline import Summarizer

    comparison = Comparison(pairs, whitespace=whitespace)
    recorder = _recorder(settings) if ungrounded else None
    summarizer = Summarizer(settings.engine, recorder) if recorder else build_summarizer(settings)
    topics = _summarize(summarizer, comparison)
    if predictions:
        _write_predictions(predictions, pairs, topics)

    rows = [comparison.of_topics(topics)]
    if recorder:
        rows.append(
            comparison.of_ungrounded(
                *recorder.first_candidates(comparison.conversations, comparison.language)
            )
        )
    rows += comparison.baselines(Engine.TEXTRANK if rows[0].name == Engine.TEXTRANK else settings.engine)
    generated = sum(topic.generated for topic in topics)
    if as_json:
        report = {"pairs": len(pairs), "language": comparison.language, "tokens": comparison.tokens}
        report |= {"generated": generated, "quoted": len(pairs) - generated, "rows": list(map(asdict, rows))}
        print(json.dumps(report, ensure_ascii=False, indent=2))
        return
    print(f"Pairs: {len(pairs)}. Language: {comparison.language}. ROUGE counts {comparison.tokens}.")
    if settings.engine.uses_models:
        print(f"A model wrote {generated} of the summaries; {len(pairs) - generated} are quotations.")
    print("", *_table(rows), sep="\n")


def _recorder(settings: "Settings") -> "Recorder":
    from bot.summarizing import build_models
    from summarizer.evaluation.ungrounded import Recorder

    return Recorder(build_models(settings, wait=True, required=True))


def _summarize(summarizer: "Summarizer", comparison: "Comparison") -> list["Topic"]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Summarising", total=None)
        return summarizer.summarize_topics(
            comparison.conversations, lambda done, total: bar.update(task, completed=done, total=total)
        )


def _check_writable(out: Path, pairs: Path) -> None:
    """Before the work, which can take an hour."""
    try:
        out.open("a").close()
    except OSError as error:
        raise _unwritable(out, error) from None
    if out.samefile(pairs):
        raise YoyakError(f"--predictions would overwrite the pairs in {pairs}; name another file.")


def _write_predictions(out: Path, pairs: Sequence["Pair"], topics: Sequence["Topic"]) -> None:
    from summarizer.evaluation.comparison import as_shown

    lines = ({"id": pair.id, "summary": as_shown(topic)} for pair, topic in zip(pairs, topics, strict=True))
    try:
        out.write_text(
            "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8"
        )
    except OSError as error:
        raise _unwritable(out, error) from None


def _unwritable(out: Path, error: OSError) -> YoyakError:
    return YoyakError(f"Cannot write {out} ({error.strerror}); give --predictions another file.")


def _table(rows: Sequence["Row"]) -> Iterator[str]:
    """It fits 80 columns: a long name takes a line of its own."""
    width = min(_WIDEST_NAME, max(len(row.name) for row in rows))
    yield " " * width + "".join(f"{heading:>18}" for heading in _HEADINGS.values())
    yield " " * width + f"{'P':>6}{'R':>6}{'F1':>6}" * len(_HEADINGS)
    for row in rows:
        if len(row.name) > width:
            yield row.name
        scores = (row.scores[measure] for measure in _HEADINGS)
        figures = "".join(f"{score.precision:6.1f}{score.recall:6.1f}{score.f1:6.1f}" for score in scores)
        yield f"{row.name if len(row.name) <= width else '':{width}}{figures}"
    mixed = [row for row in rows if len(row.made_by) > 1]
    if mixed:
        yield ""
    for row in mixed:
        yield f"{row.name}: " + ", ".join(f"{count} by {maker}" for maker, count in row.made_by.items())
