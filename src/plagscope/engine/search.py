"""One text against one shelf: every source found for every passage."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from plagscope.align.analysed import Analysed
from plagscope.align.languages import differ, languages_of
from plagscope.align.regions import Region
from plagscope.engine import translation
from plagscope.engine.engine import Engine
from plagscope.engine.findings import Finding, Findings, best_per_passage
from plagscope.engine.judging import LEAST_LOG_ODDS, AlignedPair, linked
from plagscope.engine.leads import Lead, leads
from plagscope.engine.shelf import Shelf, whole_pool
from plagscope.model import Alignment, Link, Span
from plagscope.retrieve.collection import Collection
from plagscope.weigh.background import MOST_SHEETS
from plagscope.weigh.pool import Pool
from plagscope.weigh.screening import promising
from plagscope.weigh.weigher import Weigher, near

_DOUBT = 0.25


def search(
    engine: Engine,
    text: Analysed,
    shelf: Shelf,
    *,
    skip: frozenset[str] = frozenset(),
    is_submission: bool = True,
    cuts: Sequence[int] = (),
) -> Findings:
    """`skip` holds ids of entries to leave out, and `cuts` offsets that no link may cross.

    A submission is read whole for its meaning, and its matches are linked. PAN's documents are
    whole books, so there only the aligner's near misses are read.
    """
    unchecked = engine.gaps(text.english)
    text = shelf.own_part(text)
    if not len(text.words):
        return Findings((), unchecked)
    collection, translates = shelf.collection(), False
    if differ(text.languages.present, collection.languages):
        # Another command may have added a language to the index since `prepare`.
        failure = shelf.translation_failure or translation.model_failure(engine.translation_model)
        languages = text.languages.present | collection.languages
        unchecked += (
            (failure,)
            if failure
            else translation.beyond_the_model(languages, engine.translation_model)
        )
        translates = not failure
    skipped = collection.numbers_of(skip) | collection.numbers_of(shelf.left_out)
    run = _Search(engine, text, shelf, collection, skipped, cuts if is_submission else None)
    findings = tuple(run.findings(translates))
    collection.release()
    return Findings(findings, unchecked)


@dataclass(frozen=True)
class _Search:
    engine: Engine
    text: Analysed
    shelf: Shelf
    collection: Collection
    skipped: frozenset[int]
    cuts: Sequence[int] | None
    """None if the text is no submission."""

    def findings(self, translates: bool) -> list[Finding]:
        regions = self.collection.word_regions(self.text.words, self.skipped)
        weigher = self.engine.weigher(self.text.english)
        if self.cuts is None:
            judged = self._by_near_misses(leads(self.text, regions, self.collection, self.shelf))
        elif self.shelf.is_read_whole(self.collection):
            judged = self._against_the_shelf(regions)
        else:
            judged = self._against_the_short_list(regions)
        found = list(self._linked(judged, weigher))
        if translates:
            foreign = self._linked(self._translations(regions), self.engine.translation_weigher())
            found = _combined(found, foreign)
        # A source that holds a passage twice explains it once.
        return [best for own in _by_source(found).values() for best in best_per_passage(own)]

    def _pair(self, lead: Lead, doubt: float) -> AlignedPair:
        sides = self.text.words, lead.words
        aligned = self.engine.aligner().align(*sides, lead.regions, doubt, doubt + LEAST_LOG_ODDS)
        return AlignedPair(*sides, aligned, doubt)

    def _doubt(self, known: int = 1) -> float:
        """The more sources beyond those weighed, the more of them resemble a passage by chance."""
        return _DOUBT * math.log(max(1, len(self.collection) / known))

    def _by_near_misses(self, found: Iterable[Lead]) -> Iterator[tuple[Lead, list[Alignment]]]:
        weigher = self.engine.weigher(self.text.english)
        return ((lead, self._pair(lead, self._doubt()).by_near_misses(weigher)) for lead in found)

    def _against_the_shelf(self, regions: list[Region]) -> Iterator[tuple[Lead, list[Alignment]]]:
        pool = whole_pool(self.engine, self.shelf, self.collection, self.text.english)
        if pool is None:
            return
        weigher = self.engine.weigher(self.text.english)
        words = self.text.words
        itself = next((n for n in sorted(self.skipped) if pool.holds(n, words)), None)
        if itself is None:
            placed = pool.background.place(weigher.reader.read(words))
        else:
            placed = pool.placed(itself)
        alike = pool.nearest(placed, self.skipped)
        owners = {*alike, *(region.document for region in regions)} & pool.texts.keys()
        if self.shelf.holds_submissions:
            owners = promising(placed, owners, pool)
        regions = [region for region in regions if region.document in owners]
        # The forest was fitted to pools no larger than the background's sample.
        doubt = math.log(max(1, pool.background.size / MOST_SHEETS))
        for lead in leads(self.text, regions, self.collection, self.shelf, whole=owners):
            owner, pair = lead.excerpt.number, self._pair(lead, doubt)
            yield lead, pair.by_background(weigher, placed, pool, owner, alike.get(owner, ()))

    def _against_the_short_list(
        self, regions: list[Region]
    ) -> Iterator[tuple[Lead, list[Alignment]]]:
        weigher, words = self.engine.weigher(self.text.english), self.text.words
        regions = regions + self.collection.faint_regions(words, self.skipped, regions)
        found = list(leads(self.text, regions, self.collection, self.shelf))
        pairs = [self._pair(lead, self._doubt(MOST_SHEETS)) for lead in found]
        if not pairs:
            return
        read = (
            near(lead.words, [*lead.worth_reading, *(p.source_words for p in undecided)])
            for lead, pair in zip(found, pairs, strict=True)
            for undecided in [pair.sure_and_undecided()[1]]
        )
        pool = Pool(dict(enumerate(map(weigher.reader.read, read))))
        placed = pool.background.place(weigher.reader.read(words))
        alike = pool.nearest(placed, ())
        for owner, (lead, pair) in enumerate(zip(found, pairs, strict=True)):
            yield lead, pair.by_background(weigher, placed, pool, owner, alike.get(owner, ()))

    def _translations(self, by_words: list[Region]) -> Iterator[tuple[Lead, list[Alignment]]]:
        translator, doubt = self.engine.translator(), self._doubt()
        regions = self.collection.foreign_regions(
            self.text, translator.vectors, self.skipped, by_words, self.engine.translation_model
        )
        for lead in leads(self.text, regions, self.collection, self.shelf):
            sides = self.text.words, lead.words
            pair = AlignedPair(*sides, translator.align(*sides, lead.regions, doubt, doubt), doubt)
            if found := pair.as_translation():
                source = Analysed(lead.words, languages_of(lead.words))
                yield lead, translation.across_languages(found, self.text, source)

    def _linked(
        self, judged: Iterable[tuple[Lead, list[Alignment]]], weigher: Weigher
    ) -> Iterator[Finding]:
        for lead, found in judged:
            if self.cuts is not None:
                found = list(linked(found, self.text.words, lead.words, weigher, self.cuts))
            for alignment in found:
                excerpt = lead.excerpt
                yield Finding(excerpt.entry, excerpt.document, _moved(alignment, excerpt.start))


def _moved(alignment: Alignment, by: int) -> Alignment:
    start, end = alignment.source_span
    links = (Link(a, b, c + by, d + by) for a, b, c, d in alignment.links)
    return replace(alignment, source_span=Span(start + by, end + by), links=tuple(links))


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
