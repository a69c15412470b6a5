"""The stored texts: submissions, sources and templates, each as it was read."""

import sqlite3
from dataclasses import replace
from typing import Literal

from pydantic import TypeAdapter

from plagscope.app.records.errors import NotFound
from plagscope.app.records.workspace import Database
from plagscope.model import Document, Unreadable

Role = Literal["submission", "source", "template"]

CONTENT: TypeAdapter[Document | Unreadable] = TypeAdapter(Document | Unreadable)

# A student whom no export names has an author only once a second text is known to be theirs.
_WITH_AUTHOR = """SELECT texts.*, coalesce(students.author, (
    SELECT 'student ' || students.id FROM texts AS other
    WHERE other.student = students.id AND other.id != texts.id AND other.replaced_by IS NULL
)) AS author FROM texts LEFT JOIN students ON students.id = texts.student"""


def find(database: Database, text: int) -> sqlite3.Row:
    row = database.execute(f"{_WITH_AUTHOR} WHERE texts.id = ?", [text]).fetchone()
    if row is None:
        raise NotFound("There is no such file. It may have been erased.")
    return row  # type: ignore[no-any-return]


def current(database: Database, assignment: int, role: Role) -> list[sqlite3.Row]:
    """The latest versions, in the order in which a folder of them would be read."""
    rows = database.execute(
        f"{_WITH_AUTHOR} WHERE assignment = ? AND role = ? AND replaced_by IS NULL",
        [assignment, role],
    )
    return sorted(rows, key=lambda row: row["name"].split("/"))


def content_of(row: sqlite3.Row) -> Document | Unreadable:
    content = replace(CONTENT.validate_json(row["content"]), name=row["name"])
    if isinstance(content, Document) and row["student"]:
        return replace(content, author=row["author"])
    return content


def earlier_work(database: Database, assignment: int) -> list[sqlite3.Row]:
    """The submissions of all earlier assignments, each as an index lists it."""
    return database.execute(
        """SELECT texts.id, digest, title || ' #' || earlier.id || '/' || texts.name AS name,
            coalesce(author, 'student ' || student) AS author, course || ', ' || date AS label
        FROM texts JOIN students ON students.id = student
        JOIN assignments AS earlier ON earlier.id = assignment
        WHERE replaced_by IS NULL AND digest IS NOT NULL
            AND (date, earlier.id) < (SELECT date, id FROM assignments WHERE id = ?)
        ORDER BY texts.id""",
        [assignment],
    ).fetchall()


def is_called(source: str, row: sqlite3.Row) -> bool:
    """Whether a match in a later assignment names this text, whatever its title was then."""
    return source.endswith(f" #{row['assignment']}/{row['name']}")
