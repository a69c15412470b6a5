"""Real classes and what their students might borrow, in folds that share no student or question."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from plagscope.model import Document, Unreadable
from plagscope.pan.files import read_text
from plagscope.read import read_paths
from plagscope.runtime.executors import open_executor
from plagscope.text.analysis import analyse
from training import assignments
from training.bags import topic_cosines
from training.corpora import corpus
from training.planting import assembled
from training.weighing.readings import subjects

_SAME_QUESTION = 0.2


@dataclass(frozen=True)
class Group:
    """Texts on one subject. Each essay is by another hand."""

    name: str
    fold: int
    essays: tuple[str, ...]
    rewrites: tuple[tuple[int | None, str], ...] = ()
    """Model-written, each with the number of the essay that it retells, if any."""
    readings: tuple[str, ...] = ()


def fold_of(name: str) -> int:
    """University students wrote all the odd assignments or all the even ones."""
    if name.startswith("university-a"):
        return int(name.removeprefix("university-a")[0]) % 2
    return assignments.class_folds()[name]


@cache
def classes() -> list[Group]:
    """The planted cases are never read here."""
    rewritten = {assignment.name: assignment.rewrites for assignment in assignments.classes()}
    groups = []
    with open_executor(1) as executor:
        for name in assignments.class_folds():
            folder = corpus("classes") / name
            read = read_paths(sorted(folder.glob("readings/*")), executor, [])
            groups.append(
                Group(
                    name,
                    fold_of(name),
                    tuple(map(read_text, sorted((folder / "essays").iterdir()))),
                    tuple((r.original, assembled(r.parts).text) for r in rewritten.get(name, ())),
                    tuple(map(_text_of, read)),
                )
            )
    return _with_dipper(groups)


def _text_of(reading: Document | Unreadable) -> str:
    """Most readings are scans. Passing over one would silently give another model."""
    if isinstance(reading, Unreadable):
        raise SystemExit(f"{reading.name}: {reading.reason} {reading.remedy}")
    return reading.text


def _with_dipper(groups: list[Group]) -> list[Group]:
    """Some of that corpus's essays answer these classes' questions."""
    dipper = assignments.dipper()
    wholes = [analyse(" ".join(each.essays[:30])[:30_000]) for each in (*groups, *dipper)]
    cosines = topic_cosines(wholes)[len(groups) :, : len(groups)]
    for likeness, assignment in zip(cosines, dipper, strict=True):
        at = int(np.argmax(likeness))
        if likeness[at] >= _SAME_QUESTION:
            more = ((None, essay) for essay in assignment.essays)
            groups[at] = replace(groups[at], rewrites=(*groups[at].rewrites, *more))
    return groups


@cache
def invented_classes() -> list[Group]:
    """Model-written readings, with the fluent essays that draw on none of them."""
    return [
        Group(
            subject.name,
            subject.fold,
            tuple(
                assembled(part for _, part in parts).text
                for parts in subject.essays
                if all(reading is None for reading, _ in parts)
            ),
            readings=tuple(subject.readings),
        )
        for subject in subjects()
    ]
