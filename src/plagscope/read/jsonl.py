"""Collections with one JSON object a line: `id`, `text` and, optionally, `author`."""

import json
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO

import chardet

from plagscope.model import Document, Unreadable
from plagscope.read import limits
from plagscope.read.files import File
from plagscope.read.kinds import HEAD_BYTES
from plagscope.read.plain import without_surrogates
from plagscope.read.refusals import Refusal, too_large

_SHAPE = 'Write one object a line, like {"id": "a1", "text": "..."}.'
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_FAULTS_IN_A_ROW = 100
# What tables put in a cell that has no value. As an author it would join strangers.
_NOBODY = {"", "-", "?", "anonymous", "n/a", "na", "nan", "none", "null", "unknown"}


def records(file: File, stream: IO[bytes]) -> Iterator[Document | Unreadable]:
    """A faulty line costs only itself, unless the file proves to be something else."""
    is_empty = True
    faults = 0
    for number, line in enumerate(_lines(stream), start=1):
        if line.isspace():
            continue
        is_empty = False
        try:
            yield _document(file, line)
            faults = 0
        except Refusal as refusal:
            yield Unreadable(f"{file.name}/line {number}", refusal.reason, refusal.remedy)
            faults += 1
            if faults == _FAULTS_IN_A_ROW:
                reason = f"not read past line {number}, after {faults} faulty lines in a row"
                raise Refusal(reason, _SHAPE) from None
    if is_empty:
        raise Refusal("empty file", _SHAPE)


def _lines(stream: IO[bytes]) -> Iterator[str]:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    guess = chardet.detect(head, include_encodings=_UNICODE, no_match_encoding="utf-8")
    with TextIOWrapper(stream, guess["encoding"] or "utf-8", "surrogateescape") as text:
        try:
            while line := text.readline(limits.TEXT_CHARACTERS + 1):
                if len(line) > limits.TEXT_CHARACTERS:
                    raise too_large("a line", limits.TEXT_CHARACTERS, "characters")
                yield line
        except UnicodeError:
            raise _not_unicode() from None


def _document(file: File, line: str) -> Document:
    try:
        record = json.loads(line.encode(), strict=False)
    except UnicodeError:
        raise _not_unicode() from None
    except (ValueError, RecursionError):
        raise Refusal("not valid JSON", _SHAPE) from None
    if not isinstance(record, dict):
        raise Refusal("not a JSON object", _SHAPE)
    fields = {key.strip().lower(): value for key, value in record.items()}
    identifier, text = _label(fields, "id"), fields.get("text")
    if not identifier:
        raise Refusal('no "id"', _SHAPE)
    if not isinstance(text, str) or not text.strip():
        raise Refusal(f'no "text" for the id {identifier}', _SHAPE)
    author = _label(fields, "author")
    return Document(
        f"{file.name}/{identifier}",
        without_surrogates(text),
        file.author or (None if author.lower() in _NOBODY else author),
    )


def _label(fields: dict[str, object], key: str) -> str:
    value = fields.get(key)
    if isinstance(value, bool | list | dict):
        raise Refusal(f'"{key}" is neither a string nor a number', _SHAPE)
    return "" if value is None else without_surrogates(str(value)).strip()


def _not_unicode() -> Refusal:
    return Refusal("not valid UTF-8", "Save the file as UTF-8.")
