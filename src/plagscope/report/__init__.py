"""A Report as HTML, JSON, CSV and a table on the terminal."""

from pathlib import Path

from plagscope.model import Report
from plagscope.report import folder, page, records, spreadsheet
from plagscope.report.terminal import print_report, print_style_report

__all__ = [
    "claim_output",
    "claim_style_output",
    "print_report",
    "print_style_report",
    "write_report",
    "write_style_report",
]

_CHECK_FILES = ("report.html", "report.json", "report.csv")
_STYLE_FILES = ("style.html", "style.json", "style.csv")


def claim_output(out: Path) -> None:
    """Raise now, before a long check, if `write_report` would refuse this folder."""
    folder.claim(out, _CHECK_FILES)


def claim_style_output(out: Path) -> None:
    """Raise now if `write_style_report` would refuse this folder."""
    folder.claim(out, _STYLE_FILES)


def write_report(report: Report, out: Path) -> Path:
    """Write report.html, report.json and report.csv into `out`; return the HTML's path."""
    texts = page.render(report, "check"), records.check_json(report), spreadsheet.check_csv(report)
    folder.publish(out, dict(zip(_CHECK_FILES, texts, strict=True)))
    return out / _CHECK_FILES[0]


def write_style_report(report: Report, out: Path) -> Path:
    """Write style.html, style.json and style.csv into `out`; return the HTML's path."""
    texts = page.render(report, "style"), records.style_json(report), spreadsheet.style_csv(report)
    folder.publish(out, dict(zip(_STYLE_FILES, texts, strict=True)))
    return out / _STYLE_FILES[0]
