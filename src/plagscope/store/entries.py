"""What an index knows about a document without reading its text."""

import hashlib
import json
from dataclasses import dataclass

from plagscope.model import Document


@dataclass(frozen=True)
class Entry:
    id: str
    """Follows from name, author and text alone, so it is the same in every lasting index."""
    name: str
    author: str | None
    label: str | None
    digest: str
    """Follows from the text alone."""
    characters: int


def entry_for(document: Document, label: str | None = None, scope: str | None = None) -> Entry:
    """A temporary index has a `scope`, so that its copy of a document has an id of its own."""
    digest = digest_of(document.text)
    identity = [document.name, document.author, digest, *([scope] if scope else [])]
    return Entry(
        id=hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16],
        name=document.name,
        author=document.author,
        label=label,
        digest=digest,
        characters=len(document.text),
    )


def digest_of(text: str) -> str:
    return hashlib.sha256(encode_text(text)).hexdigest()


def encode_text(text: str) -> bytes:
    """Lone surrogates, which a PDF can yield, are kept so that no offset moves."""
    return text.encode("utf-8", "surrogatepass")
