"""Turns examples into rows for each of the aligner's forests, and fits them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from plagscope.align import bound, edges, evidence
from plagscope.align.edges import cut_evidence
from plagscope.align.evidence import sentence_evidence, windows
from plagscope.align.forests import Forests
from plagscope.align.grid import Boxes, Grid, build_grid, to_sentences, to_words
from plagscope.align.propose import propose
from plagscope.align.runs import shared_runs
from plagscope.align.select import settled_boxes
from plagscope.align.side import prepare_side
from plagscope.learned.forest import Forest
from plagscope.learned.vectors import WordVectors
from plagscope.text.tokens import COMMA
from training.alignment.examples import Example
from training.forests import Rows, fitted_forest

_PROPOSALS_A_CASE = 3
# The corpora leave real copying unmarked here and there. It must not be learned as innocent.
_SURELY_COPIED_WORDS = 14


@dataclass(frozen=True, eq=False)
class Prepared:
    example: Example
    grid: Grid
    runs: Boxes
    truth: Boxes
    weight: float
    belongs: list[Rows]
    cuts: list[Rows]


def prepare(example: Example, vectors: WordVectors, weight: float, seed: int) -> Prepared:
    """Everything that does not depend on a fitted model, and so serves every fold."""
    random = np.random.default_rng(seed)
    grid = build_grid(prepare_side(example.text, vectors), prepare_side(example.source, vectors))
    runs, truth = shared_runs(example.text.words, example.source.words), example.boxes()
    belongs = list(_belonging_rows(grid, runs, truth, weight, random))
    return Prepared(
        example, grid, runs, truth, weight, belongs, list(_cut_rows(grid, truth, random))
    )


def overlaps(boxes: Boxes, truth: Boxes) -> tuple[np.ndarray, np.ndarray]:
    """Precision and recall of each box against each case, in words on both sides."""
    common = np.minimum(boxes[:, None, 1::2], truth[:, 1::2])
    common = np.maximum(common - np.maximum(boxes[:, None, ::2], truth[:, ::2]), 0)
    shared = common.sum(axis=2) * (common.min(axis=2) > 0)
    sizes, true_sizes = ((each[:, 1::2] - each[:, ::2]).sum(axis=1) for each in (boxes, truth))
    return shared / sizes[:, None], shared / true_sizes


def _harmonic(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    return 2 * precision * recall / (precision + recall + 1e-9)


def _jittered(grid: Grid, box: np.ndarray, random: np.random.Generator) -> np.ndarray:
    moved = box.copy()
    for side, view in enumerate(grid):
        first, last = box[2 * side : 2 * side + 2]
        steps = random.choice((0, 0, 0, 0, 1, -1, 1, -1, 2, -2), 2) * (1 + (last - first) // 14)
        first = np.clip(first + steps[0], 0, last - 1)
        moved[2 * side : 2 * side + 2] = (
            first,
            np.clip(last + steps[1], first + 1, len(view.vectors)),
        )
    return moved


def _belonging_rows(
    grid: Grid, runs: Boxes, truth: Boxes, weight: float, random: np.random.Generator
) -> Iterator[Rows]:
    if not len(truth):
        return
    proposals = np.unique(propose(grid, runs), axis=0)
    fits = _harmonic(*overlaps(to_words(grid, proposals), truth))
    for number, (case, snapped) in enumerate(zip(truth, to_sentences(grid, truth), strict=True)):
        near = proposals[(fits.argmax(axis=1) == number) & (fits[:, number] > 0.1)]
        guesses = [*random.permutation(near)[:_PROPOSALS_A_CASE], _jittered(grid, snapped, random)]
        boxes = np.array([*guesses, _jittered(grid, snapped, random)])
        grown = windows(*grid, boxes)
        labels, worth = [], []
        for box, window in zip(boxes, grown, strict=True):
            for side, view in enumerate(grid):
                sentences = np.arange(*window[2 * side : 2 * side + 2])
                first, last = case[2 * side : 2 * side + 2]
                heads, tails = view.bounds[sentences], view.bounds[sentences + 1]
                inside = np.maximum(np.minimum(tails, last) - np.maximum(heads, first), 0)
                labels.append(np.minimum(inside / np.minimum(tails - heads, last - first), 1))
                boxed = (box[2 * side] <= sentences) & (sentences < box[2 * side + 1])
                edge = abs(sentences[:, None] + 0.5 - snapped[2 * side : 2 * side + 2]).min(axis=1)
                telling = (edge < 1) | (boxed != (labels[-1] > 0.5))
                share = np.clip(5 * (tails - heads) / (last - first), 0.15, 1.5)
                worth.append(np.stack([share * weight, np.where(telling, 0.7, 0.2)]))
        importance, rate = np.hstack(worth)
        # Rows that decide little are sampled, and weighted to make up for it.
        rate = np.minimum(1, importance * rate)
        kept = random.random(len(rate)) < rate
        features = sentence_evidence(*grid, boxes, grown)[kept]
        yield Rows(features, np.concatenate(labels)[kept], (importance / rate)[kept])


def _cut_rows(grid: Grid, truth: Boxes, random: np.random.Generator) -> Iterator[Rows]:
    for case, snapped in zip(truth, to_sentences(grid, truth), strict=True):
        if random.random() < 0.15:
            snapped = _jittered(grid, snapped, random)
        rough = to_words(grid, snapped[None])[0]
        for side in (0, 1):
            box = np.where(random.random(4) < 0.5, case, rough)
            if random.random() < 0.8 or (box[1::2] <= box[::2]).any():
                box[2 * side : 2 * side + 2] = rough[2 * side : 2 * side + 2]
            if (box[1::2] <= box[::2]).any():
                continue
            for end in (0, 1):
                cuts, features = cut_evidence(grid[side], grid[1 - side], box, side, end)
                labels = np.arange(len(cuts)) == abs(cuts - case[2 * side + end]).argmin()
                rate = np.where(labels | (features[:, edges.BREAK] > COMMA), 1, 0.25)
                kept = random.random(len(cuts)) < rate
                yield Rows(features[kept], labels[kept], 1 / rate[kept])


def verdicts(item: Prepared, words: Boxes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For boxes of words: how well each fits a case, whether it is real, whether that is clear."""
    precision, recall = overlaps(words, item.truth)
    fit = _harmonic(precision, recall).max(axis=1, initial=0)
    real = precision.sum(axis=1) > 0.3
    lengths = item.runs[:, 1] - item.runs[:, 0]
    copied = overlaps(words, item.runs)[0]
    much_copied = copied.sum(axis=1) * (words[:, 1] - words[:, 0]) >= _SURELY_COPIED_WORDS
    unmarked = copied[:, lengths >= _SURELY_COPIED_WORDS].sum(axis=1) > 0.25
    unmarked |= much_copied & (copied.sum(axis=1) > 0.4)
    return fit, real, real | ((fit == 0) & ~unmarked)


