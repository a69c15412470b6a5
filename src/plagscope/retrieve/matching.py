"""One text against one open index: regions that hit, aligned."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from plagscope.align.aligner import Aligner
from plagscope.align.languages import differ, languages_of
from plagscope.align.regions import Region
from plagscope.learned.vectors import WordVectors
from plagscope.model import Alignment, Span
from plagscope.retrieve import translation
from plagscope.retrieve.collection import Collection, Excerpt
from plagscope.retrieve.findings import Finding, best_per_passage
from plagscope.retrieve.pair import Analysed, analysed
from plagscope.text.analysis import analyse


def findings_in(
    text: Analysed,
    index: int,
    collection: Collection,
    skip: frozenset[str],
    aligner: Aligner,
    translator: Aligner | None,
) -> list[Finding]:
    regions = collection.word_regions(text[0], skip)
    found = list(_aligned(text, index, collection, regions, aligner))
    if translator:
        regions = foreign_regions(text, collection, translator.vectors, skip, regions)
        found = _combined(found, _aligned(text, index, collection, regions, translator))
    return _once_a_source(found)


def foreign_regions(
    text: Analysed,
    collection: Collection,
    vectors: WordVectors,
    skip: frozenset[str],
    by_words: list[Region],
) -> list[Region]:
    """Regions of like meaning, and those in which only names and numbers hit."""
    from plagscope.retrieve import vector_layer

    shards = collection.layer(vector_layer.NAME)
    hits = vector_layer.find_foreign_hits(*text, vectors, shards, collection.blocks)
    regions = collection.regions(hits, skip, len(text[0]), vector_layer.SURE_OF_MEANING)
    covered = {(r.document, block) for r in regions for block in range(r.first, r.last)}
    languages = text[1].by_block()
    return regions + [
        region
        for region in by_words
        if (region.document, (region.first + region.last) // 2) not in covered
        and differ(
            frozenset(languages[region.first : region.last].tolist()),
            collection.languages_in(region),
        )
    ]


def _aligned(
    text: Analysed, index: int, collection: Collection, regions: list[Region], aligner: Aligner
) -> Iterator[Finding]:
    aligner = replace(aligner, doubt=collection.doubt)
    for excerpt in collection.excerpts(regions, len(text[0])):
        for alignment in _align_excerpt(text, excerpt, aligner):
            span = Span(*(offset + excerpt.start for offset in alignment.source_span))
            yield Finding(
                index,
                excerpt.entry,
                replace(alignment, source_span=span),
                excerpt.document.text[span.start : span.end],
                excerpt.document.page_at(span.start),
                excerpt.document.page_starts,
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
