"""Each unit's likeliest counterpart in a stretch of the source: the linking forest's features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.learned.vectors import WordVectors
from plagscope.text.hashing import hash_ngrams, hash_strings
from plagscope.weigh.background import Vectors
from plagscope.weigh.frame import blurred_units
from plagscope.weigh.units import Units
from plagscope.weigh.wording import kinship_of

_IN_CONTEXT = ("copied", "pairs", "echo", "cosine", "likeness", "blurred", "lead")
_CONTEXTS = (
    "nearer neighbour",
    "further neighbour",
    "before",
    "after",
    "mean",
    "over mean",
    "over most",
)
_OWN = (
    *("words", "weight", "exact", "exact anywhere", "echo anywhere", "over the rest"),
    *("off course", "from the edge", "units", "ratio", "translated"),
    *("first person", "partner's first person", "source's first person"),
)
COLUMNS = (
    *_IN_CONTEXT,
    *_OWN,
    *(f"{measure}, {context}" for measure in _IN_CONTEXT for context in _CONTEXTS),
)
_WORTH_A_NEIGHBOUR = 0.12
_FIRST_PERSON = hash_strings(["i", "me", "my", "myself"])


class Pairing(NamedTuple):
    rows: NDArray[np.float32]
    partners: NDArray[np.int32]
    """For each unit, the half-open words of one or two units of the source."""


def pairing(
    text: Units, source: Units, copied: NDArray[np.bool_], vectors: WordVectors, translated: bool
) -> Pairing:
    """`copied` has a value for each word of the text's units."""
    words, source_words = (np.arange(side.bounds[0], side.bounds[-1]) for side in (text, source))
    starts, sizes = text.bounds[:-1] - text.bounds[0], np.diff(text.bounds)
    weights = text.text.weights[words]
    masses = np.add.reduceat(weights, starts) + 0.3

    def share(of_words: NDArray[np.floating] | NDArray[np.bool_]) -> Vectors:
        return np.asarray((np.add.reduceat((of_words.T * weights).T, starts).T / masses).T, "f4")

    kinship = kinship_of(text.text, words, source.text, source_words, vectors)
    echoes = np.maximum.reduceat(kinship, source.bounds[:-1] - source.bounds[0], axis=1)
    ours, theirs = text.vectors.astype(np.float32), source.vectors.astype(np.float32)
    likeness = _less_subject(ours) @ _less_subject(theirs).T
    merits = likeness + share(echoes)
    padded = np.pad(np.maximum(merits - merits.mean(), 0), 1)
    chosen = (merits + 0.15 * (padded[:-2, :-2] + padded[2:, 2:])).argmax(axis=1)
    units = np.arange(len(text))

    # A unit may render two of the source's.
    options = (chosen[:, None] + np.array([0, -1, 1])).clip(0, len(source) - 1)
    by_word = np.take_along_axis(echoes, np.repeat(options, sizes, axis=0), axis=1)
    by_word = np.maximum(by_word, by_word[:, :1])
    sums = theirs[options] + theirs[chosen, None]
    cosines = np.einsum("uv,uov->uo", ours, sums) / (np.linalg.norm(sums, axis=2) + 1e-6)
    option = (share(by_word) + cosines + np.array([_WORTH_A_NEIGHBOUR, 0, 0])).argmax(axis=1)
    echo, second = by_word[np.arange(len(words)), np.repeat(option, sizes)], options[units, option]

    rivals = merits[:, chosen].copy()
    rivals[units, units] = merits.mean()
    stems, source_stems = text.text.stems[words], source.text.stems[source_words]
    paired = np.append(np.isin(hash_ngrams(stems, 2), hash_ngrams(source_stems, 2)), False)
    blurred = _less_subject(ours) @ blurred_units(_less_subject(theirs)).T
    steps = np.pad(abs(np.diff(chosen) - 1), 1, constant_values=9)
    measures = {
        "copied": np.add.reduceat(copied, starts, dtype=np.float32) / sizes,
        "pairs": np.add.reduceat(paired, starts, dtype=np.float32) / sizes,
        "echo": share(echo),
        "cosine": cosines[units, option],
        "likeness": likeness[units, chosen],
        "blurred": (blurred - blurred.mean())[units, chosen],
        "lead": merits[units, chosen] - rivals.max(axis=0),
        "words": sizes,
        "weight": masses,
        "exact": share(echo == 1),
        "exact anywhere": share(echoes.max(axis=1) == 1),
        "echo anywhere": share(echoes.max(axis=1)),
        "over the rest": merits[units, chosen] - merits.mean(axis=1),
        "off course": np.minimum(steps[:-1], steps[1:]),
        "from the edge": np.minimum(units, units[::-1]),
        "units": np.full(len(text), len(text)),
        "ratio": np.full(len(text), len(words) / len(source_words)),
        "translated": np.full(len(text), translated),
        "first person": _first_person(text),
        "partner's first person": _first_person(source)[chosen],
        "source's first person": np.full(len(text), _first_person(source).mean()),
    }
    for name in _IN_CONTEXT:
        for context, values in zip(_CONTEXTS, _in_context(measures[name], sizes), strict=True):
            measures[f"{name}, {context}"] = values
    firsts, lasts = np.minimum(chosen, second), np.maximum(chosen, second) + 1
    return Pairing(
        np.stack([measures[name] for name in COLUMNS], axis=1).astype(np.float32),
        np.stack([source.bounds[firsts], source.bounds[lasts]], axis=1),
    )


def _first_person(units: Units) -> NDArray[np.float32]:
    """A writer who comments on a source says "I" where the source does not."""
    words = units.text.words[units.bounds[0] : units.bounds[-1]]
    return np.add.reduceat(
        np.isin(words, _FIRST_PERSON), units.bounds[:-1] - units.bounds[0], dtype="f4"
    )


def _less_subject(vectors: Vectors) -> Vectors:
    return normalise(vectors - np.float32(0.7) * vectors.sum(axis=0) / (len(vectors) + 3))


def _in_context(values: Vectors, sizes: NDArray[np.int32]) -> list[NDArray[np.floating]]:
    mean = np.average(values, weights=sizes)
    # Beyond the ends, a unit is its own neighbour.
    near = np.lib.stride_tricks.sliding_window_view(np.pad(values, 3, "edge"), 7)
    return [
        np.maximum(near[:, 2], near[:, 4]),
        np.minimum(near[:, 2], near[:, 4]),
        near[:, :3].mean(axis=1),
        near[:, 4:].mean(axis=1),
        np.full(len(values), mean),
        values - mean,
        values - np.quantile(values, 0.8),
    ]
