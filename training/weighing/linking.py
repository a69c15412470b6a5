"""Stretches with a writer's own sentences in and around them, as rows for the linking forest."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from plagscope.align.passages import Passage
from plagscope.model import Span
from plagscope.text.analysis import analyse
from plagscope.weigh.counterparts import COLUMNS
from plagscope.weigh.links import Stretch, StretchSide
from plagscope.weigh.units import Embedder, Meanings
from training import planting
from training.alignment.examples import Example
from training.assignments import Assignment, Part
from training.planting import Planted
from training.weighing.encoding import embedder, translation_embedder
from training.weighing.trials import Borrowed

TRANSLATED = "cross-language"
_LONGEST_CASE = 2500
_TRUE, _FALSE = 0.5, 0.2


@dataclass(frozen=True)
class Linking:
    corpus: str
    fold: int
    meanings: Meanings
    planted: Planted
    source: str
    by_sentence: bool = True
    """Whether the truth says where in the source each sentence comes from."""


class Links(NamedTuple):
    features: np.ndarray
    true: np.ndarray


def essay_linkings(corpus: str, assignment: Assignment, meanings: Meanings) -> Iterator[Linking]:
    random = Random(f"{assignment.name} {meanings.name}")
    for rewrite in assignment.rewrites:
        original = assignment.essays[rewrite.original]
        for words in (0, 70, 150, 1000):
            host = random.choice([essay for essay in assignment.essays if essay != original])
            parts = planting.passage_of(rewrite, words, random) if words < 1000 else rewrite.parts
            if not words:
                parts = planting.copy_of(original, random)
            elif random.random() < 0.45:
                parts = planting.lightened(parts, original, random)
                parts = planting.spliced(parts, host, random) if random.random() < 0.4 else parts
            strays = random.choice((0, 0, 0, 1, 2, 4))
            if (planted := planting.within(host, parts, random, strays)).borrowed:
                yield Linking(corpus, assignment.fold, meanings, planted, original)


def pair_linkings(examples: list[Example], count: int, meanings: Meanings) -> Iterator[Linking]:
    random = Random(0)
    single = [e for e in examples if len(e.cases) == 1 and e.cases[0].span.length < _LONGEST_CASE]
    for example in random.sample(single, min(count, len(single))):
        (start, end), of = example.cases[0].span, example.cases[0].source_span
        text, source = example.text.text, example.source.text[slice(*of)][: 3 * _LONGEST_CASE]
        parts = [Part(p.text, Span(0, len(source))) for p in planting.sentences(text[start:end])]
        host = f"{text[max(0, start - 800) : start]} {text[end : end + 800]}"
        if len(host.split()) > 30:
            planted = planting.within(host, parts, random, strays=random.choice((0, 1, 2)))
            yield Linking(
                example.corpus, example.fold, meanings, planted, source, by_sentence=False
            )


def linking_rows(linking: Linking) -> Iterator[Links]:
    random = Random(linking.planted.text)
    text, source = analyse(linking.planted.text), analyse(linking.source)
    box = []
    for side, span in zip((text, source), linking.planted.stretch, strict=True):
        # A found stretch often takes in a neighbouring sentence or two, and now and then more.
        first, last = side.words_in(span)
        before, after = random.choices((0, 1, 10, 35, 120), (4, 3, 2, 2, 1), k=2)
        part = side.part(first - before, last + after)
        box += [side.place_of(part), side.place_of(part) + len(part)]
    cuts = [random.randrange(len(text)) for _ in range(random.choice((0, 0, 0, 3)))]
    stretch = Stretch(text, source, Passage(*box, 0), (cuts, ()))
    translated = linking.corpus == TRANSLATED
    own = translation_embedder() if translated else embedder(linking.meanings)
    return links_in(stretch, linking.planted.borrowed, own, translated, linking.by_sentence)


def links_in(
    stretch: Stretch,
    parts: Borrowed,
    embedder: Embedder,
    translated: bool = False,
    by_sentence: bool = True,
) -> Iterator[Links]:
    truth = np.zeros((len(stretch.ours.is_open), len(stretch.theirs.is_open)))
    borrowed = np.zeros(len(truth))
    for span, of in parts:
        (ours, share), (theirs, _) = _held(stretch.ours, span), _held(stretch.theirs, of)
        truth, borrowed = truth + np.outer(ours, theirs), borrowed + share
    # A unit that is mostly the writer's own is no link, whatever else it holds.
    truth = np.minimum(truth, borrowed[:, None])
    for cells, rows in stretch.proposed(embedder, translated):
        shares = truth[*cells.T]
        if not by_sentence:
            shares[(shares > 0) & ~_is_best_for_its_unit(cells, rows)] = np.nan
        clear = (shares >= _TRUE) | (shares < _FALSE)
        yield Links(rows[clear], shares[clear] >= _TRUE)


def _held(side: StretchSide, span: Span) -> tuple[np.ndarray, np.ndarray]:
    """For each unit, how far it and the span coincide, and the share of it that the span holds."""
    first, last = side.text.words_in(span)
    inside = np.diff(side.bounds.clip(first, last))
    shares = inside / np.diff(side.bounds)
    return np.maximum(shares, inside / max(1, last - first)), shares


def _is_best_for_its_unit(cells: np.ndarray, rows: np.ndarray) -> np.ndarray:
    merits = rows[:, COLUMNS.index("merit")]
    best = np.full(cells[:, 0].max(initial=0) + 1, -np.inf)
    np.maximum.at(best, cells[:, 0], merits)
    return merits >= best[cells[:, 0]]
