"""Finding a document's sources in indexes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from plagscope import store
from plagscope.align.aligner import Aligner, shipped_aligner
from plagscope.align.languages import differ, languages_of
from plagscope.align.regions import Region
from plagscope.model import Alignment, Document, PlagscopeError, Span
from plagscope.retrieve import translation
from plagscope.retrieve.collection import Collection, Excerpt
from plagscope.retrieve.findings import Finding, Findings, best_per_passage
from plagscope.retrieve.pair import Analysed, analysed
from plagscope.retrieve.word_layer import WORDS
from plagscope.runtime.executors import map_ordered
from plagscope.text.analysis import analyse


@dataclass(frozen=True)
class Searcher:
    """Small enough to send with every task. It opens the indexes where it runs."""

    indexes: tuple[Path, ...]
    model: str | None
    translation_failures: tuple[str | None, ...]
    """For each index, why translations cannot be looked for in it."""

    def search(self, document: Document, skip: frozenset[str] = frozenset()) -> Findings:
        """Every source found for every passage. `skip` holds ids of entries to leave out."""
        text = analysed(document.text)
        findings: list[Finding] = []
        unchecked: list[str] = []
        for number, folder in enumerate(self.indexes):
            collection = Collection(folder)
            regions = collection.word_regions(text[0], skip)
            found = list(_aligned(text, number, collection, regions, shipped_aligner()))
            if differ(text[1].present, collection.languages):
                if failure := self.translation_failures[number]:
                    unchecked.append(failure)
                else:
                    aligner = translation.translation_aligner(self.model)
                    regions = foreign_regions(text, collection, aligner, skip)
                    found = _combined(found, _aligned(text, number, collection, regions, aligner))
                    languages = text[1].present | collection.languages
                    unchecked += translation.beyond_the_model(languages, self.model)
            findings += _once_a_source(found)
        return Findings(tuple(findings), tuple(dict.fromkeys(unchecked)))


def foreign_regions(
    text: Analysed, collection: Collection, aligner: Aligner, skip: frozenset[str]
) -> list[Region]:
    from plagscope.retrieve import vector_layer

    shards = collection.layer(vector_layer.NAME)
    hits = vector_layer.find_foreign_hits(*text, aligner.vectors, shards, collection.blocks)
    return collection.regions(hits, skip, 6 + len(text[0]) // 1500, vector_layer.SURE_OF_MEANING)


def _aligned(
    text: Analysed, index: int, collection: Collection, regions: list[Region], aligner: Aligner
) -> Iterator[Finding]:
    for excerpt in collection.excerpts(regions, len(text[0])):
        for alignment in _align_excerpt(text, excerpt, aligner):
            span = Span(*(offset + excerpt.start for offset in alignment.source_span))
            yield Finding(
                index,
                excerpt.entry,
                replace(alignment, source_span=span),
                excerpt.document.text[span.start : span.end],
                excerpt.document.page_at(span.start),
            )


def _align_excerpt(text: Analysed, excerpt: Excerpt, aligner: Aligner) -> list[Alignment]:
    if excerpt.regions:
        source = analyse(excerpt.document.text[excerpt.start : excerpt.end])
        found = aligner.within(text[0], source, excerpt.regions)
    else:
        source = analysed(excerpt.document.text)[0]
        found = aligner.whole(text[0], source)
    if aligner.translates and found:
        return translation.across_languages(found, text, (source, languages_of(source)))
    return found


def _by_source(findings: Iterable[Finding]) -> defaultdict[str, list[Finding]]:
    grouped = defaultdict(list)
    for finding in findings:
        grouped[finding.entry.id].append(finding)
    return grouped


def _combined(by_words: list[Finding], translated: Iterable[Finding]) -> list[Finding]:
    ours, theirs = _by_source(by_words), _by_source(translated)
    for source, foreign in theirs.items():
        kept = set(
            translation.combined(*([f.alignment for f in each] for each in (ours[source], foreign)))
        )
        ours[source] = [found for found in ours[source] + foreign if found.alignment in kept]
    return [finding for findings in ours.values() for finding in findings]


def _once_a_source(findings: list[Finding]) -> list[Finding]:
    """A source that holds a passage twice explains it once."""
    return [best for own in _by_source(findings).values() for best in best_per_passage(own)]


def prepare(
    documents: Sequence[Document],
    indexes: Sequence[Path],
    executor: Executor,
    model: str | None = None,
) -> Searcher:
    """Brings the indexes up to date, with passage vectors if a second language has turned up."""
    folders = tuple(folder.resolve() for folder in indexes)
    if model and Path(model).is_dir():
        model = str(Path(model).resolve())
    for folder in folders:
        store.ensure_layer(folder, WORDS, executor)
    texts = (document.text for document in documents)
    languages = frozenset[int]().union(*map_ordered(executor, _languages_in, texts))
    mixed = [folder for folder in folders if differ(languages, Collection(folder).languages)]
    failures = _add_vectors(mixed, executor, model) if mixed else {}
    return Searcher(folders, model, tuple(failures.get(folder) for folder in folders))


def _languages_in(text: str) -> frozenset[int]:
    return analysed(text)[1].present


def _add_vectors(folders: list[Path], executor: Executor, model: str | None) -> dict[Path, str]:
    """Why it failed, for each index where it did."""
    from plagscope.retrieve.vector_layer import vector_layer

    try:
        layer = vector_layer(model)
    except PlagscopeError as error:
        return dict.fromkeys(folders, translation.not_checked(error))
    failures = {}
    for folder in folders:
        if store.open_index(folder).layers.get(layer.name, layer.signature) != layer.signature:
            raise PlagscopeError(
                f"The index in {folder} was built with another translation model, and models "
                "cannot be mixed. Name that one with --model, or run "
                f"`plagscope index drop-vectors {folder}` to start over with this one."
            )
        try:
            store.ensure_layer(folder, layer, executor)
        except PlagscopeError as error:
            failures[folder] = translation.not_checked(error)
    return failures
