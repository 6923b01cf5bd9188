"""`yoyak eval`: ROUGE for an engine, beside the baselines."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import EngineOption, ModelOption
from bot.cli.printing import print_json_lines, print_utf8
from summarizer.errors import YoyakError
from summarizer.options import Engine

if TYPE_CHECKING:
    from bot.settings import Settings
    from summarizer.digest import Topic
    from summarizer.evaluation.pairs import Pair
    from summarizer.evaluation.ungrounded import Recorder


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
    """Score summaries with ROUGE, beside the baselines."""
    from bot.logs import start_logging
    from bot.settings import load_settings
    from summarizer.evaluation.pairs import read_pairs

    settings = load_settings().overridden(engine, model)
    start_logging(settings, server=False)
    if ungrounded and not settings.engine.uses_models:
        raise YoyakError(
            f"--ungrounded scores a model, and {settings.engine} only quotes; use --engine model."
        )
    pairs = read_pairs(file)[:max_examples]
    if predictions:
        _check_writable(predictions, file)

    from bot.cli.progress import Status
    from bot.summarizing import build_summarizer
    from summarizer.evaluation.comparison import Comparison
    from summarizer.evaluation.table import table
    from summarizer.pipeline import Summarizer

    comparison = Comparison(pairs, whitespace=whitespace)
    recorder = _recorder(settings) if ungrounded else None
    summarizer = Summarizer(settings.engine, recorder) if recorder else build_summarizer(settings)
    with Status("Summarising") as status:
        topics = summarizer.summarize_topics(comparison.conversations, status.advance)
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
        print_json_lines([report], indent=2)
        return
    lines = [f"Pairs: {len(pairs)}. Language: {comparison.language}. ROUGE counts {comparison.tokens}."]
    if settings.engine.uses_models:
        lines.append(f"A model wrote {generated} of the summaries; {len(pairs) - generated} are quotations.")
    print_utf8("\n".join([*lines, "", *table(rows)]))


def _recorder(settings: "Settings") -> "Recorder":
    from bot.summarizing import build_models
    from summarizer.evaluation.ungrounded import Recorder

    return Recorder(build_models(settings, wait=True, required=True))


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
