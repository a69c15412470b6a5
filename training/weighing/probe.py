"""The weighing and linking features on the probe texts."""

import numpy as np

from plagscope.align.passages import Passage
from plagscope.learned.vectors import shipped_vectors
from plagscope.text.analysis import analyse
from plagscope.weigh import candidates, counterparts
from plagscope.weigh.links import Stretch
from plagscope.weigh.pool import Pool
from plagscope.weigh.units import Embedder, wordings
from plagscope.weigh.weigher import SHIPPED
from training.probes import Probe, Tables, probe_text
from training.weighing.readings import subjects

# Fixed, because a near tie among proposals could go either way on another processor.
# In sentences: a copy, a rewording, a summary and unrelated ones.
_BOXES = (4, 7, 1, 4), (9, 13, 5, 9), (15, 17, 9, 19), (0, 3, 14, 18)


def _tables() -> Tables:
    """By words' vectors, as an encoder's bytes round differently from processor to processor."""
    embedder = Embedder(shipped_vectors())
    text, source = analyse(probe_text("essay")), analyse(probe_text("source"))
    # The control has a second copy of the source, and enough other texts to be whitened.
    others = [analyse(reading) for subject in subjects()[:4] for reading in subject.readings]
    pool = Pool(dict(enumerate(map(embedder.embed, [source, source, *others]))))
    placed = pool.control.place(embedder.embed(text)), pool.placed(0)
    ours, theirs = text.sentence_bounds.tolist(), source.sentence_bounds.tolist()
    passages = [Passage(ours[a], ours[b], theirs[c], theirs[d], 1.0) for a, b, c, d in _BOXES]
    found = candidates.candidates(
        (text, source), placed, passages, (), pool.control, embedder, candidates.Occasion.SOURCE
    )
    [links] = Stretch(text, source, Passage(0, len(text), 0, len(source), 0)).proposed(
        embedder, translated=False
    )
    lengths = [[len(each)] for each in wordings(text, placed[0].units.bounds)]
    return {
        "candidates": (candidates.COLUMNS, found.rows[: len(passages)]),
        "links": (counterparts.COLUMNS, links.rows),
        "sentences": (["characters for the encoder"], np.array(lengths, np.float32)),
    }


PROBE = Probe(SHIPPED / "probe.npz", _tables)
