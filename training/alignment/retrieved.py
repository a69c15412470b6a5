"""Examples from the regions that retrieval hands to the aligner.

The best of millions of chance hits looks more like reuse than anything in a given pair does.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from plagscope.align.aligner import parts
from plagscope.align.analysed import Analysed
from plagscope.align.languages import languages_of
from plagscope.learned.vectors import WordVectors
from plagscope.retrieve.collection import Collection
from training.alignment.examples import Example, analysed, cases_by_pair
from training.corpora import corpus
from training.folds import COLLECTION, fold_of


def retrieved_examples(index: Path, foreign: WordVectors | None) -> Iterator[Example]:
    folder, collection, cases = corpus(COLLECTION), Collection(index), cases_by_pair(COLLECTION)
    tested_in = defaultdict(set)
    for suspicious, source in cases:
        tested_in[source].add(fold_of(suspicious))
    for path in sorted((folder / "susp").iterdir()):
        text = analysed(path)
        regions = collection.word_regions(text)
        if foreign:
            ours = Analysed(text, languages_of(text))
            regions = collection.foreign_regions(ours, foreign, (), regions)
        for region in regions:
            name = collection.entry(region.document).name
            own = tuple(cases.get((path.name, name), ()))
            if any((case.kind == "translated") != bool(foreign) for case in own):
                continue
            sides = parts(text, analysed(folder / "src" / name), region)
            folds = fold_of(path.name), frozenset(tested_in[name])
            yield Example(COLLECTION, path.name, name, *sides, own, *folds)
