"""Fitting what ordinary English looks like: token priors and the vectors of voices."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse, special

from plagscope.style.arrays import Integers, Reals
from plagscope.style.background import UsualHabits
from plagscope.style.streams import BUCKETS, Stream, Streams, streams_of
from training.style.texts import Text

_MOST_WORDS = 9000
_SHAPES = np.exp(np.arange(-6, 4.1, 2 / 3))
_VECTORS = {"function": 256, "marks": 64, "content": 5000, "pairs": 2000}
_CHUNK_WORDS = 150
_COMPONENTS = 160
_DIMENSIONS = 32


def fit(texts: Sequence[Text]) -> UsualHabits:
    excerpts = [
        streams_of(text.analysed.part(first, first + _MOST_WORDS))
        for text in texts
        for first in [max(0, (len(text.analysed) - _MOST_WORDS) // 2)]
    ]
    priors, kept = {}, {}
    for name, buckets in BUCKETS.items():
        priors[name], spread = prior_of(excerpts, name, buckets)
        if name in _VECTORS:
            widest = np.argsort(-spread, kind="stable")[: _VECTORS[name]]
            kept[name] = widest[spread[widest] >= 10]
    return assembled(priors, kept, *_discriminants(excerpts, kept))


def assembled(
    priors: dict[str, Reals], kept: dict[str, Integers], vectors: Reals, centre: Reals
) -> UsualHabits:
    """`vectors` has a row for each of the tokens in `kept`, in order."""
    rows, taken = {}, 1
    for name, tokens in kept.items():
        rows[name] = np.zeros(len(priors[name]), np.int16)
        rows[name][tokens] = np.arange(taken, taken + len(tokens))
        taken += len(tokens)
    vectors = np.vstack([np.zeros(vectors.shape[1]), vectors])
    return UsualHabits(priors, rows, vectors.astype(np.float32), centre.astype(np.float32))


def prior_of(texts: Sequence[Streams], name: str, buckets: int) -> tuple[Reals, Integers]:
    """The stream's priors, and how many of the texts use each token."""
    counts = sparse.vstack(
        [token_counts(t.by_name[name], buckets, np.array([0, t.ruler.sentences])) for t in texts]
    ).tocoo()
    spread = np.bincount(counts.col, minlength=buckets)
    return _prior(counts, np.array([text.ruler.total for text in texts]), spread), spread


def token_counts(stream: Stream, buckets: int, cuts: Integers) -> sparse.csr_array:
    """Token counts in each run of sentences between two cuts."""
    counts = sparse.csr_array(
        (np.ones(len(stream.tokens), np.float32), stream.tokens.copy(), stream.bounds[cuts]),
        shape=(len(cuts) - 1, buckets),
    )
    counts.sum_duplicates()
    return counts


def _prior(counts: sparse.coo_array, words: Integers, spread: Integers) -> Reals:
    """Rates, and the shapes under which the counts are likeliest as negative binomials.

    Buckets that few texts use share one prior, so the table remembers no text's own words.
    """
    is_known = spread >= (5 if len(spread) < 1000 else max(5, 3 * np.median(spread)))
    group = np.where(is_known, np.cumsum(is_known), 0)
    members = np.maximum(np.bincount(group), 1)
    weights = np.sqrt(words) / np.sqrt(words).sum()
    groups = group[counts.col]
    rates = np.bincount(groups, counts.data * (weights / words)[counts.row], len(members))
    rates = np.maximum(rates / members, 1e-7)
    expected = rates[groups] * words[counts.row]
    lengths = np.quantile(words, np.linspace(0.025, 0.975, 20))
    whole_counts = counts.data.astype(np.int64)
    likelihoods = []
    for shape in _SHAPES:
        rising = special.gammaln(np.arange(whole_counts.max() + 1) + shape) - special.gammaln(shape)
        present = rising[whole_counts] - whole_counts * np.log1p(shape / expected)
        absent = -shape * np.log1p(np.outer(rates, lengths) / shape).mean(axis=1) * len(words)
        likelihoods.append(np.bincount(groups, present, len(members)) + absent * members)
    shapes = _SHAPES[np.argmax(likelihoods, axis=0)]
    return np.column_stack([rates, shapes])[group].astype(np.float32)


def _discriminants(excerpts: Sequence[Streams], kept: dict[str, Integers]) -> tuple[Reals, Reals]:
    """Linear discriminant analysis of short chunks, with each text as a class."""
    blocks = []
    for excerpt in excerpts:
        ruler = excerpt.ruler
        places = np.linspace(0, ruler.total, max(2, ruler.total // _CHUNK_WORDS) + 1)
        cuts = np.unique(np.searchsorted(ruler.words_before, places))
        counts = sparse.hstack(
            [
                token_counts(excerpt.by_name[name], BUCKETS[name], cuts)[:, kept[name]]
                for name in kept
            ]
        )
        blocks.append(counts / np.diff(ruler.words_before[cuts])[:, None])
    chunks = sparse.vstack(blocks).tocsr()
    sizes = np.array([block.shape[0] for block in blocks])
    scale = 1 / np.sqrt(chunks.power(2).mean(axis=0) - chunks.mean(axis=0) ** 2)
    means = np.array([block.mean(axis=0) for block in blocks])
    weights = sizes / sizes.sum()
    centre = weights @ means
    between = (means - centre) * scale * np.sqrt(weights)[:, None]
    # Principal components first: there are far more tokens than texts.
    strengths, mixtures = np.linalg.eigh(between @ between.T)
    axes = between.T @ mixtures[:, -_COMPONENTS:] / np.sqrt(strengths[-_COMPONENTS:])
    axes *= scale[:, None]
    within = chunks @ axes - np.repeat(means @ axes, sizes, axis=0)
    _, best = linalg.eigh(np.diag(strengths[-_COMPONENTS:]), np.cov(within.T))
    vectors = axes @ best[:, : -_DIMENSIONS - 1 : -1]
    return vectors, centre @ vectors
