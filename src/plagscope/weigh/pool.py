"""Texts that have been read for their meaning, and the search for a text's nearest among them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import hash_ngrams
from plagscope.weigh.background import Background, Placed, Vectors, running_totals
from plagscope.weigh.frame import Box
from plagscope.weigh.units import Units

# Each search has the units in a window, the step between windows, and how many hits it keeps.
_SEARCHES = ((4, 2, 7), (12, 6, 3), (48, 24, 3))
_UNITS_A_SEARCH = 100


class Pool:
    def __init__(self, texts: Mapping[int, Units]) -> None:
        """No text may be empty."""
        self.texts = texts
        self.background = Background(texts)
        self.placed = lru_cache(128)(lambda owner: self.background.place(texts[owner], owner))

    def holds(self, owner: int, text: AnalysedText) -> bool:
        """Whether the text of that number is this very one."""
        return owner in self.texts and self.texts[owner].text.text == text.text

    def nearest(self, text: Placed, skip: Collection[int]) -> dict[int, list[Box]]:
        """For a few of the texts, the units in which they stand out as most like `text`."""
        found = defaultdict(list)
        for (width, step, hits), (boxes, theirs) in zip(_SEARCHES, self._windows, strict=True):
            open_to_us = ~np.isin(boxes[:, 0], list(skip))
            if not open_to_us.any():
                break
            ranges, ours = _windows(text.units, text.gists, width, step // 2)
            batch = _UNITS_A_SEARCH * 2 // step
            for first in range(0, len(ours), batch):
                likeness = (ours[first : first + batch] @ theirs.T)[:, open_to_us]
                for row, column in _outstanding(likeness, boxes[open_to_us, 0], hits):
                    owner, begin, stop = boxes[open_to_us][column].tolist()
                    top, bottom = ranges[first + row].tolist()
                    found[owner].append(Box(top, bottom, begin, stop))
        return found

    @cached_property
    def _windows(self) -> list[tuple[NDArray[np.int64], Vectors]]:
        """For each search, rows of (text, first unit, last unit), and their vectors."""
        parts: list[list[tuple[NDArray[np.int64], Vectors]]] = [[] for _ in _SEARCHES]
        for owner, units in self.texts.items():
            gists = self.background.gists(units)
            for own, (width, step, _) in zip(parts, _SEARCHES, strict=True):
                ranges, vectors = _windows(units, gists, width, step)
                own.append((np.insert(ranges, 0, owner, axis=1), vectors))
        return [
            (np.concatenate([boxes for boxes, _ in own]), np.concatenate([v for _, v in own]))
            for own in parts
        ]


def _windows(
    units: Units, gists: Vectors, width: int, step: int
) -> tuple[NDArray[np.int64], Vectors]:
    """Each once, however often a text repeats itself."""
    lasts = np.minimum(np.arange(width, max(width, len(gists)) + step, step), len(gists))
    marks = np.ascontiguousarray(units.vectors[:, :4]).view(np.uint64).ravel()
    hashes = hash_ngrams(marks, min(width, len(marks)))[np.maximum(lasts - width, 0)]
    lasts = lasts[np.sort(np.unique(hashes, return_index=True)[1])]
    firsts, totals = np.maximum(lasts - width, 0), running_totals(gists)
    return np.stack([firsts, lasts], axis=1), normalise(totals[lasts] - totals[firsts])


def _outstanding(likeness: Vectors, owners: NDArray[np.int64], hits: int) -> list[tuple[int, int]]:
    """The cells that most exceed their row's next best texts, one for each text."""
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    by_text = np.maximum.reduceat(likeness, starts, axis=1)
    if len(starts) > 3:
        by_text -= np.float32(0.7) * np.sort(by_text, axis=1)[:, -4:-1].mean(axis=1, keepdims=True)
    ends = np.append(starts[1:], len(owners))
    return [
        (row, int(starts[text] + likeness[row, starts[text] : ends[text]].argmax()))
        for text in np.argsort(-by_text.max(axis=0), kind="stable")[:hits]
        for row in [int(by_text[:, text].argmax())]
    ]
