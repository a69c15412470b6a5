"""What the style detector says about one text."""

from dataclasses import dataclass

from plagscope.model.document import Span


@dataclass(frozen=True)
class StylePassage:
    span: Span
    score: float
    habits: tuple[str, ...]
    """Two or three ways in which the passage differs from the rest, in plain words."""


@dataclass(frozen=True)
class Voice:
    """A whole essay against its author's earlier work. A hint, and no part of any figure."""

    earlier: int
    """The number of this author's texts that could be compared."""
    differs: bool
    """False means alike only if `not_judged` is None, and is no proof of authorship even then."""
    words: int = 0
    earlier_words: int = 0
    other_authors: int = 0
    """Those whose earlier work showed how unlike two writers usually are."""
    habits: tuple[str, ...] = ()
    """If it differs: the two or three counts that changed most, beyond how others' changed."""
    not_judged: str | None = None
    """Why the voice was not judged, if it was not."""


@dataclass(frozen=True)
class StyleProfile:
    not_judged: str | None = None
    """Why the style was not judged, if it was not."""
    curve: tuple[tuple[int, float], ...] = ()
    """Offsets, each with how unusual the style is there, from 0 to 1."""
    passages: tuple[StylePassage, ...] = ()
    skipped: tuple[Span, ...] = ()
    """Quoted, listed and matched text, which was not judged."""
    voice: Voice | None = None
    """None where no earlier work by the author is known."""
