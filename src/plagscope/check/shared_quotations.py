"""Wording that several students quote from a third work, and so did not take from each other."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from plagscope.check.common_wording import PHRASE
from plagscope.check.regions import Regions
from plagscope.model import Span
from plagscope.text.analysis import AnalysedText
from plagscope.text.phrases import Phrases, distinct

_ByAuthor = dict[str | int, list[NDArray[np.uint64]]]


def shared_quotations(
    texts: Sequence[AnalysedText], authors: Sequence[str | None], regions: Sequence[Regions]
) -> Phrases:
    """What one author quotes and cites and another has too, or what two have in quotation marks.

    Marks alone, in one text, are not enough: they would hide a copy from a classmate.
    """
    held: _ByAuthor = defaultdict(list)
    quoted: _ByAuthor = defaultdict(list)
    cited = []
    for number, (text, author, own) in enumerate(zip(texts, authors, regions, strict=True)):
        held[author or number].append(text.stems)
        if not own.mostly_quoted:
            quoted[author or number] += _stems(text, own.quoted)
            cited += _stems(text, own.cited)
    once_cited = np.intersect1d(Phrases.of(cited, PHRASE).hashes, _held_twice(held))
    return Phrases(np.union1d(once_cited, _held_twice(quoted)), PHRASE)


def _stems(text: AnalysedText, spans: Sequence[Span]) -> list[NDArray[np.uint64]]:
    return [text.stems[slice(*text.words_in(span))] for span in spans]


def _held_twice(by_author: _ByAuthor) -> NDArray[np.uint64]:
    used = [Phrases.of(own, PHRASE).hashes for own in by_author.values()]
    values, counts = distinct(used)
    return values[counts > 1]
