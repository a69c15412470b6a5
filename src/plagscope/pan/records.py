"""PAN 2026's texts: `corpus.jsonl.gz` and `queries.jsonl`, with one JSON object a line."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from plagscope.model import Document, PlagscopeError
from plagscope.read.plain import without_surrogates

_IDS = ("doc_id", "qid", "query_id", "id", "_id")
_TEXTS = ("default_text", "query", "text")
_SHAPE = 'Write one object a line, like {"doc_id": "a1", "text": "..."}.'


def read_records(path: Path, problems: list[str]) -> Iterator[Document]:
    """One at a time. A faulty line costs only itself."""
    faults, is_usable = [], False
    for number, line in enumerate(_lines(path), start=1):
        if line.isspace():
            continue
        try:
            document = _document(line)
        except PlagscopeError as error:
            faults.append(f"{path}, line {number}: {error} {_SHAPE}")
        else:
            is_usable = True
            yield document
    if not is_usable:
        raise PlagscopeError(
            f"{path} holds no usable text. Give JSON Lines or a folder of .txt files. "
            + "".join(faults[:1])
        )
    problems += faults


def _lines(path: Path) -> Iterator[str]:
    opened = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opened(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeError as error:
        raise PlagscopeError(
            f"{path} is binary or in another encoding. Save it as UTF-8."
        ) from error
    except (OSError, EOFError, zlib.error) as error:
        raise PlagscopeError(f"{path} cannot be read: {error}. Is it complete?") from error


def _document(line: str) -> Document:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise PlagscopeError("not a JSON object.")
    fields = {key.strip().lower(): value for key, value in record.items() if value is not None}
    name, text = (next((fields[k] for k in keys if k in fields), "") for keys in (_IDS, _TEXTS))
    if type(name) not in (str, int) or not str(name).strip():
        raise PlagscopeError("no id that is a string or a whole number.")
    if not isinstance(text, str) or not text.strip():
        raise PlagscopeError(f"no text for the id {name}.")
    return Document(without_surrogates(str(name)).strip(), without_surrogates(text))
