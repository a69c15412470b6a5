"""`plagscope evaluate`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagscope.cli import printable
from plagscope.model import PlagscopeError

if TYPE_CHECKING:
    from rich.table import Table

    from plagscope.pan.evaluation import Evaluation
    from plagscope.pan.retrieval_measures import RetrievalEvaluation

_DETECTION_HEADINGS = ("Plagdet", "Precision", "Recall", "Granularity", "F")
_RETRIEVAL_HEADINGS = ("nDCG@10", "Recall@10", "Recall@100", "Reciprocal rank")

Figures = Sequence[float]


def evaluate(
    truth: Annotated[
        Path, typer.Argument(help="A folder of PAN XML with the true cases, or a qrels file.")
    ],
    runs: Annotated[list[Path], typer.Argument(help="Each a folder of detections or a TREC run.")],
    micro: Annotated[
        bool, typer.Option("--micro", help="Weigh every character alike, not every case.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print an object, or for several runs a ranked list.")
    ] = False,
) -> None:
    """Score detections with PAN's measures, or ranked sources by nDCG@10 and recall."""
    from plagscope.api import evaluate as api

    evaluations: Sequence[Evaluation | RetrievalEvaluation]
    if api.is_retrieval(truth, *runs):
        if micro:
            raise PlagscopeError("--micro is for detections, not for a TREC run. Leave it out.")
        evaluations = rankings = api.evaluate_retrieval(truth, *runs)
        parts = _retrieval_tables(rankings)
    else:
        evaluations = detections = api.evaluate(truth, *runs, micro=micro)
        parts = _detection_tables(detections)
    for evaluation in evaluations:
        for warning in evaluation.warnings:
            typer.echo(printable(f"Warning for {evaluation.run}: {warning}"), err=True)
    if as_json:
        objects = [_as_object(evaluation) for evaluation in evaluations]
        typer.echo(json.dumps(objects if len(objects) > 1 else objects[0], indent=2))
    else:
        _print(parts)


def _as_object(evaluation: "Evaluation | RetrievalEvaluation") -> dict[str, object]:
    fields = asdict(evaluation)
    for rows in (fields.get("kinds", {}), fields.get("tasks", {})):
        rows.update({name: {"cases": row["cases"], **row["scores"]} for name, row in rows.items()})
    return {**fields.pop("scores"), **fields}


def _print(parts: Iterable["str | Table"]) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    for part in parts:
        if isinstance(part, str):
            console.print(printable(part), soft_wrap=True)
        else:
            console.print(part)


def _detection_tables(evaluations: Sequence["Evaluation"]) -> Iterable["str | Table"]:
    for evaluation in evaluations:
        average = "micro" if evaluation.micro else "macro"
        yield f"{evaluation.run}: {evaluation.detections} detections, {average}-averaged"
        table = _table("Kind", "Cases", *_DETECTION_HEADINGS)
        _add_row(table, "all", evaluation.cases, astuple(evaluation.scores))
        _add_intervals(table, evaluation.intervals)
        for kind, row in evaluation.kinds.items():
            _add_row(table, kind, row.cases, astuple(row.scores))
        yield from (table, "")
        if evaluation.overall_tasks:
            table = _table("Task", "Cases", *_DETECTION_HEADINGS)
            for task, row in evaluation.tasks.items():
                _add_row(table, task, row.cases, astuple(row.scores))
            _add_row(table, "overall tasks", evaluation.cases, astuple(evaluation.overall_tasks))
            yield from (table, "")
    if len(evaluations) > 1:
        overall = [(e.run, astuple(e.overall_tasks)) for e in evaluations if e.overall_tasks]
        yield _ranking(
            "Run", [(e.run, astuple(e.scores)) for e in evaluations], _DETECTION_HEADINGS
        )
        if overall:
            yield from ("", _ranking("Overall tasks", overall, _DETECTION_HEADINGS))


def _retrieval_tables(evaluations: Sequence["RetrievalEvaluation"]) -> Iterable["str | Table"]:
    for evaluation in evaluations:
        yield f"{evaluation.run}: ranked sources"
        table = _table("", "Queries", *_RETRIEVAL_HEADINGS)
        _add_row(table, "all", evaluation.queries, astuple(evaluation.scores))
        _add_intervals(table, evaluation.intervals)
        yield from (table, "")
    if len(evaluations) > 1:
        yield _ranking(
            "Run", [(e.run, astuple(e.scores)) for e in evaluations], _RETRIEVAL_HEADINGS
        )


def _ranking(subject: str, runs: Sequence[tuple[str, Figures]], headings: Sequence[str]) -> "Table":
    """By the first figure."""
    table = _table(subject, "Rank", *headings)
    for name, figures in sorted(runs, key=lambda run: -run[1][0]):
        _add_row(table, name, 1 + sum(other[0] > figures[0] for _, other in runs), figures)
    return table


def _table(subject: str, *headings: str) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    table.add_column(subject, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _add_intervals(table: "Table", intervals: Mapping[str, tuple[float, float]]) -> None:
    for side, label in enumerate(("  95% from", "  to")):
        _add_row(table, label, "", [interval[side] for interval in intervals.values()], "dim")


def _add_row(
    table: "Table", label: str, count: int | str, figures: Figures, style: str | None = None
) -> None:
    table.add_row(printable(label), str(count), *(f"{x:.5f}" for x in figures), style=style)
