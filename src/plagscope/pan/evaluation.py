"""One run's scores, with their uncertainty and a breakdown by kind of case."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

import numpy as np

from plagscope.pan.annotations import Annotation
from plagscope.pan.measures import Scores, hits, score, scores_of, tally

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


def evaluate_run(
    run: str,
    cases: Sequence[Annotation],
    detections: Sequence[Annotation],
    micro: bool = False,
    warnings: Sequence[str] = (),
) -> Evaluation:
    return Evaluation(
        run=run,
        micro=micro,
        cases=len(set(cases)),
        detections=len(set(detections)),
        scores=score(cases, detections, micro),
        intervals=bootstrap(cases, detections, micro),
        kinds=by_kind(cases, detections, micro),
        warnings=tuple(warnings),
    )


def bootstrap(
    cases: Sequence[Annotation], detections: Sequence[Annotation], micro: bool = False
) -> dict[str, tuple[float, float]]:
    """Whole documents are drawn, because the cases of one document are not independent."""
    terms = tally(cases, detections, micro)
    generator = np.random.default_rng(0)
    samples = [
        astuple(scores_of(generator.choice(terms, len(terms)).sum(axis=0)))
        for _ in range(RESAMPLES)
    ]
    bounds = np.percentile(samples, [2.5, 97.5], axis=0).T.tolist()
    return {
        field.name: (low, high) for field, (low, high) in zip(fields(Scores), bounds, strict=True)
    }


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
