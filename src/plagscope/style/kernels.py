"""The loops that touch every character or token."""

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.style.arrays import Integers

Tokens = NDArray[np.int32]
Floats = NDArray[np.float32]


@kernel
def trigrams(
    points: NDArray[np.uint32], starts: Tokens, ends: Tokens, mask: int
) -> tuple[Tokens, Integers]:
    """Hashed character trigrams of each word and its two edges, and where each word's begin."""
    tokens = np.empty(len(points), np.int32)
    bounds = np.zeros(len(starts) + 1, np.int64)
    count = 0
    for word in range(len(starts)):
        first, second = 0, points[starts[word]] | 32  # That bit is the case of a Latin letter.
        for at in range(starts[word] + 1, ends[word] + 1):
            third = points[at] | 32 if at < ends[word] else 0
            tokens[count] = ((first * 1021 + second) * 1021 + third) * 2654435761 >> 13 & mask
            first, second = second, third
            count += 1
        bounds[word + 1] = count
    return tokens[:count], bounds


@kernel
def affinity(
    tokens: Tokens,
    bounds: Integers,
    words_before: Integers,
    prior: Floats,
    totals: Tokens,
    scratch: Tokens,
    targets: tuple[Integers, Integers],
    contexts: tuple[Integers, Integers],
    outside: bool,
) -> NDArray[np.float64]:
    """Log of how much likelier each target is given its context than given ordinary English.

    A token's rate has a gamma prior (mean, shape), which the counts in the context update. With
    `outside`, the context is all the text except the range given. The counts slide from one
    context to the next, so neighbouring contexts cost only their difference. `scratch` is all
    zeros before and after.
    """
    result = np.zeros(len(targets[0]))
    low = high = 0
    for row in range(len(result)):
        first, stop = contexts[0][row], contexts[1][row]
        new_low, new_high = bounds[first], bounds[stop]
        if new_low >= high or new_high <= low:
            for at in range(low, high):
                scratch[tokens[at]] = 0
            low = high = new_low
        for at in range(new_low, low):
            scratch[tokens[at]] += 1
        for at in range(high, new_high):
            scratch[tokens[at]] += 1
        for at in range(low, new_low):
            scratch[tokens[at]] -= 1
        for at in range(new_high, high):
            scratch[tokens[at]] -= 1
        low, high = new_low, new_high
        words = words_before[stop] - words_before[first]
        if outside:
            words = words_before[-1] - words
        ratio = 1.0  # One logarithm serves many tokens.
        for at in range(bounds[targets[0][row]], bounds[targets[1][row]]):
            token = tokens[at]
            seen = totals[token] - scratch[token] if outside else scratch[token]
            ratio *= (seen + prior[token, 1]) / (prior[token, 0] * words + prior[token, 1])
            if not 1e-250 < ratio < 1e250:
                result[row] += np.log(ratio)
                ratio = 1.0
        result[row] += np.log(ratio)
    for at in range(low, high):
        scratch[tokens[at]] = 0
    return result


@kernel
def separateness(
    tokens: Tokens,
    bounds: Integers,
    words_before: Integers,
    prior: Floats,
    totals: Tokens,
    scratch: Tokens,
    ranges: tuple[Integers, Integers],
) -> NDArray[np.float64]:
    """Three measures, per word, of how each range's vocabulary stands apart from the rest.

    They are: its affinity to the rest with each distinct token counted once; the tokens that it
    repeats and the rest lacks; and how far its counts exceed the rest's rates.
    """
    result = np.zeros((len(ranges[0]), 3))
    for row in range(len(result)):
        first, stop = ranges[0][row], ranges[1][row]
        words = words_before[stop] - words_before[first]
        others = words_before[-1] - words
        for at in range(bounds[first], bounds[stop]):
            scratch[tokens[at]] += 1
        ratio = 1.0
        for at in range(bounds[first], bounds[stop]):
            token = tokens[at]
            here = scratch[token]
            if here == 0:
                continue
            scratch[token] = 0
            elsewhere = totals[token] - here
            lift = (elsewhere + prior[token, 1]) / (prior[token, 0] * others + prior[token, 1])
            ratio *= lift
            if not 1e-250 < ratio < 1e250:
                result[row, 0] += np.log(ratio)
                ratio = 1.0
            if elsewhere == 0:
                result[row, 1] += here - 1
            expected = lift * prior[token, 0] * words
            result[row, 2] += (here - expected) ** 2 / (here + expected)
        result[row, 0] += np.log(ratio)
        result[row] /= max(words, 1)
    return result


@kernel
def add_vectors(
    tokens: Tokens, bounds: Integers, rows: NDArray[np.int16], vectors: Floats, sums: Floats
) -> None:
    """Add each sentence's token vectors to its row of `sums`; a token's row 0 means no vector."""
    for sentence in range(len(bounds) - 1):
        for at in range(bounds[sentence], bounds[sentence + 1]):
            row = rows[tokens[at]]
            if row:
                for axis in range(vectors.shape[1]):
                    sums[sentence, axis] += vectors[row, axis]
