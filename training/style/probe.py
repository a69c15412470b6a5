"""The style models' features on the probe texts."""

import numpy as np

from plagscope.style import detector
from plagscope.style.arrays import Ranges
from plagscope.style.contrast import Contrast
from plagscope.style.essay import detector as essay_detector
from plagscope.style.essay.features import sentences_of
from plagscope.style.manner import manner_of
from plagscope.style.passage_features import PASSAGE_COLUMNS, passage_features
from plagscope.style.sentence_features import EDGE_COLUMNS, INSIDE_COLUMNS, SentenceFeatures
from plagscope.style.streams import streams_of
from plagscope.style.usage import MODELS, shipped_usage
from plagscope.style.voice.bar import shipped_calibration
from plagscope.style.voice.judging import likenesses
from plagscope.style.voice.likeness import Author
from plagscope.style.voice.portrait import MEASURES, portrait_of
from plagscope.text.analysis import AnalysedText, analyse
from training.probes import Probe, Tables, probe_text

# Fixed, because a near tie among candidates could go either way on another processor.
_PASSAGES = Ranges(np.array([0, 4, 9, 21, 30, 24, 50]), np.array([4, 7, 13, 40, 33, 52, 57]))
_PORTRAIT_WORDS = 130


def _patchwork() -> AnalysedText:
    return analyse(" ".join(map(probe_text, ("essay", "source", "letter"))))


def _passage_tables() -> Tables:
    streams, proposer = streams_of(_patchwork()), detector.load().proposer
    contrast = Contrast(streams, proposer.background)
    sentences = SentenceFeatures(contrast)
    passages = passage_features(_PASSAGES, proposer.signals(streams), contrast, sentences)
    return {
        "inside": (INSIDE_COLUMNS, sentences.inside()),
        "edges": (EDGE_COLUMNS, np.concatenate(sentences.edges())),
        "passages": (PASSAGE_COLUMNS, passages),
    }


def _essay_tables() -> Tables:
    streams = streams_of(_patchwork())
    signals = detector.load().proposer.signals(streams)
    manner = manner_of(streams, shipped_usage())
    found = sentences_of(manner, essay_detector.load().background, signals)
    others = [f"sentence_{number}" for number in range(len(found.kinship))]
    return {"sentences": (found.columns, found.rows), "kinship": (others, found.kinship)}


def _voice_tables() -> Tables:
    text = _patchwork()
    firsts = range(0, len(text) - _PORTRAIT_WORDS, _PORTRAIT_WORDS // 2)
    portraits = [portrait_of(text.part(first, first + _PORTRAIT_WORDS)) for first in firsts]
    authors = [Author(a, [b]) for a, b in zip(portraits[::2], portraits[1::2], strict=False)]
    scores = likenesses(authors, shipped_calibration().steadiness_of_measures())
    return {
        "portraits": (MEASURES, np.array([portrait.measures for portrait in portraits])),
        "authors": (("likeness", "amount"), np.column_stack(scores)),
    }


PROBES = {
    name: Probe(MODELS / f"probe-{name}.npz", tables)
    for name, tables in (
        ("passages", _passage_tables),
        ("essays", _essay_tables),
        ("voices", _voice_tables),
    )
}
