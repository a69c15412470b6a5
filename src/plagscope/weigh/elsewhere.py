"""How alike two texts are apart from a passage: features for the weighing forest.

Likeness that stops at the passage's ends tells more than likeness that runs through both texts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.passages import Passage
from plagscope.text.analysis import AnalysedText
from plagscope.text.phrases import among

_REACH = 800
_CONTENT = 0.4


class Elsewhere(NamedTuple):
    """Shares of content words. The rest of a text is what stands near the passage."""

    inside: float
    rest_in_rest: float
    in_rest: float
    source_in_rest: float
    only_inside: float
    rest_words: float
    source_rest_words: float


def elsewhere(text: AnalysedText, source: AnalysedText, passage: Passage) -> Elsewhere:
    ours, our_rest = _content(text, passage.words)
    theirs, their_rest = _content(source, passage.source_words)
    shared = ours[among(ours, theirs)]
    return Elsewhere(
        len(shared) / (len(ours) + 2),
        among(our_rest, their_rest).sum() / np.sqrt((len(our_rest) + 20) * (len(their_rest) + 20)),
        among(ours, their_rest).sum() / (len(ours) + 2),
        among(theirs, our_rest).sum() / (len(theirs) + 2),
        (~among(shared, our_rest) & ~among(shared, their_rest)).sum() / (len(shared) + 2),
        len(our_rest),
        len(their_rest),
    )


def _content(text: AnalysedText, words: slice) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The sorted stems inside, and around."""
    near = slice(max(0, words.start - _REACH), words.stop + _REACH)
    stems, content = text.stems[near], text.weights[near] >= _CONTENT
    inside = np.zeros(len(stems), np.bool_)
    inside[words.start - near.start : words.stop - near.start] = True
    return np.sort(stems[content & inside]), np.sort(stems[content & ~inside])
