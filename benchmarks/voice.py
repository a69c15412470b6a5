"""Essays against their authors' earlier work: python -m benchmarks.voice

The corpus has two cohorts that share no student and no assignment. Each is judged with the numbers
fitted on the other. A stranger's essay is a classmate's, who then leaves the class.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from plagscope import style
from plagscope.model.style import Voice
from plagscope.style.voice.bar import Calibration
from plagscope.style.voice.judging import FEWEST_OTHER_AUTHORS, judge
from plagscope.style.voice.likeness import Author
from plagscope.style.voice.portrait import portrait_of
from plagscope.text.analysis import analyse
from training.style import voice
from training.style.voice import Essay, Student

_ROUNDS = 1
Judge = Callable[[Sequence[Student], Calibration], list[Voice]]


def whole_class(students: Sequence[Student], calibration: Calibration) -> list[Voice]:
    return judge([student.as_author() for student in students], calibration)


def short_texts(students: Sequence[Student], calibration: Calibration) -> list[Voice]:
    short = [
        Student(s.essay and _opening(s.essay), tuple(map(_opening, s.earlier))) for s in students
    ]
    return whole_class(short, calibration)


def class_alone(students: Sequence[Student], calibration: Calibration) -> list[Voice]:
    return whole_class([student for student in students if student.essay], calibration)


def in_groups(size: int) -> Judge:
    """Classes of about this size, with only the earlier work of the rest."""

    def judged(students: Sequence[Student], calibration: Calibration) -> list[Voice]:
        known = [student.as_author() for student in students if student.earlier]
        total = sum(bool(author.essay) for author in known)
        count = max(total // size, 1)
        found = [Voice(0, False)] * total
        for first in range(count):
            own = known[first:total:count]
            rest = [Author(None, author.earlier) for author in known if author not in own]
            found[first::count] = judge(own + rest[:30], calibration)[: len(own)]
        return found

    return judged


@cache
def _opening(essay: Essay, words: int = 300) -> Essay:
    return replace(essay, portrait=portrait_of(analyse(essay.text).part(0, words)))


def with_strangers(
    students: Sequence[Student], share: float, random: Random
) -> Iterator[tuple[list[Student], int]]:
    """The class with the first few essays replaced, until each student's has been once."""
    known = [student for student in students if student.earlier and student.essay]
    absent = [student for student in students if not student.essay]
    unknown = [student for student in students if not student.earlier]
    random.shuffle(known)
    count = max(round(share * len(known)), 1)
    for first in range(0, len(known), count):
        chosen, rest = known[first : first + count], known[:first] + known[first + count :]
        # A class must not become too small to judge by giving away its essays.
        spare = rest[: max(len(known) - FEWEST_OTHER_AUTHORS - 1, 0)]
        pool = unknown if len(unknown) >= len(chosen) else unknown + spare
        donors = random.sample(pool, min(len(chosen), len(pool)))
        swapped = [Student(d.essay, s.earlier) for s, d in zip(chosen, donors, strict=False)]
        yield swapped + [s for s in rest + unknown + absent if s not in donors], len(swapped)


def measure(
    title: str, earlier: int, in_order: bool = True, share: float = 0.1, by: Judge = whole_class
) -> None:
    own: Counter[str] = Counter()
    strangers: Counter[str] = Counter()
    random = Random(0)
    for essays, calibration in zip(voice.cohorts(), _held_out(), strict=True):
        for students in voice.classes(essays, earlier, in_order):
            own.update(
                _outcome(each) for each in by(students, calibration) if each.earlier and each.words
            )
            for _ in range(_ROUNDS):
                for changed, count in with_strangers(students, share, random):
                    strangers.update(map(_outcome, by(changed, calibration)[:count]))
    print(
        f"| {title} | {strangers['marked'] / strangers.total():.0%} of {strangers.total()} "
        f"| {own['marked']} of {own.total()} ({own['marked'] / own.total():.1%}) "
        f"| {own['not judged']} |",
        flush=True,
    )


@cache
def _held_out() -> list[Calibration]:
    return [voice.fit([essays]) for essays in reversed(voice.cohorts())]


def _outcome(found: Voice) -> str:
    return "not judged" if found.not_judged else "marked" if found.differs else "alike"


def speed() -> None:
    texts = [essay.text for essays in voice.cohorts() for essay in essays]
    earlier = [[texts[300 + at], texts[(600 + at) % len(texts)]] for at in range(300)]
    began = time.process_time()
    style.voices(texts[:300], earlier)
    print(f"300 essays with two earlier ones each: {time.process_time() - began:.1f} CPU s")


def main() -> None:
    print("| Earlier essays | Strangers' marked | Own marked | Own not judged |\n|---|---|---|---|")
    measure("Two", 2)
    measure("One", 1)
    measure("Two, earlier or later", 2, in_order=False)
    measure("One, earlier or later", 1, in_order=False)
    measure("Two, with a third of the class replaced", 2, share=1 / 3)
    measure("Two, every text cut to 300 words", 2, by=short_texts)
    measure("One, every text cut to 300 words", 1, by=short_texts)
    measure("Two, with no work by authors outside the class", 2, by=class_alone)
    measure("Two, in classes of three", 2, share=0.2, by=in_groups(3))
    measure("Two, each essay checked alone", 2, share=0.5, by=in_groups(1))
    speed()


if __name__ == "__main__":
    main()
