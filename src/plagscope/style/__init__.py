"""Hints of another writer: a passage unlike its document, or an essay unlike its author's work."""

from collections.abc import Sequence

from plagscope.learned.digests import shipped_digest
from plagscope.model import Document, Span, StyleProfile
from plagscope.model.style import Voice
from plagscope.style import detector
from plagscope.style.essay import detector as essay_detector
from plagscope.style.own_words import own_words
from plagscope.style.passages import profile_text
from plagscope.style.voice.bar import shipped_calibration
from plagscope.style.voice.judging import judge_texts

__all__ = ["own_words", "profile", "signature", "voices"]


def signature() -> str:
    """Style reads the word pieces too, so this covers every shipped model."""
    return shipped_digest()


def profile(document: Document, ignore: Sequence[Span] = ()) -> StyleProfile:
    """Text in `ignore` is never flagged, and is no part of the voice that the rest must match."""
    return profile_text(document.text, ignore, detector.load(), essay_detector.load())


def voices(
    essays: Sequence[str], earlier: Sequence[Sequence[str]], others: Sequence[Sequence[str]] = ()
) -> list[Voice | None]:
    """Each essay of a class against its author's `earlier` texts; None where there are none.

    `others` holds the texts of further authors, which let a small class be judged. Pass every text
    through `own_words` first, to blank its quotations, bibliography and given wording.
    """
    return judge_texts(essays, earlier, others, shipped_calibration())
