"""`plagscope decide`."""

from pathlib import Path
from typing import Annotated

import typer

from plagscope.cli import printable


def decide(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Decisions, as report.html saves them."),
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The folder that holds the report.")
    ] = Path("plagscope-report"),
) -> None:
    """Apply saved decisions to a report's HTML, JSON and CSV. Nothing is checked again."""
    from plagscope.report import apply_decisions, print_review

    print_review(apply_decisions(files, out))
    print(f"Report: {printable(str(out / 'report.html'))}")
