"""What the checks found, kept for each submission and put together as a report."""

import json
import sqlite3
from dataclasses import replace

from pydantic import TypeAdapter

from plagscope.app.records import assignments, review, texts, uploads
from plagscope.app.records.errors import NotFound
from plagscope.app.records.workspace import Database, Workspace
from plagscope.model import DocumentReport, Report, Unreadable

RESULT, SUMMARY = TypeAdapter(DocumentReport), TypeAdapter(Report)

_OUT_OF_DATE = "Files or earlier assignments have changed since this check. Run it again."
_NOT_YET = "it has not been checked yet", "Run the check on the assignment's page."


def of_assignment(database: Database, assignment: int) -> dict[int, sqlite3.Row]:
    """By text, earlier versions included."""
    rows = database.execute(
        "SELECT results.* FROM results JOIN texts ON id = text WHERE assignment = ?", [assignment]
    )
    return {row["text"]: row for row in rows}


def store(
    database: Database, text: int, found: DocumentReport, basis: str | None, change: str | None
) -> None:
    subjects = {
        "submission": found.id,
        "matches": [match.id for match in found.matches],
        "counted": [match.id for match in found.counted],
        "sources": sorted({holder.source for match in found.matches for holder in match.holders}),
    }
    database.execute(
        "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)",
        [text, basis, change, json.dumps(subjects), RESULT.dump_json(found).decode()],
    )


def report_of(workspace: Workspace, assignment: int) -> Report:
    """With its decisions. Whatever has come in since the last check is listed as not checked."""
    with workspace.reading() as database:
        own = assignments.find(database, assignment)
        if own["summary"] is None:
            raise NotFound("This assignment has not been checked yet.")
        submissions = texts.current(database, assignment, "submission")
        found, entries = of_assignment(database, assignment), review.entries(database, assignment)
        unread = [row["name"] or "An upload" for row in uploads.of_assignment(database, assignment)]
    summary = SUMMARY.validate_json(own["summary"])
    too_short = {file.name: file for file in summary.unreadable}
    documents, unreadable = [], [Unreadable(name, *_NOT_YET) for name in unread]
    for row in submissions:
        if row["id"] in found:
            documents.append(RESULT.validate_json(found[row["id"]]["report"]))
        elif isinstance(content := texts.content_of(row), Unreadable):
            unreadable.append(content)
        else:
            unreadable.append(too_short.get(row["name"]) or Unreadable(row["name"], *_NOT_YET))
    compared = summary.compared_with
    if own["inputs"] != own["checked_inputs"]:
        compared = replace(compared, unchecked=(_OUT_OF_DATE, *compared.unchecked))
    return Report(summary.signature, tuple(documents), tuple(unreadable), compared).reviewed(
        entries
    )
