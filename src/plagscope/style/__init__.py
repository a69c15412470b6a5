"""One document in, the passages that are written in another voice out."""

from collections.abc import Sequence

from plagscope.model import Document, Span, StyleProfile
from plagscope.style import detector
from plagscope.style.detector import signature
from plagscope.style.passages import profile_text

__all__ = ["profile", "signature"]


def profile(document: Document, ignore: Sequence[Span] = ()) -> StyleProfile:
    """Text in `ignore` is never flagged, and is no part of the voice that the rest must match."""
    return profile_text(document.text, ignore, detector.load())
