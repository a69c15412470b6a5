"""From proposals to the boxes that are worth weighing."""

import numpy as np
from numpy.typing import NDArray

from plagscope.align.bound import BOX_FEATURES, bound
from plagscope.align.edges import refine
from plagscope.align.forests import Forests
from plagscope.align.grid import Boxes, Grid, to_words
from plagscope.align.passages import Passage
from plagscope.align.propose import propose
from plagscope.learned.forest import Forest, probability
from plagscope.model import Span

# A box moves on if its probability is in the round's range: later, only an undecided one.
_MOVES_ON = ((0.02, 1.0), (0.1, 0.9), (0.1, 0.9), (1.0, 0.0))
_MOST_SHARED = 0.25
# Words at either end of a box that an exact run may leave over and still be the whole match.
_RUN_SLACK = 2


def settled_boxes(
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


def select(grid: Grid, runs: Boxes, forests: Forests, bar: float, least: float) -> list[Passage]:
    """The best boxes that do not collide in the text, with their ends set to the word.

    Those with log odds from `bar` up choose first; near misses from `least` up take what is left.
    """
    boxes, descriptions = settled_boxes(grid, runs, forests.belongs, forests.real)
    scores = forests.real.predict(descriptions)
    likely = np.flatnonzero(scores >= least)
    likely = likely[np.lexsort((-forests.fit.predict(descriptions[likely]), scores[likely] < bar))]
    taken: list[Span] = []
    passages = []
    for box, score in zip(to_words(grid, boxes[likely]), scores[likely].tolist(), strict=True):
        words = Span(*box[:2].tolist())
        if all(words.overlap(t) <= _MOST_SHARED * min(words.length, t.length) for t in taken):
            taken.append(words)
            if (exact := _filling_run(box, runs)) is None:
                box = refine(grid, box, forests.cut)
                exact = _filling_run(box, runs)
            first, last, begin, stop = (box if exact is None else exact).tolist()
            passages.append(Passage(first, last, begin, stop, score))
    return passages


def _filling_run(box: NDArray[np.int64], runs: Boxes) -> NDArray[np.int64] | None:
    """The exact run that all but fills the box's text, if there is one."""
    filling = runs[(runs[:, 0] <= box[0] + _RUN_SLACK) & (runs[:, 1] >= box[1] - _RUN_SLACK)]
    return filling[0] if len(filling) else None
