"""Texts that have been embedded, and the search for a text's likeliest partners among them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache

import numpy as np

from plagscope.text.analysis import AnalysedText
from plagscope.weigh.control import MOST_SHEETS, Control, Placed
from plagscope.weigh.matrix import Box
from plagscope.weigh.sheets import Stack, sheets_of
from plagscope.weigh.units import Embedder, Units

# For each sheet of a text: how many partners are named, the score that adds one, and the most.
NAMED, _TELLING, _MOST_NAMED = 4, 4.0, 12


class Pool:
    def __init__(self, texts: Mapping[int, Units]) -> None:
        """No text may be empty."""
        self.texts, self._sheets = texts, sheets_of(texts)
        self.control = Control(texts)
        self.placed = lru_cache(128)(lambda owner: self.control.place(texts[owner], owner))
        self._owners = {units.text.text: owner for owner, units in texts.items()}

    def place(self, text: AnalysedText, embedder: Embedder) -> Placed:
        """One of the pool's own texts is not embedded again."""
        owner = self._owners.get(text.text)
        if owner is None or len(self.texts[owner].text) != len(text):
            return self.control.place(embedder.embed(text))
        return self.placed(owner)

    def nearest(self, text: Placed, skip: Collection[int]) -> defaultdict[int, list[Box]]:
        """For a few of the texts, the sheets in which they stand out as most like `text`."""
        found = defaultdict(list)
        open_to_us = np.flatnonzero([sheet.owner not in skip for sheet in self._sheets])
        for ours, stack in text.sheets:
            scores = self._stack.odds(stack)
            ranked = open_to_us[np.argsort(-scores[open_to_us], kind="stable")]
            for number in ranked[: max(NAMED, (scores[ranked[:_MOST_NAMED]] >= _TELLING).sum())]:
                theirs = self._sheets[number]
                found[theirs.owner].append(Box(*ours[1:], *theirs[1:]))
        return found

    @cached_property
    def _stack(self) -> Stack:
        is_all = len(self._sheets) <= MOST_SHEETS
        return self.control.stack if is_all else self.control.stacked(self._sheets)
