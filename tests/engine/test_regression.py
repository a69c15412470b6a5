"""A fixed sample, to catch regressions. The model has seen it, so it shows nothing of quality."""

import random

import pytest

from plagscope.engine import compare
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_annotations, read_pairs, read_text
from plagscope.pan.measures import score


@pytest.mark.parametrize(
    ("name", "step", "floor"),
    [
        ("pan13", 15, 0.95),
        ("human-paraphrase", 8, 0.95),
        ("llm-paraphrase", 6, 0.96),
        ("heavy-paraphrase", 4, 0.95),
        ("cross-language", 5, 0.92),
    ],
)
def test_plagdet_holds_on_a_fixed_sample(engine, corpus, name, step, floor):
    folder = corpus(name)
    listed = read_pairs(folder / "pairs")
    pairs = {tuple(pair) for pair in random.Random(0).sample(listed, len(listed) // step)}
    detections = [
        Annotation(suspicious, found.span, source, found.source_span)
        for suspicious, source in pairs
        for found in compare(
            engine,
            read_text(folder / "susp" / suspicious),
            read_text(folder / "src" / source),
            links=False,
        ).alignments
    ]
    cases = [case for case in read_annotations(folder) if (case.document, case.source) in pairs]
    assert len(cases) > 30
    assert score(cases, detections).plagdet >= floor
