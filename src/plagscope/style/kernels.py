"""The loops that touch every token. Indices are unsigned, which spares the test for negatives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel

Integers = NDArray[np.int64]
Tokens = NDArray[np.int32]
Floats = NDArray[np.float32]


class Counted(NamedTuple):
    """One stream of one text, with its tokens renumbered so that the tables stay in the cache."""

    tokens: NDArray[np.uint32]
    bounds: NDArray[np.uint64]
    words_before: Integers
    prior: Floats
    """Each token's rate per word has a gamma prior: its mean, then its shape."""
    totals: Tokens


@kernel
def renumber(tokens: Tokens, buckets: int) -> tuple[NDArray[np.uint32], Tokens, Tokens]:
    """Tokens numbered from 0 as they are met, with each number's old token and its count."""
    numbers = np.zeros(buckets, np.int32)
    renumbered = np.empty(len(tokens), np.uint32)
    old, totals = np.empty(len(tokens), np.int32), np.zeros(len(tokens), np.int32)
    count = 0
    for at, token in enumerate(tokens):
        if numbers[token] == 0:
            old[count] = token
            count += 1
            numbers[token] = count
        renumbered[at] = numbers[token] - 1
        totals[renumbered[at]] += 1
    return renumbered, old[:count], totals[:count]


@kernel
def affinity(
    counted: Counted,
    targets: tuple[Integers, Integers],
    contexts: tuple[Integers, Integers],
    outside: bool,
) -> NDArray[np.float64]:
    """Log of how much likelier each target is given its context than given ordinary English.

    With `outside`, the context is all the text except the range given. The counts slide from one
    context to the next, so neighbouring contexts cost only their difference.
    """
    tokens, bounds, words_before, prior, totals = counted
    seen = totals.copy() if outside else np.zeros_like(totals)
    step = -1 if outside else 1
    result = np.zeros(len(targets[0]))
    low = high = np.uint64(0)
    for row in range(len(result)):
        first, stop = contexts[0][row], contexts[1][row]
        new_low, new_high = bounds[first], bounds[stop]
        if new_low >= high or new_high <= low:
            for at in range(low, high):
                seen[tokens[at]] -= step
            low = high = new_low
        for at in range(new_low, low):
            seen[tokens[at]] += step
        for at in range(high, new_high):
            seen[tokens[at]] += step
        for at in range(low, new_low):
            seen[tokens[at]] -= step
        for at in range(new_high, high):
            seen[tokens[at]] -= step
        low, high = new_low, new_high
        words = words_before[stop] - words_before[first]
        exposure = np.float32(words_before[-1] - words if outside else words)
        ratio = 1.0  # One logarithm serves many tokens.
        for at in range(bounds[targets[0][row]], bounds[targets[1][row]]):
            rate, shape = prior[tokens[at], 0], prior[tokens[at], 1]
            ratio *= (np.float32(seen[tokens[at]]) + shape) / (rate * exposure + shape)
            if ratio < 1e-250 or ratio > 1e250:
                result[row] += np.log(ratio)
                ratio = 1.0
        result[row] += np.log(ratio)
    return result


@kernel
def separateness(counted: Counted, ranges: tuple[Integers, Integers]) -> NDArray[np.float64]:
    """Three measures, per word, of how each range's vocabulary stands apart from the rest.

    They are: its affinity to the rest with each distinct token counted once; the tokens that it
    repeats and the rest lacks; and how far its counts are from the rest's rates.
    """
    tokens, bounds, words_before, prior, totals = counted
    counts = np.zeros_like(totals)
    distinct = np.empty(len(totals) + 1, np.uint32)
    result = np.zeros((len(ranges[0]), 3))
    for row in range(len(result)):
        first, stop = ranges[0][row], ranges[1][row]
        words = words_before[stop] - words_before[first]
        others = words_before[-1] - words
        met = 0
        for at in range(bounds[first], bounds[stop]):
            distinct[met] = tokens[at]
            met += counts[tokens[at]] == 0
            counts[tokens[at]] += 1
        ratio, only_here, misfit = 1.0, 0, 0.0
        for token in distinct[:met]:
            here, counts[token] = counts[token], 0
            rate, shape, elsewhere = prior[token, 0], prior[token, 1], totals[token] - here
            lift = (elsewhere + shape) / (rate * others + shape)
            ratio *= lift
            if ratio < 1e-250 or ratio > 1e250:
                result[row, 0] += np.log(ratio)
                ratio = 1.0
            only_here += (here - 1) * (elsewhere == 0)
            expected = lift * rate * words
            misfit += (here - expected) ** 2 / (here + expected)
        for column, value in enumerate((result[row, 0] + np.log(ratio), 1.0 * only_here, misfit)):
            result[row, column] = value / max(words, 1)
    return result


@kernel
def kinship(counted: Counted) -> Floats:
    """For each two sentences, the summed weights of the distinct tokens that they share."""
    tokens, bounds, words_before, prior, totals = counted
    count = len(bounds) - 1
    result = np.zeros((count, count), np.float32)
    firsts = np.cumsum(totals) - totals
    holders, held = np.empty(len(tokens), np.uint32), np.zeros_like(totals)
    for sentence in range(count):
        for token in tokens[bounds[sentence] : bounds[sentence + 1]]:
            first, stop = firsts[token], firsts[token] + held[token]
            if stop > first and holders[stop - 1] == sentence:
                continue
            rate, shape = prior[token, 0], prior[token, 1]
            elsewhere = (totals[token] - 1) / words_before[-1]
            weight = np.log1p(1 / (shape + 200 * rate)) / (1 + 100 * elsewhere)
            for other in holders[first:stop]:
                result[sentence, other] += weight
            result[sentence, sentence] += weight / 2
            holders[stop] = sentence
            held[token] += 1
    return result + result.T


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


@kernel
def means(
    running: NDArray[np.float64],
    words_before: Integers,
    ranges: tuple[Integers, Integers],
    added_words: float,
) -> Floats:
    """Per-word means over runs of sentences, from running totals."""
    result = np.empty((len(ranges[0]), running.shape[1]), np.float32)
    for row in range(len(result)):
        first, stop = np.uint64(ranges[0][row]), np.uint64(ranges[1][row])
        share = 1 / max(words_before[stop] - words_before[first] + added_words, 1)
        for column in range(running.shape[1]):
            result[row, column] = (running[stop, column] - running[first, column]) * share
    return result


@kernel
def running_totals(values: NDArray[np.float64]) -> NDArray[np.float64]:
    running = np.zeros((len(values) + 1, values.shape[1]))
    for row in range(len(values)):
        for column in range(values.shape[1]):
            running[row + 1, column] = running[row, column] + values[row, column]
    return running


@kernel
def products(tokens: Tokens, owners: Integers, values: Floats, count: int) -> NDArray[np.float32]:
    """The dot products of `count` sparse rows, whose entries are sorted by token."""
    result = np.zeros((count, count), np.float32)
    first = 0
    for at in range(len(tokens)):
        if tokens[at] != tokens[first]:
            first = at
        row = result[owners[at]]
        for other in range(first, at):
            row[np.uint64(owners[other])] += values[at] * values[other]
        row[owners[at]] += values[at] * values[at] / 2
    return result + result.T
