"""Texts as weighted bags of stems, to find those on one subject."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from plagscope.text.analysis import AnalysedText


def unit_rows(
    stems: Sequence[np.ndarray], weigh: Callable[[np.ndarray], np.ndarray]
) -> sparse.csr_array:
    """A row for each array of distinct stems. `weigh` is told how many rows hold each stem."""
    _, columns, holders = np.unique(np.concatenate(stems), return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(stems)), [len(each) for each in stems])
    weights = weigh(holders[columns])
    weights /= np.sqrt(np.bincount(rows, weights**2)[rows]) + 1e-9
    table = sparse.csr_array((weights, (rows, columns)), (len(stems), len(holders)))
    table.eliminate_zeros()
    return table


def bags(chunks: Sequence[AnalysedText]) -> sparse.csr_array:
    stems, count = [np.unique(chunk.stems) for chunk in chunks], len(chunks)
    table = unit_rows(stems, lambda holders: np.log(count / holders) ** 0.5 * (holders < count / 8))
    return table.astype(np.float32)


def topic_cosines(texts: Sequence[AnalysedText]) -> np.ndarray:
    counted = [np.unique(text.stems[:3000], return_counts=True) for text in texts]
    stems, counts = zip(*counted, strict=True)
    uses = np.log1p(np.concatenate(counts))
    table = unit_rows(stems, lambda holders: uses * np.log(len(texts) / holders))
    return (table @ table.T).toarray()
