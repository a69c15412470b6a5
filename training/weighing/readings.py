"""Model-written essays that use set readings, honestly and not, labelled sentence by sentence."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random

from plagscope.model import Span
from plagscope.weigh.candidates import Occasion
from plagscope.weigh.units import Meanings
from training import planting
from training.assignments import Part
from training.folds import FOLDS
from training.weighing.linking import Linking
from training.weighing.trials import Query, Trial

SUBJECTS = Path(__file__).parents[1] / "readings"
CORPUS = "readings"
_LINE = re.compile(r"(?:-|([A-C])(\d+)(?:-(\d+))?)\|\s*(.+)")

Essay = list[tuple[int | None, Part]]
"""Each part with the number of its reading."""


@dataclass(frozen=True)
class Subject:
    name: str
    readings: list[str]
    essays: list[Essay]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.name.encode()) % FOLDS


@cache
def subjects() -> list[Subject]:
    return [_subject(path.stem, path.read_text("utf-8")) for path in sorted(SUBJECTS.glob("*.txt"))]


@cache
def subjects_with_further_essays() -> list[Subject]:
    """The style models are fitted without these."""
    return [
        _subject(path.stem, "\n".join(each.read_text("utf-8") for each in files))
        for path in sorted(SUBJECTS.glob("*.txt"))
        for files in [(path, SUBJECTS / "further" / path.name)]
    ]


def _subject(name: str, text: str) -> Subject:
    readings, sentences, essays = [], [], []
    for section in text.split("## ")[1:]:
        heading, _, body = section.strip().partition("\n")
        if heading.startswith("reading"):
            _, *pieces = re.split(r"\[\d+\] ", body)
            ends = [len("".join(pieces[: count + 1])) for count in range(len(pieces))]
            readings.append("".join(pieces))
            sentences.append(list(map(Span, [0, *ends], ends)))
        else:
            essays.append([_part(line, sentences) for line in body.splitlines() if line])
    return Subject(name, readings, essays)


def _part(line: str, sentences: list[list[Span]]) -> tuple[int | None, Part]:
    letter, first, last, text = _LINE.fullmatch(line).groups()
    if letter is None:
        return None, Part(text, None)
    reading = "ABC".index(letter)
    own = sentences[reading][int(first) - 1 : int(last or first)]
    return reading, Part(text, Span(own[0].start, own[-1].end))


def _drawing_on(essay: Essay, reading: int) -> planting.Planted:
    return planting.assembled(p if of == reading else Part(p.text, None) for of, p in essay)


def _restructured(essay: Essay, random: Random) -> Essay:
    """Each stretch from one reading has its points in another order."""
    return [
        (reading, part)
        for reading, lines in groupby(essay, key=lambda line: line[0])
        for parts in [[part for _, part in lines]]
        for part in (parts if reading is None else planting.reordered(parts, random))
    ]


def subject_trials(subject: Subject, meanings: Meanings) -> Iterator[Trial]:
    """Against all the readings, against each alone, and among other subjects' readings."""
    random = Random(subject.name)
    fold = [each for each in subjects() if each.fold == subject.fold]
    others = [reading for each in fold if each.name != subject.name for reading in each.readings]
    for chosen in ((0, 1, 2), (0,), (1,), (2,), (*random.sample(range(3), 2), None)):
        pool = [subject.readings[reading] for reading in chosen if reading is not None]
        pool += (
            random.sample(others, len(others) // random.choice((2, 5, 15)))
            if None in chosen
            else []
        )
        queries = []
        for essay in [
            *subject.essays,
            *(_restructured(e, random) for e in subject.essays if any(p.of for _, p in e)),
        ]:
            drawn = [_drawing_on(essay, reading) for reading in chosen if reading is not None]
            borrowed = {place: each.borrowed for place, each in enumerate(drawn) if each.borrowed}
            queries.append(Query(drawn[0].text, borrowed))
        yield Trial(CORPUS, subject.fold, Occasion.SOURCE, meanings, pool, queries)


def subject_linkings(subject: Subject, meanings: Meanings) -> Iterator[Linking]:
    for essay in subject.essays:
        for number, reading in enumerate(subject.readings):
            if (planted := _drawing_on(essay, number)).borrowed:
                yield Linking(CORPUS, subject.fold, meanings, planted, reading)
