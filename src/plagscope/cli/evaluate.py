"""`plagscope evaluate`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagscope.cli import printable

if TYPE_CHECKING:
    from rich.table import Table

    from plagscope.pan.evaluation import Evaluation

MEASURES = ("plagdet", "precision", "recall", "granularity", "f")


def evaluate(
    truth_dir: Annotated[Path, typer.Argument(help="PAN XML with the true cases, at any depth.")],
    detections_dirs: Annotated[list[Path], typer.Argument(help="One folder for each run.")],
    micro: Annotated[
        bool, typer.Option("--micro", help="Weigh every character alike, not every case.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print an object, or for several runs a ranked list.")
    ] = False,
) -> None:
    """Score detections with PAN's measures."""
    from plagscope.api.evaluate import evaluate as score_runs

    evaluations = score_runs(truth_dir, *detections_dirs, micro=micro)
    for evaluation in evaluations:
        for warning in evaluation.warnings:
            typer.echo(printable(f"Warning for {evaluation.run}: {warning}"), err=True)
    if as_json:
        objects = [_as_object(evaluation) for evaluation in evaluations]
        typer.echo(json.dumps(objects if len(objects) > 1 else objects[0], indent=2))
    else:
        _print_tables(evaluations)


def _as_object(evaluation: "Evaluation") -> dict[str, object]:
    fields = asdict(evaluation)
    scores = fields.pop("scores")
    fields["kinds"] = {
        kind: {"cases": row["cases"], **row["scores"]} for kind, row in fields["kinds"].items()
    }
    return {**scores, **fields}


def _print_tables(evaluations: list["Evaluation"]) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    for evaluation in evaluations:
        console.print(
            printable(
                f"{evaluation.run}: {evaluation.detections} detections, "
                f"{'micro' if evaluation.micro else 'macro'}-averaged"
            ),
            soft_wrap=True,
        )
        table = _table("Kind", "Cases")
        table.add_row("all", str(evaluation.cases), *_figures(asdict(evaluation.scores)))
        for side, label in enumerate(("  95% from", "  to")):
            bounds = {name: interval[side] for name, interval in evaluation.intervals.items()}
            table.add_row(label, "", *_figures(bounds), style="dim")
        for kind, row in evaluation.kinds.items():
            table.add_row(printable(kind), str(row.cases), *_figures(asdict(row.scores)))
        console.print(table, end="\n")
        console.print()
    if len(evaluations) > 1:
        table = _table("Run", "Rank")
        for evaluation in evaluations:
            ahead = sum(other.scores.plagdet > evaluation.scores.plagdet for other in evaluations)
            figures = _figures(asdict(evaluation.scores))
            table.add_row(printable(evaluation.run), str(ahead + 1), *figures)
        console.print(table)


def _table(subject: str, count: str) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    table.add_column(subject, overflow="fold")
    for heading in (count, *MEASURES):
        table.add_column(heading.capitalize(), justify="right", no_wrap=True)
    return table


def _figures(scores: dict[str, float]) -> list[str]:
    return [f"{scores[measure]:.5f}" for measure in MEASURES]
