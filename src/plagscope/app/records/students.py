"""Who is who across assignments."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from plagscope.app.records import assignments, texts
from plagscope.app.records.errors import Conflict, NotFound
from plagscope.app.records.workspace import Database


def find(database: Database, student: int) -> sqlite3.Row:
    row = database.execute("SELECT * FROM students WHERE id = ?", [student]).fetchone()
    if row is None:
        raise NotFound("There is no such student. They may have been erased.")
    return row  # type: ignore[no-any-return]


def every(database: Database) -> list[sqlite3.Row]:
    return database.execute(
        """SELECT students.id, students.name, json_group_array(DISTINCT assignment) AS assignments
        FROM students JOIN texts ON student = students.id
        GROUP BY students.id ORDER BY students.name COLLATE NOCASE"""
    ).fetchall()


def known_as(database: Database, author: str | None) -> int | None:
    row = database.execute("SELECT student FROM authors WHERE author = ?", [author]).fetchone()
    return int(row["student"]) if row else None


def add(database: Database, file_name: str, author: str | None = None) -> int:
    (student,) = database.execute(
        "INSERT INTO students (name, author) VALUES (?, ?) RETURNING id",
        [author or _name_from(file_name), author],
    ).fetchone()
    if author:
        database.execute("INSERT INTO authors VALUES (?, ?)", [author, student])
    return int(student)


def merge(database: Database, student: int, into: int) -> None:
    if student == into:
        return
    _note_change(database, student)
    renamed = database.execute(
        """UPDATE students SET (name, author) = (SELECT name, author FROM students WHERE id = :one)
        WHERE id = :into AND author IS NULL
            AND (SELECT author FROM students WHERE id = :one) IS NOT NULL""",
        {"one": student, "into": into},
    )
    if renamed.rowcount:
        _note_change(database, into)
    for table in ("texts", "authors"):
        database.execute(f"UPDATE {table} SET student = ? WHERE student = ?", [into, student])
    forget_unused(database)


def assign(database: Database, text: int, student: int | None) -> None:
    """Says whose a submission is, with its earlier versions. None is a student of its own."""
    row = texts.find(database, text)
    if row["role"] != "submission" or row["replaced_by"]:
        raise Conflict("Only the latest version of a submission has a student.")
    student = find(database, student)["id"] if student else add(database, row["name"])
    assignments.note_change(database, row["assignment"], reaches_later=True)
    versions = "id = :text OR replaced_by = :text"
    database.execute(
        f"UPDATE texts SET student = :to WHERE {versions}", {"to": student, "text": text}
    )
    database.execute("DELETE FROM questions WHERE kind = 'student' AND text = ?", [text])
    # The next export with this name and id is this student's too.
    if not database.execute("SELECT 1 FROM texts WHERE student = ?", [row["student"]]).fetchone():
        merge(database, row["student"], student)


def ask_about_namesakes(database: Database, assignment: int, new: Iterable[int]) -> None:
    """Moodle numbers its students anew for each assignment, and plain files have only a name."""
    rows = database.execute(
        """SELECT student, students.name, max(texts.id) AS text, max(assignment = :id) AS is_here
        FROM texts JOIN students ON students.id = student
        JOIN assignments ON assignments.id = assignment
        WHERE course = (SELECT course FROM assignments WHERE id = :id) GROUP BY student""",
        {"id": assignment},
    )
    by_student = {row["student"]: row for row in rows}
    elsewhere = defaultdict(list)
    for row in by_student.values():
        if not row["is_here"]:
            elsewhere[_plain(row["name"])].append(row["text"])
    for own in (by_student[student] for student in new if student in by_student):
        if namesakes := elsewhere.get(_plain(own["name"])):
            ask(database, "student", own["text"], max(namesakes))


def ask(database: Database, kind: str, text: int, earlier: int) -> None:
    database.execute(
        "INSERT INTO questions (kind, text, earlier) VALUES (?, ?, ?)", [kind, text, earlier]
    )


def forget_unused(database: Database) -> None:
    database.execute(
        "DELETE FROM students WHERE NOT EXISTS (SELECT 1 FROM texts WHERE student = students.id)"
    )


def without_id(author: str) -> str:
    return author.partition(" (")[0]


def _note_change(database: Database, student: int) -> None:
    query = "SELECT DISTINCT assignment FROM texts WHERE student = ?"
    for (assignment,) in database.execute(query, [student]).fetchall():
        assignments.note_change(database, assignment, reaches_later=True)


def _name_from(file_name: str) -> str:
    inner = PurePosixPath(file_name.partition("/")[2] or file_name)
    return "/".join([*inner.parent.parts, inner.stem])


def _plain(name: str) -> frozenset[str]:
    """The same for `Ada Quill (14)` and `quill_ada`."""
    return frozenset(re.findall(r"[^\W_]+", without_id(name).casefold()))
