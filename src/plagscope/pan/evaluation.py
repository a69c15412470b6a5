"""One run's scores, with their uncertainty and a breakdown by kind of case."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from plagscope.pan.annotations import Annotation
from plagscope.pan.measures import (
    TASK_WEIGHTS,
    Scores,
    hits,
    overall_tasks,
    score,
    scores_of,
    tally,
)

RESAMPLES = 1000
UNLABELLED = "unlabelled"


@dataclass(frozen=True)
class KindScores:
    cases: int
    scores: Scores


@dataclass(frozen=True)
class Evaluation:
    run: str
    micro: bool
    cases: int
    detections: int
    scores: Scores
    intervals: dict[str, tuple[float, float]]
    """The central 95% of each measure when suspicious documents are resampled."""
    kinds: dict[str, KindScores]
    warnings: tuple[str, ...] = ()
    tasks: dict[str, KindScores] = field(default_factory=dict)
    """`external` and `intrinsic`, if the truth has cases of both."""
    overall_tasks: Scores | None = None


def evaluate_run(
    run: str,
    cases: Sequence[Annotation],
    detections: Sequence[Annotation],
    micro: bool = False,
    warnings: Sequence[str] = (),
) -> Evaluation:
    tasks = by_task(cases, detections, micro)
    combined = overall_tasks({task: row.scores for task, row in tasks.items()})
    return Evaluation(
        run=run,
        micro=micro,
        cases=len(set(cases)),
        detections=len(set(detections)),
        scores=score(cases, detections, micro),
        intervals=bootstrap(cases, detections, micro),
        kinds=by_kind(cases, detections, micro),
        warnings=tuple(warnings),
        tasks=tasks,
        overall_tasks=combined if tasks else None,
    )


def bootstrap(
    cases: Sequence[Annotation], detections: Sequence[Annotation], micro: bool = False
) -> dict[str, tuple[float, float]]:
    """Whole documents are drawn, because the cases of one document are not independent."""
    terms = tally(cases, detections, micro)
    samples = [astuple(scores_of(sample.sum(axis=0))) for sample in resamples(terms)]
    return central_intervals([each.name for each in fields(Scores)], samples)


def resamples(rows: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
    generator = np.random.default_rng(0)
    return (generator.choice(rows, len(rows)) for _ in range(RESAMPLES))


def central_intervals(
    names: Sequence[str], samples: Sequence[Sequence[float]]
) -> dict[str, tuple[float, float]]:
    bounds = np.percentile(samples, [2.5, 97.5], axis=0).T.tolist()
    return {name: (low, high) for name, (low, high) in zip(names, bounds, strict=True)}


def by_task(
    cases: Sequence[Annotation], detections: Sequence[Annotation], micro: bool = False
) -> dict[str, KindScores]:
    """Each task's cases against its own detections; nothing unless both tasks have cases."""
    rows = {}
    for task in TASK_WEIGHTS:
        own = [case for case in cases if case.task == task]
        if not own:
            return {}
        found = [detection for detection in detections if detection.task == task]
        rows[task] = KindScores(len(set(own)), score(own, found, micro))
    return rows


def by_kind(
    cases: Sequence[Annotation], detections: Sequence[Annotation], micro: bool = False
) -> dict[str, KindScores]:
    """Each kind's cases against the detections that belong to it.

    A detection belongs to the kinds that it hits. One that hits nothing belongs to the kinds
    present in its pair of documents; in a clean pair it counts only in the overall figures.
    """
    cases_of: dict[str, list[Annotation]] = defaultdict(list)
    kinds_in: dict[tuple[str, str | None], set[str]] = defaultdict(set)
    for case in cases:
        cases_of[case.kind].append(case)
        kinds_in[case.document, case.source].add(case.kind)
        kinds_in[case.document, None].add(case.kind)
    detections_of: dict[str, list[Annotation]] = defaultdict(list)
    hitting = set()
    for case, detection, _ in hits(cases, detections):
        detections_of[case.kind].append(detection)
        hitting.add(detection)
    intrinsic_kinds: dict[str, set[str]] = defaultdict(set)
    for case in cases:
        if case.source is None:
            intrinsic_kinds[case.document].add(case.kind)
    for miss in (detection for detection in detections if detection not in hitting):
        for kind in kinds_in[miss.document, miss.source] | intrinsic_kinds[miss.document]:
            detections_of[kind].append(miss)
    return {
        kind or UNLABELLED: KindScores(len(set(own)), score(own, detections_of[kind], micro))
        for kind, own in sorted(cases_of.items())
    }
