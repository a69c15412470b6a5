"""From proposals to the boxes that are reported."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.bound import BOX_FEATURES, bound
from plagscope.align.edges import refine
from plagscope.align.grid import Boxes, Grid, to_words
from plagscope.align.model import Model
from plagscope.align.propose import propose
from plagscope.learned.forest import Forest, probability
from plagscope.model import Span

LEAST_PROBABILITY = 0.5
# A box moves on if its probability is in the round's range: later, only an undecided one.
_MOVES_ON = ((0.02, 1.0), (0.1, 0.9), (0.1, 0.9), (1.0, 0.0))
_MOST_SHARED = 0.25
# Words at either end of a box that an exact run may leave over and still be the whole match.
_RUN_SLACK = 2
_LONG_RUN, _LONG_RUN_PROBABILITY = 30, 0.99


class Passage(NamedTuple):
    """A box of words, and the probability that it shows reuse."""

    first: int
    last: int
    source_first: int
    source_last: int
    score: float


def candidates(
    grid: Grid, runs: Boxes, belongs: Forest, real: Forest | None
) -> tuple[Boxes, NDArray[np.float32]]:
    """Every box met while the proposals settle, described. Training passes no `real`."""
    seen: dict[tuple[int, ...], None] = {}
    descriptions = [np.empty((0, BOX_FEATURES), np.float32)]
    boxes = propose(grid, runs)
    for least, most in _MOVES_ON if real else _MOVES_ON[:2]:
        new = dict.fromkeys(box for box in map(tuple, boxes.tolist()) if box not in seen)
        if not new:
            break
        seen |= new
        boxes, described = bound(grid, np.array(list(new), np.int64), runs, belongs)
        descriptions.append(described)
        if real is not None:
            scores = probability(real.predict(described))
            boxes = boxes[(scores > least) & (scores <= most)]
    return np.array(list(seen), np.int64).reshape(-1, 4), np.concatenate(descriptions)


def select(grid: Grid, runs: Boxes, model: Model, doubt: float = 0.0) -> list[Passage]:
    """The best boxes that do not collide in the text, with their ends set to the word.

    `doubt` is taken off the log odds of every box.
    """
    boxes, descriptions = candidates(grid, runs, model.belongs, model.real)
    scores = probability(model.real.predict(descriptions) - np.float32(doubt))
    likely = np.flatnonzero(scores >= LEAST_PROBABILITY)
    likely = likely[np.argsort(-model.fit.predict(descriptions[likely]), kind="stable")]
    taken: list[Span] = []
    passages = []
    for box, score in zip(to_words(grid, boxes[likely]), scores[likely].tolist(), strict=True):
        words = Span(*box[:2].tolist())
        if all(words.overlap(t) <= _MOST_SHARED * min(words.length, t.length) for t in taken):
            taken.append(words)
            if (exact := _filling_run(box, runs)) is None:
                box = refine(grid, box, model.cut)
                exact = _filling_run(box, runs)
            first, last, begin, stop = (box if exact is None else exact).tolist()
            passages.append(Passage(first, last, begin, stop, score))
    return passages + _copies_left_over(grid, runs, passages)


def _copies_left_over(grid: Grid, runs: Boxes, passages: list[Passage]) -> list[Passage]:
    """A long exact run is reported even in text so odd that the models make nothing of it."""
    free = np.ones(len(grid.text.stems), np.bool_)
    for passage in passages:
        free[passage.first : passage.last] = False
    return [
        Passage(first, last, begin, stop, _LONG_RUN_PROBABILITY)
        for first, last, begin, stop in runs[runs[:, 1] - runs[:, 0] >= _LONG_RUN].tolist()
        if free[first:last].sum() >= _LONG_RUN
    ]


def _filling_run(box: NDArray[np.int64], runs: Boxes) -> NDArray[np.int64] | None:
    """The exact run that all but fills the box's text, if there is one."""
    filling = runs[(runs[:, 0] <= box[0] + _RUN_SLACK) & (runs[:, 1] >= box[1] - _RUN_SLACK)]
    return filling[0] if len(filling) else None
