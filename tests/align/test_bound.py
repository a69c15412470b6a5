"""Each named column of a box's description, and its move, against plain definitions."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from plagscope.align import bound, evidence
from plagscope.align.order import common_order, rare_word_order
from plagscope.align.runs import shared_runs
from plagscope.learned.forest import Forest
from plagscope.text.analysis import analyse
from tests.align.cases import (
    WORDS,
    Plain,
    assert_named,
    at,
    case,
    case_of,
    plain,
    reworded,
    seeds,
    sentence_boxes,
)

AROUND = ["exact", "echo", "overlap", "cosine_box", "own_words"]
STUMPS = Forest(
    np.array([[evidence.ECHO], [evidence.WORDS], [evidence.LEAD]], np.uint8),
    np.array([[0.6], [8], [0]], np.float32),
    np.array([[-1.13, 0.71], [-0.37, 0.23], [-0.59, 0.83]], np.float32),
    evidence.COLUMNS,
)


def summed_up(rows, belonging, inside):
    column = dict(zip(evidence.COLUMNS, rows.T.astype(float), strict=True))
    words, echo = column["words"], column["echo"][inside]

    def mean(values, where=inside):
        return np.average(values[where], weights=words[where]) if where.any() else 0

    precision = mean(belonging)
    recall = (words * belonging)[inside].sum() / (words * belonging).sum()
    return {
        "total_mass": column["mass"][inside].sum(),
        "total_words": words[inside].sum(),
        "sentences": inside.sum(),
        "best_overlap": column["overlap"][inside].max(),
        "leading_fraction": mean(column["lead"] > 0),
        "best_belonging_around": belonging[~inside].max(initial=0),
        "belonging_precision": precision,
        "belonging_recall": recall,
        "belonging_f1": 2 * precision * recall / (precision + recall),
        "least_belonging": belonging[inside].min(),
        "least_echo": echo.min(),
        "weaker_end_echo": min(echo[0], echo[-1]),
        **{f"mean_{name}": mean(column[name]) for name in evidence.COLUMNS[: evidence.MEASURES]},
        **{
            f"{name}_above_surroundings": mean(column[name]) - mean(column[name], ~inside)
            for name in AROUND
        },
    }


def shared_words(this, other, words, there):
    theirs, their_pairs = set(at(other.stems, there)), set(at(other.pairs, there))
    # A stem or a pair counts once, with its weight where it first stands.
    stems = {this.stems[w]: this.weights[w] for w in words[::-1] if this.stems[w] in theirs}
    pairs = {this.pairs[w]: this.weights[w : w + 2].min() for w in words[:-1][::-1]}
    outside = [word for word in range(len(this.stems)) if word not in words]
    elsewhere = set(at(this.stems, outside))
    masses = {
        "shared": sum(stems.values()),
        "peculiar": sum(weight for stem, weight in stems.items() if stem not in elsewhere),
        "shared_pair": sum(weight for pair, weight in pairs.items() if pair in their_pairs),
    }
    shared_outside = sum(this.weights[word] for word in outside if this.stems[word] in theirs)
    return {
        **{f"{name}_mass": mass for name, mass in masses.items()},
        **{f"{name}_fraction": m / (this.weights[words].sum() + 0.3) for name, m in masses.items()},
        "shared_rare_stems": sum(weight > 0.6 for weight in stems.values()),
        "shared_fraction_outside": shared_outside / (this.weights[outside].sum() + 3),
    }


def common_subsequence(text, source, words, there, worths):
    """The textbook table. A word may pair with its last 12 twins within 120 of the diagonal."""
    their_stems, best = np.array(at(source.stems, there), np.uint64), np.zeros(len(there) + 1)
    for number, word in enumerate(words):
        twins = np.flatnonzero(their_stems == np.uint64(text.stems[word]))
        twins = twins[abs(twins - number * len(there) // len(words)) <= 120][-12:]
        best[twins + 1] = np.maximum(best[twins + 1], best[twins] + worths[word])
        best = np.maximum.accumulate(best)
    return best[-1]


def rare_order(text, source, words, there):
    ours, theirs = at(text.stems, words), at(source.stems, there)
    counts = Counter(ours + theirs)
    anchors = {}
    for place, stem in enumerate(ours):
        if stem in theirs and counts[stem] <= 5 and text.weights[words[place]] > 0.3:
            anchors.setdefault(stem, (place, theirs.index(stem)))
    anchors = list(anchors.values())[:100]
    steps = [(later, *np.subtract(later, earlier)) for earlier, later in combinations(anchors, 2)]
    agreement, count = sum(np.sign(across) for _, _, across in steps), len(anchors)
    near = {later for later, along, across in steps if 2 < along <= 12 and abs(across) <= 12}
    return {
        "rare_order_tau": agreement / (len(steps) + 1),
        "rare_order_z_score": agreement / np.sqrt(count * (count - 1) * (2 * count + 5) / 18 + 1),
        "rare_neighbours": len(near),
        "rare_neighbours_fraction": len(near) / (count + 1),
    }


def whole_box(text, source, box, runs):
    words, there = text.words(*box[:2]), source.words(*box[2:])
    copied = [
        [word for word in range(first, last) if word in words]
        for first, last, begin, stop in runs.tolist()
        if set(range(begin, stop)) & set(there)
    ]
    partners = text.overlap[slice(*box[:2]), slice(*box[2:])].argmax(axis=1)
    found = rare_order(text, source, words, there) | {
        "length_ratio": len(words) / len(there),
        "longest_run_words": max(map(len, copied), default=0),
        "heaviest_run_mass": max((text.weights[run].sum() for run in copied), default=0),
        "partners_in_order": sum(b - a in (0, 1, 2) for a, b in pairwise(partners)) / len(partners),
        "partners_spread": sum(a != b for a, b in pairwise(partners)) / len(partners),
    }
    for name, worths in (("mass", text.weights), ("words", np.ones_like(text.weights))):
        chain = common_subsequence(text, source, words, there, worths)
        whole = worths[words].sum() + 0.3
        found[f"chain_{name}"], found[f"chain_{name}_fraction"] = chain, chain / whole
        found[f"chain_{name}_scaled"] = chain / whole**0.5 * found["length_ratio"] ** 0.25
    return found


@seeds
def test_a_box_is_described_as_its_columns_are_called_and_moves_to_the_best_interval(seed):
    texts, _, grid = case(seed)
    sides, boxes = plain(seed), sentence_boxes(seed)
    runs = shared_runs(texts[0].words, texts[1].words)
    for box, moved, description in zip(boxes, *bound.bound(grid, boxes, runs, STUMPS), strict=True):
        window = evidence.windows(*grid, box[None])
        rows = evidence.sentence_evidence(*grid, box[None], window)
        blocks = np.split(rows, [window[0, 1] - window[0, 0]])
        ends, expected = box.reshape(2, 2).tolist(), whole_box(*sides, box.tolist(), runs)
        for side, name in enumerate(("text", "source")):
            this, other, rows = sides[side], sides[1 - side], blocks[side]
            sentences = np.arange(*window.reshape(2, 2)[side])
            belonging = 1 / (1 + np.exp(-STUMPS.predict(rows).astype(float)))
            own = summed_up(rows, belonging, np.isin(sentences, range(*ends[side])))
            own |= shared_words(this, other, this.words(*ends[side]), other.words(*ends[1 - side]))
            expected |= {f"{name}_{column}": value for column, value in own.items()}

            totals = np.cumsum([0, *(belonging - 0.5) * rows[:, evidence.WORDS]])
            first, last = moved.reshape(2, 2)[side] - sentences[0]
            best = max(later - earlier for earlier, later in combinations(totals, 2))
            assert first < last
            assert totals[last] - totals[first] == pytest.approx(best, abs=1e-4)
        assert_named(bound.COLUMNS, description, expected)


@pytest.mark.parametrize("seed", range(3))
def test_order_in_long_and_repetitive_boxes_keeps_to_its_limits(seed):
    random = Random(seed)
    names = ["".join(random.choices("bcdfgklmnprstvz", k=6)) for _ in range(400)]
    source = random.choices([*names, *WORDS, *["the"] * 90], k=900)
    text = reworded(source[130:500], random) + source[:130] + source[800:]
    long = case_of(analyse(" ".join(text)), analyse(" ".join(source)))
    sides, words, there = (Plain(long, 0), Plain(long, 1)), range(7, 590), range(3, 890)
    ends = words.start, words.stop, there.start, there.stop
    chains = [common_subsequence(*sides, words, there, w) for w in (sides[0].weights, [1] * 600)]
    assert common_order(*long.grid, *ends) == pytest.approx(chains, rel=1e-4)
    expected = list(rare_order(*sides, words, there).values())
    assert rare_word_order(*long.grid, *ends) == pytest.approx(expected)
