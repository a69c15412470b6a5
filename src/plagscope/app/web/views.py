"""An assignment as the API shows it: its records, and what the lanes are doing for it."""

import sqlite3

from plagscope.app.records import review, texts, uploads
from plagscope.app.records.workspace import Database
from plagscope.app.service import Service
from plagscope.app.web.shapes import (
    Assignment,
    AssignmentInFull,
    Lookups,
    Question,
    Step,
    Text,
    Upload,
)
from plagscope.app.work.lane import Lane
from plagscope.model.ids import addresses


def in_brief(service: Service, database: Database, row: sqlite3.Row) -> Assignment:
    key, state, error = row["id"], row["state"], row["error"]
    if state == "checking" and (unrecorded := _unrecorded_failure(service, database, key)):
        state, error = "failed", unrecorded
    (submissions,) = database.execute(
        """SELECT count(*) FROM texts
        WHERE assignment = ? AND role = 'submission' AND replaced_by IS NULL""",
        [key],
    ).fetchone()
    is_behind = row["inputs"] != row["checked_inputs"] or bool(uploads.of_assignment(database, key))
    return Assignment(
        **{name: row[name] for name in ("id", "course", "title", "date", "checked_at")},
        state=state,
        error=error if state == "failed" else None,
        progress=step_of(service.checker, key) if state == "checking" else None,
        out_of_date=row["checked_at"] is not None and is_behind,
        submissions=submissions,
        left_to_read=review.left_to_read(database, key),
    )


def in_full(service: Service, database: Database, row: sqlite3.Row) -> AssignmentInFull:
    waiting = [
        Upload(
            **{name: upload[name] for name in ("id", "role", "name")},
            progress=step_of(service.reader, upload["id"]),
            error=upload["error"] or service.reader.unrecorded.get(upload["id"]),
        )
        for upload in uploads.of_assignment(database, row["id"])
    ]
    return AssignmentInFull(
        **dict(in_brief(service, database, row)),
        earlier_submissions=len(texts.earlier_work(database, row["id"])),
        last_lookups=Lookups.model_validate_json(row["lookups"]),
        library=str(service.workspace.library),
        zims=[path.name for path in service.workspace.zims()],
        last_upload=row["note"],
        texts=_texts(database, row["id"]),
        uploads=waiting,
        questions=_questions(database, row["id"]),
    )


def step_of(lane: Lane, key: int | None) -> Step:
    """A key of None asks about the lane's preparation."""
    if not (lane.is_preparing or lane.current == key):
        return Step(step="Waiting for its turn")
    return Step(**lane.progress._asdict()) if lane.progress else Step(step="Starting")


def _unrecorded_failure(service: Service, database: Database, assignment: int) -> str | None:
    own = (
        service.reader.unrecorded.get(u["id"]) for u in uploads.of_assignment(database, assignment)
    )
    return service.checker.unrecorded.get(assignment) or next(filter(None, own), None)


def _texts(database: Database, assignment: int) -> list[Text]:
    rows = database.execute(
        """SELECT texts.id, role, texts.name, student, students.name AS student_name, added_at,
            words, problem, file IS NOT NULL AS has_file, change, text IS NOT NULL AS is_checked,
            (SELECT count(*) FROM texts AS old WHERE old.replaced_by = texts.id) AS earlier_versions
        FROM texts LEFT JOIN students ON students.id = student LEFT JOIN results ON text = texts.id
        WHERE assignment = ? AND replaced_by IS NULL ORDER BY texts.name""",
        [assignment],
    ).fetchall()
    checked = [row for row in rows if row["is_checked"]]
    found = addresses([row["name"] for row in checked])
    address_of = {row["id"]: address for row, address in zip(checked, found, strict=True)}
    return [Text(**row, address=address_of.get(row["id"])) for row in rows]


def _questions(database: Database, assignment: int) -> list[Question]:
    rows = database.execute(
        """SELECT questions.id, kind, title AS earlier_assignment,
            iif(kind = 'student', one.name, own.name) AS name,
            iif(kind = 'student', other.name, old.name) AS earlier_name,
            kind = 'version' AND old.replaced_by IS NOT NULL AS assumed
        FROM questions JOIN texts AS own ON own.id = text JOIN texts AS old ON old.id = earlier
        JOIN students AS one ON one.id = own.student
        JOIN students AS other ON other.id = old.student
        JOIN assignments ON assignments.id = old.assignment
        WHERE own.assignment = ? AND (kind = 'version' OR one.id != other.id)""",
        [assignment],
    )
    return [Question(**row) for row in rows]
