"""Pairs of texts with known cases, and the folds that keep related ones together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from plagscope.align.grid import Boxes
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import read_annotations, read_pairs, read_text
from plagscope.text.analysis import AnalysedText, analyse
from training.bags import unit_rows
from training.corpora import corpus
from training.folds import FOLDS

# These corpora do not say which article a case is from, so cases that are at all alike join.
_NEWS = ("heavy-paraphrase", "cross-language")
_SAME_ARTICLE, _SAME_PASSAGE = 0.2, 0.6


@dataclass(frozen=True, eq=False)
class Example:
    corpus: str
    name: str
    source_name: str
    text: AnalysedText
    source: AnalysedText
    cases: tuple[Annotation, ...]
    fold: int = 0
    also_tests: frozenset[int] = frozenset()
    """Further folds whose test cases share a document with this example."""

    def boxes(self) -> Boxes:
        """The cases as boxes of words, cut to the part of the texts that the example holds."""
        rows = [
            (*self.text.words_in(case.span), *self.source.words_in(case.source_span))
            for case in self.cases
        ]
        found = np.array(rows, np.int64).reshape(-1, 4)
        return found[(found[:, 1] > found[:, 0]) & (found[:, 3] > found[:, 2])]


@cache
def analysed(path: Path) -> AnalysedText:
    return analyse(read_text(path))


def cases_by_pair(name: str) -> dict[tuple[str, str], list[Annotation]]:
    cases = defaultdict(list)
    for case in read_annotations(corpus(name)):
        cases[case.document, case.source].append(case)
    return cases


def pair_examples(name: str) -> list[Example]:
    folder, cases = corpus(name), cases_by_pair(name)
    examples = [
        Example(
            name,
            suspicious,
            source,
            analysed(folder / "susp" / suspicious),
            analysed(folder / "src" / source),
            tuple(cases[suspicious, source]),
        )
        for suspicious, source in read_pairs(folder / "pairs")
    ]
    groups = _groups(examples, _SAME_ARTICLE if name in _NEWS else _SAME_PASSAGE)
    loads, folds = np.zeros(FOLDS), {}
    sizes = np.bincount(groups, [len(example.cases) + 0.5 for example in examples])
    for group in np.argsort(-sizes, kind="stable"):
        folds[group] = int(loads.argmin())
        loads[folds[group]] += sizes[group]
    return [
        Example(**vars(example) | {"fold": folds[group]})
        for example, group in zip(examples, groups, strict=True)
    ]


def _groups(examples: Sequence[Example], alike: float) -> np.ndarray:
    """Examples join if they have one source, or if their cases' words have this TF-IDF cosine."""
    stems = [
        np.unique(
            np.concatenate(
                [np.empty(0, np.uint64)]
                + [example.text.stems[a:b] for a, b, _, _ in example.boxes()]
                + [example.source.stems[c:d] for _, _, c, d in example.boxes()]
            )
        )
        for example in examples
    ]
    count = len(examples)
    vectors = unit_rows(stems, lambda holders: np.log(count / holders) * (holders < count / 20))
    _, sources = np.unique([example.source_name for example in examples], return_inverse=True)
    by_source = sparse.csr_array((np.ones(len(examples)), (np.arange(len(examples)), sources)))
    return connected_components((vectors @ vectors.T > alike) + by_source @ by_source.T)[1]
