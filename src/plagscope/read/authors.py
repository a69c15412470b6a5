"""Who handed a file in, as Moodle's and Canvas's exports say.

One author's files are not counted against each other, so a wrong author would hide collusion,
while a missing one only shows a match too many. When in doubt there is none.
"""

import re
from collections.abc import Iterable

from plagscope.read.names import tidy

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+")
_CANVAS = re.compile(
    r"(?P<name>(?:[^\W_]|-)+)(?:_LATE|_late)?_(?P<id>\d+)_(?:(?P<upload>\d{3,})_.+|text\.html)"
)


def export_authors(siblings: Iterable[str]) -> dict[str, str]:
    """The author of each entry of one folder whose name gives one."""
    spellings = {name: tidy(name) for name in siblings}
    moodle = {name: found for name, own in spellings.items() if (found := _MOODLE.match(own))}
    canvas = {name: found for name, own in spellings.items() if (found := _CANVAS.fullmatch(own))}
    if not _is_canvas_export(list(canvas.values())):
        canvas = {}
    return {name: f"{found['name']} ({found['id']})" for name, found in (canvas | moodle).items()}


def _is_canvas_export(files: list[re.Match[str]]) -> bool:
    """`essay_2024_1017_final.pdf` has Canvas's shape too: only the whole folder can tell."""
    students = {(file["name"], file["id"]) for file in files}
    uploads = [file["upload"] for file in files if file["upload"]]
    return (
        len({name for name, _ in students}) > 1
        and len({number for _, number in students}) == len(students)
        and len(set(uploads)) == len(uploads)
    )
