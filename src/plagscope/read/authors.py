"""Who handed a file in, as Moodle's and Canvas's exports say.

One author's files are not counted against each other, so a wrong author would hide collusion,
while a missing one only shows a match too many. When in doubt there is none.
"""

import re
from collections.abc import Iterable

from plagscope.read.formats import EXTENSIONS, extension_of
from plagscope.read.names import tidy

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+")
_CANVAS = re.compile(
    r"(?P<name>(?:[^\W_]|-)+)(?:_LATE|_late)?_(?P<id>\d+)_(?:(?P<upload>\d{3,})_.+|text\.html)"
)
_YEAR_OR_DATE = re.compile(r"\d{1,4}|20\d\d[01]\d([0-3]\d)?")
_READABLE = {extension for own in EXTENSIONS.values() for extension in own if extension}
_HOLDING_MANY = {*EXTENSIONS["zip"], *EXTENSIONS["JSONL"]}


def export_authors(siblings: Iterable[str]) -> dict[str, str]:
    """The author of each entry of one folder whose name gives one."""
    spellings = {name: tidy(name) for name in siblings}
    moodle = {name: found for name, own in spellings.items() if (found := _MOODLE.match(own))}
    canvas = {name: found for name, own in spellings.items() if (found := _canvas_file(own))}
    if not _is_canvas_export(list(canvas.values())):
        canvas = {}
    return {name: f"{found['name']} ({found['id']})" for name, found in (canvas | moodle).items()}


def _canvas_file(name: str) -> re.Match[str] | None:
    """A folder or a zip named `history_101_2024_essays` holds a whole class, not one student."""
    found, extension = _CANVAS.fullmatch(name), extension_of(name)
    if found is None or extension not in _READABLE:
        return None
    return (
        None if extension in _HOLDING_MANY and _YEAR_OR_DATE.fullmatch(found["upload"]) else found
    )


def _is_canvas_export(files: list[re.Match[str]]) -> bool:
    """`essay_2024_1017_final.pdf` has Canvas's shape too: only the whole folder can tell."""
    students = {(file["name"], file["id"]) for file in files}
    uploads = [file["upload"] for file in files if file["upload"]]
    return (
        len({name for name, _ in students}) > 1
        and len({number for _, number in students}) == len(students)
        and len(set(uploads)) == len(uploads)
    )
