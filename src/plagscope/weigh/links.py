"""Which sentences and phrases of a stretch have a counterpart on the other side, and where."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from plagscope.align.grid import Boxes
from plagscope.align.passages import Passage
from plagscope.align.runs import copied_words, shared_runs
from plagscope.learned.forest import Forest
from plagscope.text.analysis import AnalysedText
from plagscope.weigh.counterparts import Counterparts, Stretched, counterparts
from plagscope.weigh.units import Embedder, unit_bounds

Cuts = tuple[Sequence[int], Sequence[int]]
"""For each side, further words at which a unit must begin."""

_COPIED_SHARE = 0.7
_PHRASE, _CLAUSE = 8, 4
_LONGEST_HEADING = 5
_FEWEST_TO_JUDGE, _FEWEST_TO_LINK, _MOST_UNITS_A_LINK = 4, 8, 3
# To mark a writer's own sentence is worse than to miss a borrowed one.
_LEAST_LOG_ODDS = 0.4
_TILE_UNITS, _TILE_SOURCE_WORDS = 60, 5000


class StretchSide:
    """One side's words, cut into units. `runs` are those that the other side has too."""

    def __init__(self, text: AnalysedText, words: slice, runs: Boxes, cuts: Sequence[int]) -> None:
        self.text, first, last = text, words.start, words.stop
        inner = np.union1d(_unit_bounds_near(text, first, last), np.array(cuts, np.int32))
        bounds = np.concatenate([[first], inner[(first < inner) & (inner < last)], [last]])
        bounds = np.union1d(bounds, np.fromiter(_after_headings(text, bounds), np.int64))
        # A writer's own clause beside a copied one is judged by itself.
        edges = runs[runs[:, 1] - runs[:, 0] >= _PHRASE].ravel()
        after = bounds.searchsorted(edges).clip(1, len(bounds) - 1)
        room = np.minimum(edges - bounds[after - 1], bounds[after] - edges)
        self.bounds = np.union1d(bounds, edges[room >= _CLAUSE]).astype(np.int32)
        self._copied, sizes = copied_words(runs - first, last - first), np.diff(self.bounds)
        in_runs = np.add.reduceat(self._copied, self.bounds[:-1] - first, dtype=np.int64)
        self.is_copy = in_runs >= _COPIED_SHARE * sizes
        self.is_open = ~self.is_copy & (sizes >= _FEWEST_TO_JUDGE)

    def embedded(self, first: int, last: int, embedder: Embedder) -> Stretched:
        """The units of these numbers."""
        bounds = self.bounds[first : last + 1]
        copied = self._copied[bounds[0] - self.bounds[0] : bounds[-1] - self.bounds[0]]
        return Stretched(embedder.embed(self.text, bounds), copied)


class Stretch:
    def __init__(
        self, text: AnalysedText, source: AnalysedText, passage: Passage, cuts: Cuts = ((), ())
    ) -> None:
        self.source, self.passage = source, passage
        first, _, begin, _, _ = passage
        runs = shared_runs(text.words[passage.words], source.words[passage.source_words])
        self.runs: Boxes = runs + np.array([first, first, begin, begin])
        self.ours = StretchSide(text, passage.words, self.runs[:, :2], cuts[0])
        self.theirs = StretchSide(source, passage.source_words, self.runs[:, 2:], cuts[1])

    def proposed(self, embedder: Embedder, translated: bool) -> Iterator[Counterparts]:
        """For each tile that holds more than copies."""
        ours, theirs = self.ours, self.theirs
        first, last, begin, stop, _ = self.passage
        tiles = np.array_split(np.arange(len(ours.is_open)), -(-len(ours.is_open) // _TILE_UNITS))
        for tile in (tile for tile in tiles if ours.is_open[tile].any() and theirs.is_open.any()):
            along = (ours.bounds[tile].mean() - first) / (last - first)
            low = begin + int(along * max(0, stop - begin - _TILE_SOURCE_WORDS))
            left, right = theirs.bounds[:-1].searchsorted([low, low + _TILE_SOURCE_WORDS]).tolist()
            sides = (
                ours.embedded(tile[0], tile[-1] + 1, embedder),
                theirs.embedded(left, right, embedder),
            )
            cells, rows = counterparts(*sides, embedder, translated)
            cells = cells + np.array([tile[0], left])
            is_open = ours.is_open[cells[:, 0]] & theirs.is_open[cells[:, 1]]
            yield Counterparts(cells[is_open], rows[is_open])

    def reworded(self, embedder: Embedder, forest: Forest, translated: bool) -> list[Passage]:
        """Each stands on its own odds, and no unit of either side is in two."""
        likely = [
            (log_odds, *cell)
            for cells, rows in self.proposed(embedder, translated)
            for log_odds, cell in zip(forest.predict(rows).tolist(), cells.tolist(), strict=True)
            if log_odds >= _LEAST_LOG_ODDS
        ]
        ours, theirs = self.ours.bounds.tolist(), self.theirs.bounds.tolist()
        links = (
            Passage(ours[first], ours[last], theirs[begin], theirs[stop], log_odds)
            for first, last, begin, stop, log_odds in matched(likely)
        )
        return [p for p in links if min(p[1] - p[0], p[3] - p[2]) >= _FEWEST_TO_LINK]

    def with_copied(self, reworded: Sequence[Passage]) -> list[Passage]:
        """These links, and those for the shared wording between them: in order and apart."""
        phrases = self.runs[self.runs[:, 1] - self.runs[:, 0] >= _PHRASE]
        links = list(reworded)
        taken = copied_words(
            np.array([link[:2] for link in links]).reshape(-1, 2), self.passage.last
        )
        for unit, (first, last) in enumerate(pairwise(self.ours.bounds.tolist())):
            if self.ours.is_copy[unit]:
                links.append(self._around(_cut_to(self.runs, first, last), first, last))
            elif not taken[first]:
                runs = _cut_to(phrases, first, last).tolist()
                links += (Passage(a, b, c, d, np.inf) for a, b, c, d in runs)
        return sorted(links)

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


def matched(likely: list[tuple[float, int, int]]) -> list[Passage]:
    """Boxes of units, the likeliest first. A unit may join the link of its neighbour."""
    links: list[Passage] = []
    by_row: dict[int, int] = {}
    by_column: dict[int, int] = {}
    for log_odds, row, column in sorted(likely, reverse=True):
        if row in by_row and column in by_column:
            continue
        number = by_row.get(row, by_column.get(column, len(links)))
        if number == len(links):
            links.append(Passage(row, row + 1, column, column + 1, log_odds))
        first, last, begin, stop, best = links[number]
        grown = min(first, row), max(last, row + 1), min(begin, column), max(stop, column + 1)
        height, width = grown[1] - grown[0], grown[3] - grown[2]
        is_beside = height + width <= last - first + stop - begin + 1
        if is_beside and max(height, width) <= _MOST_UNITS_A_LINK:
            links[number], by_row[row], by_column[column] = Passage(*grown, best), number, number
    return links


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
