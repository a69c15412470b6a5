"""Examples from students' essays: two honest answers to one question, and rewrites."""

from collections.abc import Iterator
from random import Random

import numpy as np

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.text.analysis import analyse
from training import planting
from training.alignment.examples import Example
from training.assignments import Assignment, classes, dipper
from training.bags import bags


def essay_examples(random: Random) -> Iterator[Example]:
    for assignment in classes():
        yield from _honest(assignment, random)
        yield from _rewritten(assignment, random)
    for assignment in dipper():
        for rewrite in assignment.rewrites[::2]:
            planted = planting.within(random.choice(assignment.essays)[:600], rewrite.parts, random)
            yield _example(assignment, planted.text, assignment.essays[rewrite.original], planted)


def _honest(assignment: Assignment, random: Random) -> Iterator[Example]:
    essays = assignment.essays
    table = bags([analyse(essay) for essay in essays])
    likeness = (table @ table.T).toarray()
    np.fill_diagonal(likeness, -1)
    for number in range(0, len(essays), 2):
        yield _example(assignment, essays[number], essays[likeness[number].argmax()])
    for _ in range(8):
        decoys = planting.with_the_same_openers(*random.sample(essays, 2), random)
        yield _example(assignment, *decoys)


def _rewritten(assignment: Assignment, random: Random) -> Iterator[Example]:
    elsewhere = [other for other in classes() if other.fold == assignment.fold]
    for rewrite in assignment.rewrites:
        original = assignment.essays[rewrite.original]
        host = random.choice(random.choice(elsewhere).essays)
        if host != original:
            parts = planting.passage_of(rewrite, random.choice((70, 150, 400)), random)
            planted = planting.within(host, parts, random)
            yield _example(assignment, planted.text, original, planted)


def _example(
    assignment: Assignment, text: str, source: str, planted: planting.Planted | None = None
) -> Example:
    stretches: list[tuple[Span, Span]] = [planted.stretch] if planted else []
    cases = tuple(Annotation("essay", ours, "source", theirs) for ours, theirs in stretches)
    sides = analyse(text), analyse(source)
    return Example("classes", "essay", "source", *sides, cases, assignment.fold)
