"""Texts as weighted bags of stems, to find those on one subject."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from plagscope.text.analysis import AnalysedText


def bags(chunks: Sequence[AnalysedText]) -> sparse.csr_array:
    stems = [np.unique(chunk.stems) for chunk in chunks]
    _, columns, counts = np.unique(np.concatenate(stems), return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(chunks)), [len(each) for each in stems])
    weights = np.log(len(chunks) / counts[columns]) ** 0.5 * (counts[columns] < len(chunks) / 8)
    weights /= np.sqrt(np.bincount(rows, weights**2)[rows]) + 1e-9
    table = sparse.csr_array((weights.astype(np.float32), (rows, columns)))
    table.eliminate_zeros()
    return table
