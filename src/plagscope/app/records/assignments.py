"""Assignments, and the state of each one's check."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from plagscope.app.records.errors import NotFound
from plagscope.app.records.workspace import Database, now


class Lookups(NamedTuple):
    """What one check may fetch from the web."""

    pages: Sequence[str] = ()
    online: Sequence[str] = ()

    @classmethod
    def of(cls, assignment: sqlite3.Row) -> "Lookups":
        return cls(**json.loads(assignment["lookups"]))


def find(database: Database, assignment: int) -> sqlite3.Row:
    row = database.execute("SELECT * FROM assignments WHERE id = ?", [assignment]).fetchone()
    if row is None:
        raise NotFound("There is no such assignment. It may have been erased.")
    return row  # type: ignore[no-any-return]


def every(database: Database) -> list[sqlite3.Row]:
    return database.execute("SELECT * FROM assignments ORDER BY date DESC, id DESC").fetchall()


def create(database: Database, course: str, title: str, date: str) -> int:
    (made,) = database.execute(
        "INSERT INTO assignments (course, title, date) VALUES (?, ?, ?) RETURNING id",
        [_as_known(database, course), title, date],
    ).fetchone()
    return int(made)


def describe(database: Database, assignment: int, course: str, title: str, date: str) -> None:
    """Later assignments show this one's title, and its date says which those are."""
    before = find(database, assignment)
    if (before["course"], before["title"], before["date"]) != (course, title, date):
        note_change(database, assignment, reaches_later=True)
        database.execute(
            "UPDATE assignments SET course = ?, title = ?, date = ? WHERE id = ?",
            [_as_known(database, course, assignment), title, date, assignment],
        )
        note_change(database, assignment, reaches_later=True)


def note_change(database: Database, assignment: int, *, reaches_later: bool) -> None:
    """Its report is then out of date, and so are those that compare with its submissions."""
    database.execute(
        """UPDATE assignments SET inputs = inputs + 1 WHERE id = :id
        OR :later AND (date, id) > (SELECT date, id FROM assignments WHERE id = :id)""",
        {"id": assignment, "later": reaches_later},
    )


def request_check(database: Database, assignment: int, everything: bool, lookups: Lookups) -> None:
    find(database, assignment)
    database.execute(
        """UPDATE assignments SET state = 'checking', error = NULL, requested_at = ?, lookups = ?,
        everything = ? OR (everything AND state = 'checking') WHERE id = ?""",
        [now(), json.dumps(lookups._asdict()), everything, assignment],
    )
    database.execute("UPDATE uploads SET error = NULL WHERE assignment = ?", [assignment])


def cancel_check(database: Database, assignment: int) -> None:
    find(database, assignment)
    database.execute(
        """UPDATE assignments SET state = iif(checked_at IS NULL, 'idle', 'done')
        WHERE id = ? AND state = 'checking'""",
        [assignment],
    )


def fail_check(database: Database, assignment: int, error: str) -> None:
    database.execute(
        "UPDATE assignments SET state = 'failed', error = ? WHERE id = ? AND state = 'checking'",
        [error, assignment],
    )


def queued_checks(database: Database) -> list[int]:
    """In their turn. One waits for its own uploads to be read, and for earlier assignments'."""
    rows = database.execute(
        """SELECT id FROM assignments AS own WHERE state = 'checking' AND NOT EXISTS (
            SELECT 1 FROM uploads JOIN assignments AS other ON other.id = uploads.assignment
            WHERE uploads.error IS NULL AND (other.date, other.id) <= (own.date, own.id)
        ) ORDER BY requested_at"""
    )
    return [row["id"] for row in rows]


def _as_known(database: Database, course: str, besides: int = 0) -> str:
    """A course typed in other capitals is the same course."""
    rows = database.execute("SELECT DISTINCT course FROM assignments WHERE id != ?", [besides])
    return next((known for (known,) in rows if known.casefold() == course.casefold()), course)