def _box_rows(item: Prepared, belongs: Forest) -> tuple[Rows, Rows]:
    boxes, descriptions = settled_boxes(item.grid, item.runs, belongs, None)
    fit, real, clear = verdicts(item, to_words(item.grid, boxes))
    # A box that is mostly honest text around a case would teach that honest text is reuse.
    clear &= (fit > 0.5) | (fit == 0)
    weights = np.full(len(boxes), item.weight)
    return (
        Rows(descriptions[clear], real[clear], weights[clear]),
        Rows(descriptions[fit > 0], fit[fit > 0], weights[fit > 0]),
    )


def fit(items: Sequence[Prepared]) -> Forests:
    sentences = [rows for item in items for rows in item.belongs]
    belongs = fitted_forest(sentences, evidence.COLUMNS, 170, 6, 0.12)
    real, fits = zip(*(_box_rows(item, belongs) for item in items), strict=True)
    return Forests(
        belongs,
        fitted_forest(real, bound.COLUMNS, 400, 5, 0.06, column_share=0.2, leaf_rows=100),
        fitted_forest(fits, bound.COLUMNS, 200, 6, 0.09, column_share=0.25),
        fitted_forest([rows for item in items for rows in item.cuts], edges.COLUMNS, 130, 6, 0.14),
    )
