"""Score folders of detections against a folder of truth."""

from pathlib import Path

from plagscope.api import StrPath
from plagscope.model import PlagscopeError
from plagscope.pan.evaluation import Evaluation, evaluate_run
from plagscope.pan.files import AnnotationSet, read_folder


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
        evaluations.append(
            evaluate_run(str(run), expected.cases, found.detections, micro, warnings)
        )
    return sorted(evaluations, key=lambda evaluation: -evaluation.scores.plagdet)


def _doubts(truth: AnnotationSet, run: AnnotationSet) -> list[str]:
    """Signs that the folders were mixed up, which would give a valid but meaningless score."""
    doubts = []
    if truth.detections:
        doubts.append("the truth holds detections, counted as cases. Are the folders swapped?")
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
