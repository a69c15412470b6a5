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
class StyleProfile:
    not_judged: str | None = None
    """Why the style was not judged, if it was not."""
    curve: tuple[tuple[int, float], ...] = ()
    """Offsets, each with how unusual the style is there, from 0 to 1."""
    passages: tuple[StylePassage, ...] = ()
    skipped: tuple[Span, ...] = ()
    """Quoted, listed and matched text, which was not judged."""
