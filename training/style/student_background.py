"""Fitting what a student's essay looks like: token priors, and the axes on which writers differ."""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import lsqr

from plagscope.style.arrays import Integers, Reals
from plagscope.style.background import UsualHabits
from plagscope.style.essay.features import AXES
from plagscope.style.grain import GRAIN_BUCKETS
from plagscope.style.manner import manner_of
from plagscope.style.streams import Streams, streams_of
from plagscope.style.usage import Usage
from plagscope.text.analysis import analyse
from training.style.background import assembled, prior_of, token_counts
from training.style.students import Group
from training.style.texts import Text

_TOKENS = {"words": 2500, "word_pairs": 2000, "shape_pairs": 1500, "letters": 5000, "traits": 100}
"""The most that get a vector. They are those that the most classes use, so few name a subject."""
_VOICE_TOKENS = 1000
_CHUNK_WORDS = 60
_POLISH_DAMPING = 120


def fit(groups: Sequence[Group], articles: Sequence[Text], usage: Usage) -> UsualHabits:
    def grains(texts: Sequence[str]) -> list[Streams]:
        return [manner_of(streams_of(analyse(text)), usage).grain for text in texts]

    classes = [grains(group.essays) for group in groups]
    rewrites = [grains([text for _, text in group.rewrites][:20]) for group in groups]
    essays = [essay for members in classes for essay in members]
    ordinary = essays + grains([article.analysed.text for article in articles])
    priors = {name: prior_of(ordinary, name, size)[0] for name, size in GRAIN_BUCKETS.items()}
    kept = {name: _widespread(classes, rewrites, name) for name in _TOKENS}

    chunks = [[_chunks(essay, kept) for essay in members] for members in classes]
    own = sparse.vstack([block for members in chunks for block in members]).tocsr()
    polished = sparse.vstack([_chunks(text, kept) for texts in rewrites for text in texts])
    centre = own.mean(axis=0)
    scale = 1 / np.sqrt((centre + polished.mean(axis=0)) / _CHUNK_WORDS + 1e-5)
    vectors = np.column_stack([_polish(own, polished, scale), _voice_axes(chunks, centre, scale)])
    vectors /= (own @ vectors).std(axis=0)
    return assembled(priors, kept, vectors, centre @ vectors)


def _widespread(classes: list[list[Streams]], rewrites: list[list[Streams]], name: str) -> Integers:
    spread = np.zeros(GRAIN_BUCKETS[name])
    for essays, retold in zip(classes, rewrites, strict=True):
        tokens = np.concatenate([text.by_name[name].tokens for text in essays + retold])
        counts = np.bincount(tokens, minlength=len(spread))
        spread += counts / (counts + 1)
    widest = np.argsort(-spread, kind="stable")[: _TOKENS[name]]
    return widest[spread[widest] >= 3]


def _chunks(text: Streams, kept: dict[str, Integers]) -> sparse.csr_array:
    """Each kept token's rate per word, in each stretch of a few sentences."""
    ruler = text.ruler
    places = np.linspace(0, ruler.total, max(2, ruler.total // _CHUNK_WORDS) + 1)
    cuts = np.unique(np.searchsorted(ruler.words_before, places))
    counts = sparse.hstack(
        [token_counts(text.by_name[n], GRAIN_BUCKETS[n], cuts)[:, kept[n]] for n in kept]
    )
    return (counts / np.diff(ruler.words_before[cuts])[:, None]).tocsr()


def _polish(own: sparse.csr_array, polished: sparse.csr_array, scale: Reals) -> Reals:
    """Ridge regression, with both sides weighing the same."""
    sizes = own.shape[0], polished.shape[0]
    weights = np.repeat([1, (sizes[0] / sizes[1]) ** 0.5], sizes)
    rows = sparse.hstack([sparse.vstack([own, polished]) * scale, np.full((sum(sizes), 1), 100)])
    targets = np.repeat([-1, 1], sizes) * weights
    found = lsqr((rows * weights[:, None]).tocsr(), targets, damp=_POLISH_DAMPING, iter_lim=60)
    return found[0][:-1] * scale


def _voice_axes(chunks: list[list[sparse.csr_array]], centre: Reals, scale: Reals) -> Reals:
    """The directions in which an essay's halves agree most, once its class's mean is taken out."""
    common = np.argsort(-centre, kind="stable")[:_VOICE_TOKENS]
    halves, within = [], []
    for members in chunks:
        blocks = [b[:, common].toarray() * scale[common] for b in members if b.shape[0] > 1]
        usual = np.concatenate(blocks).mean(axis=0)
        halves += [[half.mean(axis=0) - usual for half in np.array_split(b, 2)] for b in blocks]
        within += [block - block.mean(axis=0) for block in blocks]
    first, second = np.array(halves).transpose(1, 0, 2)
    noise = np.cov(np.concatenate(within).T)
    noise += np.eye(len(common)) * noise.diagonal().mean()
    _, axes = linalg.eigh(first.T @ second + second.T @ first, noise)
    vectors = np.zeros((len(centre), len(AXES) - 1))
    vectors[common] = axes[:, : -len(AXES) : -1] * scale[common, None]
    return vectors
