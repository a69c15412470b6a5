"""Students and their files."""

import json

from fastapi import APIRouter
from fastapi.responses import FileResponse

from plagscope.app.records import erasure, intake, students, texts
from plagscope.app.records.errors import NotFound
from plagscope.app.web.shapes import Answer, Id, Served, Student, Whose

router = APIRouter(tags=["Students and files"])

_BYTES = "application/octet-stream"


@router.get("/students")
def list_students(service: Served) -> list[Student]:
    with service.workspace.reading() as database:
        rows = students.every(database)
    return [Student(id=key, name=name, assignments=json.loads(own)) for key, name, own in rows]


@router.delete("/students/{student}", status_code=204)
def erase_student(service: Served, student: Id) -> None:
    """Their files, texts and fingerprints, and their passages in every other report."""
    service.erase(lambda database: erasure.erase_student(database, student))


@router.put("/questions/{question}", status_code=204)
def answer_question(service: Served, question: Id, answer: Answer) -> None:
    with service.workspace.writing() as database:
        intake.answer(database, question, answer.same)


@router.put("/texts/{text}/student", status_code=204)
def say_whose(service: Served, text: Id, whose: Whose) -> None:
    with service.workspace.writing() as database:
        students.assign(database, text, whose.student)


@router.get(
    "/texts/{text}/file", response_class=FileResponse, responses={200: {"content": {_BYTES: {}}}}
)
def get_original(service: Served, text: Id) -> FileResponse:
    with service.workspace.reading() as database:
        row = texts.find(database, text)
    if row["file"] is None:
        raise NotFound("This text had no file of its own.")
    name = row["name"].rpartition("/")[2]
    return FileResponse(service.workspace.files / row["file"], media_type=_BYTES, filename=name)


@router.delete("/texts/{text}", status_code=204)
def erase_text(service: Served, text: Id) -> None:
    """One file, with its earlier versions."""
    service.erase(lambda database: erasure.erase_text(database, text))
