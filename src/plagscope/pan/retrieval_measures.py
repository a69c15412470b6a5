"""The scores of a ranking of sources. trec_eval computes them, as it does at PAN 2026."""

from dataclasses import dataclass, fields

import numpy as np

from plagscope.model import PlagscopeError
from plagscope.pan.evaluation import central_intervals, resamples
from plagscope.pan.trec import Qrels, RunScores

_MEASURES = ("ndcg_cut_10", "recall_10", "recall_100", "recip_rank")


@dataclass(frozen=True)
class RetrievalScores:
    ndcg_at_10: float
    recall_at_10: float
    recall_at_100: float
    reciprocal_rank: float


@dataclass(frozen=True)
class RetrievalEvaluation:
    run: str
    queries: int
    """Those of the truth. The scores are their means."""
    scores: RetrievalScores
    intervals: dict[str, tuple[float, float]]
    """The central 95% of each measure when queries are resampled."""
    warnings: tuple[str, ...] = ()


def evaluate_ranking(name: str, qrels: Qrels, run: RunScores) -> RetrievalEvaluation:
    """A query that the run lacks scores 0, as with `trec_eval -c`."""
    try:
        import pytrec_eval
    except ImportError as error:
        raise PlagscopeError(
            "Scoring a ranking needs the `trec` extra. In Plagscope's folder, run: "
            'pip install ".[trec]"'
        ) from error

    scored = pytrec_eval.RelevanceEvaluator(qrels, _MEASURES).evaluate(run)
    rows = np.array(
        [[scored.get(query, {}).get(each, 0.0) for each in _MEASURES] for query in sorted(qrels)]
    )
    means = [sample.mean(axis=0).tolist() for sample in resamples(rows)]
    return RetrievalEvaluation(
        run=name,
        queries=len(qrels),
        scores=RetrievalScores(*rows.mean(axis=0).tolist()),
        intervals=central_intervals([each.name for each in fields(RetrievalScores)], means),
        warnings=_doubts(qrels, run),
    )


def _doubts(qrels: Qrels, run: RunScores) -> tuple[str, ...]:
    """Signs that the two files spell their ids differently."""
    doubts = []
    if missing := qrels.keys() - run.keys():
        doubts.append(
            f"{len(missing)} of the truth's {len(qrels)} queries, such as {min(missing)}, have no "
            "results, and score 0."
        )
    true, ranked = ({source for row in table.values() for source in row} for table in (qrels, run))
    if ranked and true.isdisjoint(ranked):
        doubts.append(
            f"none of its sources, such as {min(ranked)}, is among the truth's, such as "
            f"{min(true)}. Are the ids spelt alike?"
        )
    return tuple(doubts)
