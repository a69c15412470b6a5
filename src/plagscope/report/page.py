"""The report as one HTML file that holds its own code and data, and can fetch nothing."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template

from plagscope.model import Report
from plagscope.report.page_data import Mode, page_data

# One scope, in this order: a file's top level may use only what is above it.
_SCRIPTS = (
    "dom.js",
    "diff.js",
    "figures.js",
    "notices.js",
    "table.js",
    "overview.js",
    "text.js",
    "strip.js",
    "sidebar.js",
    "comparison.js",
    "export.js",
    "submission.js",
    "main.js",
)
_STYLES = ("base.css", "overview.css", "submission.css", "text.css", "comparison.css", "print.css")


def render(report: Report, mode: Mode) -> str:
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    style = "\n".join(map(_asset, _STYLES))
    data = json.dumps(page_data(report, mode), ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        script=script,
        script_digest=_digest(script),
        style=style,
        style_digest=_digest(style),
        # Tells reports apart in the browser's storage, where a reader's decisions are kept.
        data_digest=_digest(data),
        # No user's text can then close the element that holds it.
        data=data.replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()
