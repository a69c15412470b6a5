"""Erasing texts for good: their records, their passages in other reports, and every trace on disk.

No reading or check may run meanwhile, as it would write back what it had loaded.
"""

import json
import re
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from plagscope.app.records import assignments, results, students, texts
from plagscope.app.records.errors import Conflict, NotFound
from plagscope.app.records.workspace import Database, Workspace, now
from plagscope.model import Match, OtherSource
from plagscope.runtime.in_use import patiently

ERASED_SOURCE = "A text that this one matched has been erased or renamed. Run the check again."


def erase_text(database: Database, text: int) -> None:
    texts.find(database, text)
    _erase(database, "id = :key OR replaced_by = :key", text)


def erase_student(database: Database, student: int) -> None:
    students.find(database, student)
    if database.execute("SELECT 1 FROM uploads WHERE role = 'submission'").fetchone():
        raise Conflict(
            "An upload has not been read yet, and may hold this student's work. "
            "Wait for it, or remove it, and then try again."
        )
    authors = database.execute("SELECT author FROM authors WHERE student = ?", [student])
    _blot_comments(database, [author for (author,) in authors])
    _erase(database, "student = :key", student)


def erase_assignment(database: Database, assignment: int) -> None:
    assignments.find(database, assignment)
    _erase(database, "assignment = :key", assignment)
    database.execute("DELETE FROM assignments WHERE id = ?", [assignment])


def erase_course(database: Database, course: str) -> None:
    rows = database.execute("SELECT id FROM assignments WHERE course = ?", [course]).fetchall()
    if not rows:
        raise NotFound("There is no such course. It may have been erased.")
    for (assignment,) in rows:
        erase_assignment(database, assignment)


def erase_upload(database: Database, upload: int) -> None:
    if not database.execute("DELETE FROM uploads WHERE id = ?", [upload]).rowcount:
        raise NotFound("There is no such upload. It may have been read by now.")
    _leave_a_reminder(database)


def clear_from_reports(database: Database, rows: Sequence[sqlite3.Row]) -> None:
    """Takes these texts' names and passages out of every stored report."""
    gone = _Gone(rows)
    for (assignment,) in database.execute("SELECT id FROM assignments").fetchall():
        _clear_results(database, assignment, gone)
        _clear_summary(database, assignment, gone)


def clear_traces(workspace: Workspace, arriving: Collection[str] = ()) -> None:
    """Removes the files that no record names, and finishes any erasure. It can be repeated."""
    # In this order, an upload that comes in meanwhile is never taken for a leftover.
    present = {path.name for path in workspace.files.iterdir()}.difference(list(arriving))
    with workspace.connected() as database:
        named = database.execute("SELECT file FROM texts UNION SELECT file FROM uploads")
        for name in present.difference(file for (file,) in named):
            patiently((workspace.files / name).unlink, missing_ok=True)
        if database.execute("SELECT 1 FROM unfinished_erasures").fetchone():
            # Fingerprints and vectors are built again by the next check.
            patiently(shutil.rmtree, workspace.cache)
            # A page that was once split may still hold a copy of what has been overwritten.
            database.execute("VACUUM")
            database.execute("DELETE FROM unfinished_erasures")
    workspace.scratch.mkdir(parents=True, exist_ok=True)


def _erase(database: Database, which: str, key: int) -> None:
    query = f"SELECT id, assignment, role, name FROM texts WHERE {which}"
    doomed = database.execute(query, {"key": key}).fetchall()
    database.execute(f"DELETE FROM texts WHERE {which}", {"key": key})
    for assignment, role in {(row["assignment"], row["role"]) for row in doomed}:
        assignments.note_change(database, assignment, reaches_later=role == "submission")
    clear_from_reports(database, doomed)
    gone = _Gone(doomed)
    for row in database.execute("SELECT id, assignment, source FROM review").fetchall():
        if row["source"] and gone.includes(row["source"], row["assignment"]):
            database.execute("DELETE FROM review WHERE id = ?", [row["id"]])
    students.forget_unused(database)
    _leave_a_reminder(database)


class _Gone:
    """Tells whether a name in an assignment's report is that of an erased text."""

    def __init__(self, rows: Sequence[sqlite3.Row]) -> None:
        self._by_file_name = defaultdict(list)
        for row in rows:
            self._by_file_name[row["name"].rpartition("/")[2]].append(row)

    def includes(self, name: str, assignment: int) -> bool:
        return any(
            (row["assignment"], row["name"]) == (assignment, name) or texts.is_called(name, row)
            for row in self._by_file_name.get(name.rpartition("/")[2], ())
        )


def _clear_results(database: Database, assignment: int, gone: _Gone) -> None:
    def stays(holder: Match | OtherSource) -> bool:
        return not gone.includes(holder.source, assignment)

    query = "SELECT text, subjects FROM results JOIN texts ON id = text WHERE assignment = ?"
    for text, subjects in database.execute(query, [assignment]).fetchall():
        if not any(gone.includes(name, assignment) for name in json.loads(subjects)["sources"]):
            continue
        (stored,) = database.execute("SELECT report FROM results WHERE text = ?", [text]).fetchone()
        found = results.RESULT.validate_json(stored)
        matches = tuple(
            replace(match, also_in=tuple(filter(stays, match.also_in)))
            for match in found.matches
            if stays(match)
        )
        cleared = replace(found, matches=matches)
        if len(cleared.counted) < len(found.counted) and ERASED_SOURCE not in found.unchecked:
            cleared = replace(cleared, unchecked=(*found.unchecked, ERASED_SOURCE))
        results.store(database, text, cleared, None, None)


def _clear_summary(database: Database, assignment: int, gone: _Gone) -> None:
    if (stored := assignments.find(database, assignment)["summary"]) is None:
        return
    summary = results.SUMMARY.validate_json(stored)
    compared = summary.compared_with
    compared = replace(
        compared,
        unreadable=tuple(f for f in compared.unreadable if not gone.includes(f.name, assignment)),
        unchecked=tuple(
            gap for gap in compared.unchecked if not gone.includes(gap.split(": ")[0], assignment)
        ),
    )
    unreadable = tuple(f for f in summary.unreadable if not gone.includes(f.name, assignment))
    cleared = results.SUMMARY.dump_json(
        replace(summary, unreadable=unreadable, compared_with=compared)
    )
    database.execute(
        "UPDATE assignments SET summary = ? WHERE id = ?", [cleared.decode(), assignment]
    )


def _blot_comments(database: Database, authors: Sequence[str]) -> None:
    """A comment on a classmate's work may name them."""
    names = {name for author in authors for name in (author, students.without_id(author))}
    for name in sorted((name for name in names if " " in name), key=len, reverse=True):
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        for key, comment in database.execute("SELECT id, comment FROM review").fetchall():
            if (blotted := pattern.sub("[erased]", comment)) != comment:
                database.execute("UPDATE review SET comment = ? WHERE id = ?", [blotted, key])


def _leave_a_reminder(database: Database) -> None:
    database.execute("INSERT INTO unfinished_erasures VALUES (?)", [now()])
