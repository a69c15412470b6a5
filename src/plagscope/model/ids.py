"""Ids that follow from texts alone, so that a decision finds its match again in a later run."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence

from plagscope.model.document import Document, Span


def id_of(*parts: str | int) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def submission_ids(documents: Sequence[Document]) -> list[str]:
    """Two students can hand in one text, and then only their names tell them apart."""
    ids = [id_of(document.text) for document in documents]
    uses = Counter(ids)
    return [
        own if uses[own] == 1 else id_of(own, address)
        for own, address in zip(ids, addresses([d.name for d in documents]), strict=True)
    ]


def match_id(submission_id: str, span: Span, source_id: str) -> str:
    return id_of(submission_id, *span, source_id)


def finding_id(one: tuple[str, Span], other: tuple[str, Span]) -> str:
    """Of two passages, each with its text's id, in either order."""
    return id_of(*(part for text, span in sorted((one, other)) for part in (text, *span)))


def addresses(names: Sequence[str]) -> list[str]:
    """One for each name, which outlives a new version of the text and a new name for its zip."""
    inner = [name.partition("/")[2] or name for name in names]
    uses = Counter(inner)
    return [
        id_of(own if uses[own] == 1 else f"/{name}") for own, name in zip(inner, names, strict=True)
    ]
