"""The file in which the viewer saves decisions, and those that a written report carries."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from plagscope.model import PlagscopeError, Report
from plagscope.model.review import ReviewEntry

MAX_BYTES = 100_000_000


class _DecisionsFile(BaseModel):
    kind: Literal["plagscope-decisions"]
    format: Literal[1]
    review: list[ReviewEntry]


class _Named(BaseModel):
    name: str
    id: str | None = None


class _WrittenReport(BaseModel):
    documents: list[_Named]
    review: Annotated[list[ReviewEntry], Field(default_factory=list)]


def read_decisions(path: Path) -> list[ReviewEntry]:
    if path.stat().st_size > MAX_BYTES:
        raise PlagscopeError(f"{path} is over {MAX_BYTES // 10**6} MB: it holds no decisions.")
    try:
        return _DecisionsFile.model_validate(json.loads(path.read_bytes())).review
    except (ValueError, ValidationError, RecursionError) as error:
        raise PlagscopeError(
            f"{path} is not a file of decisions that this version can read. In report.html, open "
            "Decisions and choose 'Save to a file'."
        ) from error


def carried_over(report: Report, written: Path) -> Report:
    """With the decisions in the report.json that it is about to replace, if that is its class's."""
    try:
        earlier = _WrittenReport.model_validate(json.loads(written.read_bytes()))
    except FileNotFoundError:
        return report
    ours = {key for document in report.documents for key in (document.name, document.id)}
    is_ours = any(ours & {document.name, document.id} for document in earlier.documents)
    return report.reviewed(earlier.review) if is_ours and earlier.review else report
