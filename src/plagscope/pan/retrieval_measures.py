"""The scores of a ranking of sources, by scikit-learn, with the conventions of trec_eval."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields

import numpy as np

from plagscope.pan.evaluation import central_intervals, resamples
from plagscope.pan.trec import Qrels, RunScores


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
    rows = np.array([astuple(_scores(qrels[query], run.get(query, {}))) for query in sorted(qrels)])
    means = [sample.mean(axis=0).tolist() for sample in resamples(rows)]
    return RetrievalEvaluation(
        run=name,
        queries=len(qrels),
        scores=RetrievalScores(*rows.mean(axis=0).tolist()),
        intervals=central_intervals([each.name for each in fields(RetrievalScores)], means),
        warnings=_doubts(qrels, run),
    )


def _scores(relevance: Mapping[str, int], scored: Mapping[str, float]) -> RetrievalScores:
    from sklearn.metrics import ndcg_score, recall_score  # It takes a second to load.

    # trec_eval compares in single precision, and puts the later id first in a tie.
    with np.errstate(over="ignore"):
        ranked = sorted(scored, key=lambda id: (np.float32(scored[id]), id), reverse=True)
    found = [max(relevance.get(source, 0), 0) for source in ranked]
    missed = [max(gain, 0) for source, gain in relevance.items() if source not in scored]
    # True sources that were not ranked stand beyond every cut.
    gains = np.array([*found, *[0] * 100, *missed])
    ranks = np.arange(len(gains)) + 1
    return RetrievalScores(
        ndcg_at_10=ndcg_score([gains], [-ranks], k=10, ignore_ties=True),
        recall_at_10=recall_score(gains > 0, ranks <= 10, zero_division=0),
        recall_at_100=recall_score(gains > 0, ranks <= 100, zero_division=0),
        reciprocal_rank=next((1 / rank for rank, gain in enumerate(found, 1) if gain), 0.0),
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
