"""Score runs against the truth: folders of detections, or rankings of sources."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from plagscope.api import StrPath
from plagscope.model import PlagscopeError
from plagscope.pan import trec
from plagscope.pan.annotations import Annotation
from plagscope.pan.evaluation import Evaluation, evaluate_run
from plagscope.pan.files import AnnotationSet, read_folder
from plagscope.pan.retrieval_measures import RetrievalEvaluation, evaluate_ranking


def evaluate(truth: StrPath, *runs: StrPath, micro: bool = False) -> list[Evaluation]:
    """Each run's scores, the best plagdet first."""
    expected = read_folder(Path(truth))
    if not expected.documents:
        raise PlagscopeError(
            f"{truth} holds no XML files. Give the truth folder first, then the detections."
        )
    evaluations = []
    for run in runs:
        found = read_folder(Path(run))
        warnings = _doubts(expected, found)
        cases, detections = expected.cases, found.detections
        if expected.has_two_corpora:
            cases, detections = _named_by_task(cases), _named_by_task(detections)
        evaluations.append(evaluate_run(str(run), cases, detections, micro, warnings))
    return sorted(evaluations, key=lambda evaluation: -evaluation.scores.plagdet)


def evaluate_retrieval(truth: StrPath, *runs: StrPath) -> list[RetrievalEvaluation]:
    """Each TREC run's scores, the best nDCG@10 first. The truth is qrels, or a folder of XML."""
    qrels = trec.read_qrels(Path(truth))
    evaluations = [evaluate_ranking(str(run), qrels, trec.read_run(Path(run))) for run in runs]
    return sorted(evaluations, key=lambda evaluation: -evaluation.scores.ndcg_at_10)


def is_retrieval(truth: StrPath, *runs: StrPath) -> bool:
    """Whether these are arguments for `evaluate_retrieval`."""
    rankings = [run for run in runs if trec.file_in(Path(run), trec.RUN_NAMES)]
    if 0 < len(rankings) < len(runs):
        other = next(run for run in runs if run not in rankings)
        raise PlagscopeError(
            f"{rankings[0]} is taken for a TREC run, and {other} is none. Give only TREC runs, "
            "or only folders of XML."
        )
    return bool(rankings or trec.file_in(Path(truth), trec.QRELS_NAMES))


def _named_by_task(annotations: Iterable[Annotation]) -> list[Annotation]:
    return [replace(each, document=f"{each.task}/{each.document}") for each in annotations]


def _doubts(truth: AnnotationSet, run: AnnotationSet) -> list[str]:
    """Signs that the folders were mixed up, which would give a valid but meaningless score."""
    doubts = []
    if truth.detections:
        doubts.append("the truth holds detections, counted as cases. Are the folders swapped?")
    if run.has_two_corpora and not truth.has_two_corpora:
        doubts.append("the folder holds runs on two corpora, and the truth is of one.")
    if not run.documents:
        doubts.append("the folder holds no XML files, so nothing counts as detected.")
    elif run.cases and not run.detections:
        doubts.append('no feature is named "detected-plagiarism", so nothing counts as detected.')
    if unknown := {detection.document for detection in run.detections} - truth.documents:
        doubts.append(
            f"{len(unknown)} documents, such as {min(unknown)}, are not in the truth; "
            "their detections count as false."
        )
    return doubts
