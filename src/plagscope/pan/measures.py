"""PAN's measures (Potthast et al. 2009), by interval arithmetic.

Every measure is a ratio of sums over suspicious documents. `tally` gives the terms of those
sums, so that a bootstrap can resample documents without comparing annotations again.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from plagscope.model.document import Span, union
from plagscope.pan.annotations import Annotation

TASK_WEIGHTS = {"external": 0.7, "intrinsic": 0.3}
"""The two tasks' shares of PAN-PC-09."""


@dataclass(frozen=True)
class Scores:
    plagdet: float
    precision: float
    recall: float
    granularity: float
    f: float

    @classmethod
    def combining(cls, precision: float, recall: float, granularity: float) -> "Scores":
        f = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return cls(f / math.log2(1 + granularity), precision, recall, granularity, f)


class Term(IntEnum):
    """The columns of a tally."""

    TO_FIND = 0
    FOUND = 1
    REPORTED = 2
    CORRECT = 3
    DETECTED_CASES = 4
    HITS = 5


def score(
    cases: Iterable[Annotation], detections: Iterable[Annotation], micro: bool = False
) -> Scores:
    return scores_of(tally(cases, detections, micro).sum(axis=0))


def overall_tasks(tasks: Mapping[str, Scores]) -> Scores:
    """The overview's "Overall Tasks" score. A task that is left out scores 0.

    Granularity is a mean over the tasks in which a case was detected, as only they have one.
    """
    weighted = [(TASK_WEIGHTS[task], scores) for task, scores in tasks.items() if scores.recall]
    if not weighted:
        return Scores.combining(0.0, 0.0, 1.0)
    return Scores.combining(
        precision=sum(weight * scores.precision for weight, scores in weighted),
        recall=sum(weight * scores.recall for weight, scores in weighted),
        granularity=sum(weight * scores.granularity for weight, scores in weighted)
        / sum(weight for weight, _ in weighted),
    )


def scores_of(totals: NDArray[np.float64]) -> Scores:
    to_find, found, reported, correct, detected_cases, hits = totals.tolist()
    if not to_find and not reported:
        return Scores.combining(1.0, 1.0, 1.0)
    return Scores.combining(
        precision=correct / reported if reported else 0.0,
        recall=found / to_find if to_find else 0.0,
        granularity=hits / detected_cases if detected_cases else 1.0,
    )


def tally(
    cases: Iterable[Annotation], detections: Iterable[Annotation], micro: bool = False
) -> NDArray[np.float64]:
    """One row of `Term`s for each suspicious document that has an annotation, by name."""
    cases, detections = list(dict.fromkeys(cases)), list(dict.fromkeys(detections))
    names = sorted({annotation.document for annotation in cases + detections})
    rows = {name: row for row, name in enumerate(names)}
    terms = np.zeros((len(rows), len(Term)))

    found: dict[Annotation, list[Annotation]] = defaultdict(list)
    correct: dict[Annotation, list[Annotation]] = defaultdict(list)
    for case, detection, common in hits(cases, detections):
        found[case].append(common)
        correct[detection].append(common)
    for case, parts in found.items():
        terms[rows[case.document], Term.DETECTED_CASES] += 1
        terms[rows[case.document], Term.HITS] += len(parts)

    for annotations, covered, whole, part in (
        (cases, found, Term.TO_FIND, Term.FOUND),
        (detections, correct, Term.REPORTED, Term.CORRECT),
    ):
        if micro:
            every_part = [common for parts in covered.values() for common in parts]
            for term, counted in ((whole, annotations), (part, every_part)):
                for document, characters in _distinct_characters(counted):
                    terms[rows[document], term] += characters
        else:
            for annotation in annotations:
                terms[rows[annotation.document], whole] += 1
            for annotation, parts in covered.items():
                terms[rows[annotation.document], part] += _covered(parts) / annotation.size
    return terms


def hits(
    cases: Sequence[Annotation], detections: Sequence[Annotation]
) -> Iterator[tuple[Annotation, Annotation, Annotation]]:
    """Each case with each detection that detects it, and their intersection.

    A sweep along each document compares only annotations that meet on the suspicious side.
    """
    sweep = [(0, case) for case in cases] + [(1, detection) for detection in detections]
    sweep.sort(key=lambda item: (item[1].document, item[1].span.start))
    still_open: list[list[Annotation]] = [[], []]
    for side, current in sweep:
        still_open[1 - side] = [
            other
            for other in still_open[1 - side]
            if other.document == current.document and other.span.end > current.span.start
        ]
        for other in still_open[1 - side]:
            if common := current.intersection(other):
                yield (other, current, common) if side else (current, other, common)
        still_open[side].append(current)


def _covered(parts: Sequence[Annotation]) -> int:
    """Characters in the parts of one annotation, on both sides."""
    suspicious = union(part.span for part in parts)
    source = union(part.source_span for part in parts if part.source_span)
    return sum(span.length for span in suspicious + source)


def _distinct_characters(annotations: Iterable[Annotation]) -> Iterator[tuple[str, int]]:
    """Counts of characters, each character once, by the suspicious document that marks it.

    Source text that several documents mark is credited to the one whose mark starts first.
    """
    marks: dict[tuple[str, str | None], list[tuple[Span, str]]] = defaultdict(list)
    for annotation in annotations:
        marks["suspicious", annotation.document].append((annotation.span, annotation.document))
        if annotation.source_span:
            marks["source", annotation.source].append((annotation.source_span, annotation.document))
    for spans in marks.values():
        reached = 0
        for span, document in sorted(spans):
            yield document, max(0, span.end - max(span.start, reached))
            reached = max(reached, span.end)
