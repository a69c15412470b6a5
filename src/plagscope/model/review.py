"""What readers make of a report. Entries are only ever added, so no reader undoes another's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Conclusion = Literal["no concern", "talk to the student", "refer"]
Choice = Literal["counts", "dismissed", Conclusion]


@dataclass(frozen=True)
class Decision:
    """A reader's word on one match."""

    counts: bool
    comment: str
    by: str
    at: str


@dataclass(frozen=True)
class Outcome:
    """A reader's word on one submission."""

    conclusion: Conclusion | None
    comment: str
    by: str
    at: str


@dataclass(frozen=True)
class ReviewEntry:
    subject: str
    """The id of a match or of a submission."""
    choice: Choice | None
    """With no comment either, None withdraws what was said before."""
    comment: str
    by: str
    at: str
    """In UTC to the millisecond, as `2030-01-31T09:30:00.000Z`, so that it sorts."""
    # These tell a reader what the entry was about once its subject is gone.
    submission: str = ""
    source: str | None = None
    passage: str | None = None


def in_force(entries: Iterable[ReviewEntry]) -> dict[str, ReviewEntry]:
    """The latest entry on each subject, unless it is a withdrawal."""
    latest = {entry.subject: entry for entry in in_order(entries)}
    return {subject: entry for subject, entry in latest.items() if entry.choice or entry.comment}


def in_order(entries: Iterable[ReviewEntry]) -> list[ReviewEntry]:
    """Each once, the oldest first."""
    distinct = {(entry.at, entry.by, entry.subject): entry for entry in entries}
    return [distinct[key] for key in sorted(distinct)]
