"""`plagscope style`."""

from pathlib import Path
from typing import Annotated

import typer

from plagscope.cli import options, printable
from plagscope.cli.check import NOT_FULLY_CHECKED


def style(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", readable=False, help="Files, folders or zips to read."),
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The folder for the report.")
    ] = Path("plagscope-report"),
    jobs: options.Jobs = None,
) -> None:
    """Mark passages whose style differs from the rest of their document. A hint, not evidence."""
    from plagscope.api.style import check_style
    from plagscope.report import claim_style_output, print_style_report, write_style_report

    claim_style_output(out)
    report = check_style(paths, jobs=jobs, output=out)
    page = write_style_report(report, out)
    print_style_report(report)
    print(f"Report: {printable(str(page))}")
    if not report.complete or any(one.style and one.style.not_judged for one in report.documents):
        raise typer.Exit(NOT_FULLY_CHECKED)
