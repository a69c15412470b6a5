"""Classes of students with earlier work, and the numbers that Voice takes from them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from plagscope.style.own_words import FEWEST_WORDS
from plagscope.style.voice.bar import Calibration, expected_likeness, shortfall
from plagscope.style.voice.judging import FEWEST_OTHER_AUTHORS, groups_of, likenesses
from plagscope.style.voice.likeness import Author, in_deviations
from plagscope.style.voice.portrait import MEASURES, Portrait, portrait_of
from plagscope.text.analysis import analyse
from training.corpora import corpus
from training.style.texts import unquoted

OWN_MARKED = 0.018
"""The share of students' own essays that the margin lets through."""


@dataclass(frozen=True, eq=False)
class Essay:
    author: str
    assignment: str
    text: str
    portrait: Portrait


@dataclass(frozen=True)
class Student:
    essay: Essay | None
    earlier: tuple[Essay, ...]

    def as_author(self) -> Author:
        return Author(
            self.essay and self.essay.portrait, [essay.portrait for essay in self.earlier]
        )


@cache
def cohorts() -> tuple[list[Essay], list[Essay]]:
    """The corpus has the odd assignments of some students, and the even ones of the others."""
    found: tuple[list[Essay], list[Essay]] = ([], [])
    for path in sorted(corpus("voices").glob("*.jsonl")):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            text = unquoted(record["text"])
            if len(words := analyse(text)) >= FEWEST_WORDS:
                essay = Essay(record["author"], path.stem, text, portrait_of(words))
                found[int(path.stem[1]) % 2].append(essay)
    shared = {essay.author for essay in found[0]} & {essay.author for essay in found[1]}
    return found[0], [essay for essay in found[1] if essay.author not in shared]


def classes(essays: Sequence[Essay], earlier: int, in_order: bool) -> Iterator[list[Student]]:
    """Each assignment's students, with so many earlier essays each or with none.

    Unless `in_order`, later essays stand in where a student has too few earlier ones. Last come
    those who wrote the same earlier assignments and are not in the class, as an index holds them.
    """
    by_author = defaultdict(list)
    for essay in essays:
        by_author[essay.author].append(essay)
    for assignment in sorted({essay.assignment for essay in essays}):
        students = []
        for essay in (essay for essay in essays if essay.assignment == assignment):
            own = by_author[essay.author]
            place = own.index(essay)
            nearest = own[:place][::-1] + ([] if in_order else own[place + 1 :])
            students.append(Student(essay, (*nearest[:earlier],) * (len(nearest) >= earlier)))
        if sum(bool(student.earlier) for student in students) > FEWEST_OTHER_AUTHORS:
            before = {essay.assignment for student in students for essay in student.earlier}
            absent = (
                [essay for essay in own if essay.assignment in before][-earlier:]
                for own in by_author.values()
                if all(essay.assignment != assignment for essay in own)
            )
            yield students + [Student(None, (*own,)) for own in absent if own]


def fit(groups: Sequence[Sequence[Essay]]) -> Calibration:
    steadiness = np.mean([row for essays in groups for row in _products(essays)], axis=0)
    steadiness = (0.8 * steadiness + 0.2 * steadiness.mean()).clip(0.01, 0.7).round(3)
    scored = [
        likenesses(group, steadiness)
        for essays in groups
        for earlier in (1, 2)
        for students in classes(essays, earlier, in_order=False)
        for _, group in groups_of([student.as_author() for student in students])
    ]
    likeness, amounts = map(np.concatenate, zip(*scored, strict=True))
    clarity = float(likeness @ amounts / (amounts @ amounts))
    expected = np.concatenate([expected_likeness(*each, clarity) for each in scored])
    margin = float(np.quantile(shortfall(likeness, expected), 1 - OWN_MARKED))
    named = dict(zip(MEASURES, steadiness.tolist(), strict=True))
    return Calibration(named, round(clarity, 3), round(margin, 3))


def _products(essays: Sequence[Essay]) -> Iterator[np.ndarray]:
    """The measures of each two essays by one student, standardised by assignment and multiplied."""
    measures = np.array([essay.portrait.measures for essay in essays])
    assignments, authors = np.array([(essay.assignment, essay.author) for essay in essays]).T
    for assignment in set(assignments):
        measures[assignments == assignment] -= measures[assignments == assignment].mean(axis=0)
    measures = in_deviations(measures)
    for one, other in np.argwhere(np.triu(authors == authors[:, None], 1)):
        yield measures[one] * measures[other]
