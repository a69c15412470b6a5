"""Everything that is counted about how one text is written."""

from dataclasses import dataclass

import numpy as np

from plagscope.style.arrays import Reals
from plagscope.style.grain import grain_of
from plagscope.style.streams import Streams
from plagscope.style.traits import Traits, traits_of
from plagscope.style.usage import Usage
from plagscope.text.tokens import SPACE

LEVELS = ("word_length", "rarity", "unusual_pairs", "stock_pairs", "uncommon_words")


@dataclass(frozen=True)
class Manner:
    traits: Traits
    grain: Streams
    levels: Reals
    """For each word, a column for each of `LEVELS`."""


def manner_of(streams: Streams, usage: Usage) -> Manner:
    text, traits = streams.analysed, traits_of(streams, usage)
    ranks = usage.rank(text.words)
    attraction = usage.attraction(ranks) * (text.breaks == SPACE)
    levels = (
        text.ends - text.starts,
        text.weights,
        np.maximum(-attraction, 0),
        np.maximum(attraction, 0),
        ranks < 0,
    )
    return Manner(traits, grain_of(streams, traits), np.column_stack(levels))
