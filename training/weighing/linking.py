"""Stretches with a writer's own sentences in and around them, as rows for the linking forest."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from plagscope.align.passages import Passage
from plagscope.model import Span
from plagscope.text.analysis import analyse
from plagscope.weigh.links import Stretch
from plagscope.weigh.units import Reader
from training import planting
from training.alignment.examples import Example
from training.assignments import Assignment, Part
from training.planting import Planted

_LONGEST_CASE = 2500


@dataclass(frozen=True)
class Linking:
    corpus: str
    fold: int
    planted: Planted
    source: str
    seed: int = 0


def essay_linkings(assignment: Assignment) -> Iterator[Linking]:
    random = Random(assignment.name)
    for rewrite in assignment.rewrites:
        original = assignment.essays[rewrite.original]
        for words in (70, 150, 1000):
            host = random.choice([essay for essay in assignment.essays if essay != original])
            parts = planting.passage_of(rewrite, words, random) if words < 1000 else rewrite.parts
            if random.random() < 0.35:
                parts = planting.lightened(parts, original, random)
                parts = planting.spliced(parts, host, random) if random.random() < 0.4 else parts
            planted = planting.within(host, parts, random, strays=random.choice((0, 1, 2, 4)))
            if planted.borrowed:
                yield Linking("classes", assignment.fold, planted, original)


def pair_linkings(examples: list[Example], count: int) -> Iterator[Linking]:
    random = Random(0)
    single = [e for e in examples if len(e.cases) == 1 and e.cases[0].span.length < _LONGEST_CASE]
    for example in random.sample(single, min(count, len(single))):
        (start, end), of = example.cases[0].span, example.cases[0].source_span
        text, source = example.text.text, example.source.text[slice(*of)][: 3 * _LONGEST_CASE]
        parts = [Part(p.text, Span(0, len(source))) for p in planting.sentences(text[start:end])]
        host = f"{text[max(0, start - 800) : start]} {text[end : end + 800]}"
        if len(host.split()) > 30:
            planted = planting.within(host, parts, random, strays=random.choice((0, 1, 2)))
            yield Linking(example.corpus, example.fold, planted, source)


def linking_rows(linking: Linking, reader: Reader) -> tuple[np.ndarray, np.ndarray] | None:
    """Features, and the share of each unit that is borrowed."""
    random = Random(f"{linking.seed} {linking.planted.text}")
    text, source = analyse(linking.planted.text), analyse(linking.source)
    box = []
    for side, span in zip((text, source), linking.planted.stretch, strict=True):
        # A found stretch often takes in a neighbouring sentence or two.
        first, last = side.words_in(span)
        first, last = first - random.choice((0, 1, 10, 35)), last + random.choice((0, 1, 10, 35))
        part = side.part(first, last)
        box += [side.place_of(part), side.place_of(part) + len(part)]
    cuts = [random.randrange(len(text)) for _ in range(random.choice((0, 0, 3)))]
    stretch = Stretch(text, source, Passage(*box, 0), cuts)
    truth = text.mask_of(span for span, _ in linking.planted.borrowed)[: box[1]]
    shares = np.add.reduceat(truth, stretch.bounds[:-1], dtype=float) / np.diff(stretch.bounds)
    tiles = [
        (rows[open_units], shares[first : first + len(rows)][open_units])
        for first, (rows, _) in stretch.pairings(reader, linking.corpus == "cross-language")
        for open_units in [stretch.is_open[first : first + len(rows)]]
    ]
    return tuple(map(np.concatenate, zip(*tiles, strict=True))) if tiles else None
