"""One text of a pair, prepared once for any number of comparisons."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.vectors import WordVectors
from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText
from plagscope.text.hashing import number_distinct

# The mean vector stands for the language and the topic; a short text tells little of it.
_CENTRE_PRIOR = 40.0


@dataclass(frozen=True, eq=False)
class Side:
    text: AnalysedText
    terms: NDArray[np.int32]
    """For each word, the number of its stem among the text's distinct stems."""
    term_stems: NDArray[np.uint64]
    term_vectors: NDArray[np.float32]
    sentence_vectors: NDArray[np.float32]


def prepare_side(text: AnalysedText, vectors: WordVectors) -> Side:
    terms, firsts = number_distinct(text.stems)
    term_vectors = vectors.of(text).take(text.rows[firsts], axis=0).astype(np.float32)
    sentence_vectors = _centre_and_pool(term_vectors, terms, text.weights, text.sentence_bounds)
    return Side(text, terms, text.stems[firsts], term_vectors, sentence_vectors)


@kernel
def _centre_and_pool(
    vectors: NDArray[np.float32],
    terms: NDArray[np.int32],
    weights: NDArray[np.float32],
    bounds: NDArray[np.int32],
) -> NDArray[np.float32]:
    size = vectors.shape[1]
    centre = np.zeros(size, np.float32)
    for term in range(len(vectors)):
        add_scaled(centre, vectors[term], 1 / (len(vectors) + _CENTRE_PRIOR))
    for term in range(len(vectors)):
        add_scaled(vectors[term], centre, -1.0)
        make_unit(vectors[term])
    sentences = np.zeros((len(bounds) - 1, size), np.float32)
    topic = np.zeros(size, np.float32)
    for sentence in range(len(sentences)):
        for word in range(bounds[sentence], bounds[sentence + 1]):
            add_scaled(sentences[sentence], vectors[terms[word]], weights[word])
        add_scaled(topic, sentences[sentence], 1 / (len(terms) + 10 * _CENTRE_PRIOR))
    for sentence in range(len(sentences)):
        add_scaled(sentences[sentence], topic, 0.5 * (bounds[sentence] - bounds[sentence + 1]))
        make_unit(sentences[sentence])
    return sentences


@kernel
def add_scaled(total: NDArray[np.float32], vector: NDArray[np.float32], scale: float) -> None:
    factor = np.float32(scale)
    for axis in range(len(total)):
        total[axis] += factor * vector[axis]


@kernel
def dot(first: NDArray[np.float32], second: NDArray[np.float32]) -> float:
    total = np.float32(0)
    for axis in range(len(first)):
        total += first[axis] * second[axis]
    return float(total)


@kernel
def make_unit(vector: NDArray[np.float32]) -> None:
    factor = np.float32(1 / np.sqrt(dot(vector, vector) + 1e-9))
    for axis in range(len(vector)):
        vector[axis] *= factor
