"""Seeded pairs of texts, and the plain values that the references in this folder read."""

from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from plagscope.align.grid import Grid, build_grid
from plagscope.align.side import Side, prepare_side
from plagscope.learned.vectors import shipped_vectors
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.tokens import SPACE

_WORDS = """the the the of of and a in to was it harbour port ship vessel boat ferry captain sailor
storm gale wind tide tides lantern lamp quay granite timber wood copper barley wheat grain miller
baker orchard apple pear cider abbey monk priest ledger tax toll bridge river stream marsh heron
eel salt wool loom weaver big large huge small tiny bought purchased sold built repaired burned
Quillon Marrowby Zephyrine Tarnwick Oskel Brindlemere Halvard Ixworth 1847 312 colour color Farbe"""
WORDS = _WORDS.split()

seeds = pytest.mark.parametrize("seed", range(12))


class Case(NamedTuple):
    texts: tuple[AnalysedText, AnalysedText]
    sides: tuple[Side, Side]
    grid: Grid


def sentence(random):
    words = random.choices(WORDS, k=random.randint(3, 14))
    return [word + random.choice(["", "", "", "", "", "", ",", ";"]) for word in words]


def reworded(words, random):
    rate = random.choice([0, 0.15, 0.5])
    return [random.choice(WORDS) if random.random() < rate else word for word in words]


def written(sentences):
    return analyse(" ".join(" ".join(words).rstrip(",;") + "." for words in sentences))


def case_of(text, source):
    sides = tuple(prepare_side(each, shipped_vectors()) for each in (text, source))
    return Case((text, source), sides, build_grid(*sides))


@cache
def case(seed):
    """A text that rewords part of its source. The first seeds give the smallest texts."""
    if seed == 0:
        return case_of(analyse("Harbour"), analyse("harbour"))
    random = Random(seed)
    source = [sentence(random) for _ in range(random.randint(1, 3 * seed))]
    first = random.randrange(len(source))
    taken = [reworded(words, random) for words in source[first : first + seed]]
    before, after = ([sentence(random) for _ in range(random.randrange(seed))] for _ in range(2))
    texts = written(before + taken + after), written(source)
    if seed % 4 == 3:  # A region may begin where an overlong sentence was cut.
        for text in texts:
            text.breaks[0] = SPACE
    return case_of(*texts)


def boxes(seed, sizes, count=4):
    """The whole of both sides, and some boxes within them."""
    random = Random(seed)
    within = [
        [end for size in sizes for end in sorted(random.sample(range(size + 1), 2))]
        for _ in range(count)
    ]
    return np.array([[0, sizes[0], 0, sizes[1]], *within], np.int64)


def sentence_boxes(seed):
    return boxes(seed, [len(text.sentence_bounds) - 1 for text in case(seed).texts])


class Plain:
    """One side as lists. Only what test_grid.py holds true is taken from the grid."""

    def __init__(self, case, side):
        text, view = case.texts[side], case.grid[side]
        self.stems, self.bounds = text.stems.tolist(), text.sentence_bounds.tolist()
        self.sentences = [range(*ends) for ends in pairwise(self.bounds)]
        self.breaks = [*text.breaks.tolist(), int(text.breaks[0])]
        padded = [*self.stems, *[f"end of side {side}"] * 3]
        self.pairs, self.fours = (
            [tuple(padded[word : word + size]) for word in range(len(text))] for size in (2, 4)
        )
        self.weights = view.weights.astype(float)
        self.echo = view.echo[view.terms].astype(float)
        self.overlap, self.cosine = view.overlap.astype(float), view.cosine.astype(float)
        self.vectors = case.sides[side].sentence_vectors.astype(float)

    def words(self, first, last):
        """The words of those of these sentences that exist."""
        return range(self.bounds[max(first, 0)], self.bounds[min(last, len(self.sentences))])


def plain(seed):
    return Plain(case(seed), 0), Plain(case(seed), 1)


def at(values, places):
    return [values[place] for place in places]


def top(values, first, last):
    """The largest of those values that exist, and at least zero."""
    return max([0, *values[max(first, 0) : max(last, 0)]])


def unit(vectors):
    return vectors / np.sqrt((vectors**2).sum(axis=-1, keepdims=True) + 1e-9)


def assert_named(columns, row, expected):
    """Every column has a reference, and equals it."""
    found = dict(zip(columns, row.tolist(), strict=True))
    assert found == pytest.approx({k: float(v) for k, v in expected.items()}, rel=1e-4, abs=1e-4)
