"""One text, reduced to what is compared between texts."""

from dataclasses import dataclass

import numpy as np

from plagscope.style.arrays import Integers, Reals
from plagscope.style.habits import Tally
from plagscope.style.kernels import Tokens
from plagscope.style.manner import LEVELS, manner_of
from plagscope.style.streams import streams_of
from plagscope.style.traits import TRAITS
from plagscope.style.usage import shipped_usage
from plagscope.text.analysis import AnalysedText

STREAM_WEIGHTS = {"words": 2.0, "word_pairs": 1.0, "shape_pairs": 0.7, "letters": 1.0}
MEASURES = (*TRAITS, *LEVELS, "sentence_length", "sentence_length_spread", "vocabulary")
_VOCABULARY_WORDS = 100


@dataclass(frozen=True, eq=False)
class Portrait:
    tally: Tally
    measures: Reals
    """One for each of `MEASURES`."""
    bags: dict[str, tuple[Tokens, Integers]]
    """For each stream, its distinct tokens and their counts."""


def portrait_of(text: AnalysedText) -> Portrait:
    """The text needs at least a hundred words."""
    manner = manner_of(streams_of(text), shipped_usage())
    counts = np.bincount(manner.traits.kinds, minlength=len(TRAITS))
    lengths = np.log(manner.grain.ruler.lengths)
    whole = len(text) - len(text) % _VOCABULARY_WORDS
    stretches = np.sort(text.words[:whole].reshape(-1, _VOCABULARY_WORDS))
    vocabulary = np.mean(stretches[:, 1:] != stretches[:, :-1])
    measures = [
        np.sqrt((counts + 0.2) / len(text)),
        manner.levels.mean(axis=0),
        [lengths.mean(), lengths.std(), vocabulary],
    ]
    bags = {
        name: np.unique(manner.grain.by_name[name].tokens, return_counts=True)
        for name in STREAM_WEIGHTS
    }
    return Portrait(Tally(counts, len(text)), np.concatenate(measures), bags)
