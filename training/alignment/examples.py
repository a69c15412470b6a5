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
from plagscope.text.hashing import hash_ngrams
from training.bags import unit_rows
from training.corpora import corpus
from training.folds import FOLDS

# These corpora do not say which article a case is from, so cases that are at all alike join.
_NEWS = ("heavy-paraphrase", "cross-language")
_SAME_ARTICLE, _SAME_PASSAGE = 0.2, 0.6
_PHRASE, _SAME_WORDING = 8, 0.1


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
    """Examples join by a document, by their cases' wording, or at this TF-IDF cosine of them."""
    count, passages = len(examples), [_case_stems(example) for example in examples]
    stems = [np.unique(np.concatenate(own)) for own in passages]
    vectors = unit_rows(stems, lambda holders: np.log(count / holders) * (holders < count / 20))
    phrases = [
        np.unique(np.concatenate([hash_ngrams(p, _PHRASE) for p in own])) for own in passages
    ]
    wording = unit_rows(phrases, lambda holders: np.ones(len(holders)))
    similar = (vectors @ vectors.T > alike) + (wording @ wording.T > _SAME_WORDING)
    return connected_components(similar + _sharing_a_document(examples))[1]


def _case_stems(example: Example) -> list[np.ndarray]:
    passages = [np.empty(0, np.uint64)]
    for first, last, begin, stop in example.boxes():
        passages += [example.text.stems[first:last], example.source.stems[begin:stop]]
    return passages


def _sharing_a_document(examples: Sequence[Example]) -> sparse.csr_array:
    """Documents are known by their words, since one may stand in a corpus under two names."""
    numbers: dict[bytes, int] = {}
    documents = [
        numbers.setdefault(side.words.tobytes(), len(numbers))
        for example in examples
        for side in (example.text, example.source)
    ]
    held = sparse.csr_array((np.ones(len(documents)), (np.arange(len(documents)) // 2, documents)))
    return held @ held.T
