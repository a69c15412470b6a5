"""The result of a check."""

from dataclasses import dataclass
from typing import Literal

from plagscope.model.alignment import Kind
from plagscope.model.document import Document, Span, Unreadable
from plagscope.model.style import StyleProfile

Origin = Literal["source", "index", "peer", "own-earlier-work"]


@dataclass(frozen=True)
class OtherSource:
    """A further source that holds a match's passage."""

    source: str
    origin: Origin
    source_start: int
    source_end: int
    score: float
    label: str | None = None


@dataclass(frozen=True)
class Match:
    source: str
    start: int
    end: int
    source_start: int
    source_end: int
    text: str
    source_text: str
    kind: Kind
    score: float
    excluded: str | None = None
    """Why the match does not count, if it does not."""
    origin: Origin = "source"
    label: str | None = None
    """The label that the source has in the index."""
    notes: tuple[str, ...] = ()
    page: int | None = None
    source_page: int | None = None
    also_in: tuple[OtherSource, ...] = ()


@dataclass(frozen=True)
class Disguise:
    kind: Literal["look-alike letters", "zero-width characters", "hidden text"]
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class DocumentReport:
    document: Document
    matches: tuple[Match, ...] = ()
    disguises: tuple[Disguise, ...] = ()
    style: StyleProfile | None = None
    unchecked: tuple[str, ...] = ()
    """Everything that was not checked in this document, the file's unread parts included."""


@dataclass(frozen=True)
class SourceInfo:
    """What the submissions were compared with."""

    sources: int = 0
    indexed: int = 0
    peers: bool = False
    unreadable: tuple[Unreadable, ...] = ()
    unchecked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Report:
    signature: str
    documents: tuple[DocumentReport, ...]
    unreadable: tuple[Unreadable, ...] = ()
    compared_with: SourceInfo = SourceInfo()
