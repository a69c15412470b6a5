"""Which sentences and phrases of a stretch have a counterpart in the source, and where."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Boxes
from plagscope.align.passages import Passage
from plagscope.align.runs import copied_words, shared_runs
from plagscope.learned.forest import Forest
from plagscope.text.analysis import AnalysedText
from plagscope.weigh.partners import Pairing, pairing
from plagscope.weigh.units import Reader, unit_bounds

_COPIED_SHARE = 0.7
_PHRASE, _CLAUSE = 8, 4
_LONGEST_HEADING = 5
_FEWEST_TO_JUDGE = 7
# To mark a writer's own sentence is worse than to miss a borrowed one.
_LEAST_LOG_ODDS = 0.4
# How many times longer than the text its source's stretch may be, without and with the most doubt.
_EVEN_RATIO, _WIDEST_RATIO = 1.5, 4.5
_TILE_UNITS, _TILE_SOURCE_WORDS = 60, 5000


class Stretch:
    """A passage cut into units. `cuts` are further words at which a unit must begin."""

    def __init__(
        self, text: AnalysedText, source: AnalysedText, passage: Passage, cuts: Sequence[int] = ()
    ) -> None:
        self.text, self.source, self.passage = text, source, passage
        first, last, begin, _, _ = passage
        ours, theirs = text.words[passage.words], source.words[passage.source_words]
        runs = shared_runs(ours, theirs)
        self.copied = copied_words(runs, last - first)
        self.runs: Boxes = runs + np.array([first, first, begin, begin])
        inner = np.union1d(_unit_bounds_near(text, first, last), np.array(cuts, np.int32))
        bounds = np.concatenate([[first], inner[(first < inner) & (inner < last)], [last]])
        bounds = np.union1d(bounds, np.fromiter(_after_headings(text, bounds), np.int64))
        # A writer's own clause beside a copied one is judged by itself.
        self._phrases = self.runs[self.runs[:, 1] - self.runs[:, 0] >= _PHRASE]
        edges = self._phrases[:, :2].ravel()
        after = bounds.searchsorted(edges).clip(1, len(bounds) - 1)
        room = np.minimum(edges - bounds[after - 1], bounds[after] - edges)
        self.bounds = np.union1d(bounds, edges[room >= _CLAUSE]).astype(np.int32)
        sizes = np.diff(self.bounds)
        self.is_copy = (
            np.add.reduceat(self.copied, self.bounds[:-1] - first, dtype=np.int64)
            >= _COPIED_SHARE * sizes
        )
        self.is_open = ~self.is_copy & (sizes >= _FEWEST_TO_JUDGE)

    def pairings(self, reader: Reader, translated: bool) -> Iterator[tuple[int, Pairing]]:
        """For each tile that holds more than copies, its first unit and its pairing."""
        first, last, begin, stop, _ = self.passage
        tiles = np.array_split(np.arange(len(self.is_open)), -(-len(self.is_open) // _TILE_UNITS))
        for tile in (tile for tile in tiles if self.is_open[tile].any()):
            bounds = self.bounds[tile[0] : tile[-1] + 2]
            along = (bounds.mean() - first) / (last - first)
            low = begin + int(along * max(0, stop - begin - _TILE_SOURCE_WORDS))
            theirs = _unit_bounds_near(self.source, low, min(stop, low + _TILE_SOURCE_WORDS))
            sides = reader.read(self.text, bounds), reader.read(self.source, theirs)
            copied = self.copied[bounds[0] - first : bounds[-1] - first]
            yield int(tile[0]), pairing(*sides, copied, reader.words, translated)

    def links(self, reader: Reader, forest: Forest, translated: bool) -> list[Passage]:
        """In the order of the text and apart. There is at least one."""
        log_odds = np.full(len(self.is_open), -np.inf)
        partners = np.tile(np.array(self.passage[2:4], np.int64), (len(log_odds), 1))
        for first, (rows, found) in self.pairings(reader, translated):
            log_odds[first : first + len(rows)] = forest.predict(rows)
            partners[first : first + len(rows)] = found
        log_odds[~self.is_open] = -np.inf
        links: list[Passage] = []
        least = self._least_log_odds()
        for unit, (first, last) in enumerate(pairwise(self.bounds.tolist())):
            if self.is_copy[unit]:
                links.append(self._around(_cut_to(self.runs, first, last), first, last))
            elif log_odds[unit] >= least:
                links.append(self._whole(unit, partners[unit], log_odds[unit]))
            else:
                runs = _cut_to(self._phrases, first, last).tolist()
                links += (Passage(a, b, c, d, np.inf) for a, b, c, d in runs)
        best = int(log_odds.argmax())
        return links or [self._whole(best, partners[best], log_odds[best])]

    def _least_log_odds(self) -> float:
        """In a far longer text on the subject, even a writer's own sentence has a look-alike."""
        first, last, begin, stop, _ = self.passage
        ratio = np.clip((stop - begin) / (last - first), _EVEN_RATIO, _WIDEST_RATIO)
        return _LEAST_LOG_ODDS + float(np.log(ratio / _EVEN_RATIO))

    def _whole(self, unit: int, partner: NDArray[np.int64], log_odds: float) -> Passage:
        first, last = self.bounds[unit : unit + 2].tolist()
        return Passage(first, last, int(partner[0]), int(partner[1]), float(log_odds))

    def _around(self, runs: Boxes, first: int, last: int) -> Passage:
        """A unit that these runs all but fill, less what it adds to the source's sentence."""
        longest = runs[(runs[:, 1] - runs[:, 0]).argmax()]
        near = runs[abs(runs[:, 2] - longest[2]) <= 2 * (last - first)]
        begin, stop = int(near[:, 2].min()), int(near[:, 3].max())
        sentences = self.source.part(begin, stop)
        low = self.source.place_of(sentences)
        before = min(runs[0, 0] - first, begin - max(low, self.passage.source_first))
        after = min(last - runs[-1, 1], min(low + len(sentences), self.passage.source_last) - stop)
        first, last = int(runs[0, 0] - before), int(runs[-1, 1] + after)
        return Passage(first, last, int(begin - before), int(stop + after), np.inf)


def _cut_to(runs: Boxes, first: int, last: int) -> Boxes:
    """Their parts within these words, and apart."""
    runs = runs[runs[:, 1].searchsorted(first, "right") : runs[:, 0].searchsorted(last)].copy()
    runs[:, ::2] += np.maximum(np.append(first, runs[:-1, 1]) - runs[:, 0], 0)[:, None]
    runs[:, 1::2] -= np.maximum(runs[:, 1] - last, 0)[:, None]
    return runs[runs[:, 1] > runs[:, 0]]


def _after_headings(text: AnalysedText, bounds: NDArray[np.int64]) -> Iterator[int]:
    """A heading has no full stop, so it is the start of the next sentence until it is cut off."""
    for first, last in pairwise(bounds.tolist()):
        for word in range(first + 1, min(first + _LONGEST_HEADING + 1, last)):
            start = text.starts[word]
            if (
                text.text[start].isupper()
                and text.text[text.ends[word - 1] : start].count("\n") > 1
            ):
                yield word


def _unit_bounds_near(text: AnalysedText, first: int, last: int) -> NDArray[np.int32]:
    """The bounds of the units between these words, cut to them."""
    part = text.part(first, last)
    return np.unique((unit_bounds(part) + text.place_of(part)).clip(first, last)).astype(np.int32)
