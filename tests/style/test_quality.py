"""Floors on data that the shipped model was not fitted on."""

import csv

from plagscope import style
from plagscope.api.style import style_of
from plagscope.model import Document
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_annotations, read_text
from plagscope.pan.measures import score
from plagscope.read.plain import decode


def test_pan09_intrinsic(corpus):
    folder = corpus("pan09-intrinsic")
    cases = read_annotations(folder / "truth")
    paths = sorted((folder / "susp").glob("*.txt"))
    found = [
        Annotation(path.name, passage.span)
        for path in paths
        for passage in style.profile(Document(path.name, read_text(path))).passages
    ]
    clean = {path.name for path in paths} - {case.document for case in cases}
    assert score(cases, found).plagdet >= 0.5
    assert len(clean & {flag.document for flag in found}) <= 0.1 * len(clean)


def test_honest_short_answers(corpus):
    folder = corpus("short-answers")
    with (folder / "labels.csv").open(newline="") as labels:
        honest = {name for name, label in csv.reader(labels) if label == "non"}
    answers = [path for path in folder.rglob("*.txt") if path.name in honest]
    profiles = [style_of(decode(path.read_bytes())) for path in answers]
    judged = [profile for profile in profiles if profile.not_judged is None]
    assert len(judged) >= 10
    assert sum(bool(profile.passages) for profile in judged) <= 0.1 * len(answers)
