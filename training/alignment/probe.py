"""The aligner's features on the probe texts."""

from functools import partial

import numpy as np

from plagscope.align import bound, edges, evidence
from plagscope.align.forests import ONE_LANGUAGE, SHIPPED, TRANSLATION, Forests
from plagscope.align.grid import build_grid, to_words
from plagscope.align.runs import shared_runs
from plagscope.align.side import prepare_side
from plagscope.learned import multilingual
from plagscope.learned.vectors import shipped_vectors
from plagscope.text.analysis import analyse
from training.probes import TOLERANCE, Probe, Tables, probe_text

# Fixed, because a near tie among proposals could go either way on another processor.
# In turn: a copy, a rewording, a summary, unrelated sentences, one sentence, and everything.
_BOXES = np.array(
    [
        (4, 7, 1, 4),
        (9, 13, 5, 9),
        (15, 17, 9, 19),
        (0, 3, 14, 18),
        (5, 6, 2, 3),
        (3, 14, 0, 19),
    ]
)


def _tables(name: str) -> Tables:
    vectors = shipped_vectors() if name == ONE_LANGUAGE else multilingual.load(None).vectors
    text = analyse(probe_text("essay"))
    source = analyse(probe_text("source" if name == ONE_LANGUAGE else "source-de"))
    grid = build_grid(prepare_side(text, vectors), prepare_side(source, vectors))
    runs, belongs = shared_runs(text.words, source.words), Forests.load(SHIPPED / name).belongs
    words = to_words(grid, _BOXES)  # Unlike the kernels, this checks that the sentences exist.
    sentences = evidence.sentence_evidence(*grid, _BOXES, evidence.windows(*grid, _BOXES))
    cuts = [
        edges.cut_evidence(grid[side], grid[1 - side], box, side, end)[1]
        for box in words[:3]
        for side in (0, 1)
        for end in (0, 1)
    ]
    return {
        "sentences": (evidence.COLUMNS, sentences),
        "boxes": (bound.COLUMNS, bound.bound(grid, _BOXES, runs, belongs).descriptions),
        "cuts": (edges.COLUMNS, np.concatenate(cuts)),
    }


PROBES = {
    name: Probe(SHIPPED / name / "probe.npz", partial(_tables, name), tolerance)
    # Each machine derives its own translation vectors, and may round a few of them the other way.
    for name, tolerance in ((ONE_LANGUAGE, TOLERANCE), (TRANSLATION, 10 * TOLERANCE))
}
