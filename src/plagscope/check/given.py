"""The wording that is set aside before any search, and the matches that show it to the reader."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from plagscope.align.finish import kind_of, with_closing_mark
from plagscope.check.common_wording import MORE_THAN_A_RING, PHRASE, common_wording
from plagscope.check.explanations import Explanation, Holder, counterpart
from plagscope.check.regions import Regions
from plagscope.check.shared_quotations import shared_quotations
from plagscope.model import Alignment, Document, Link
from plagscope.model.report import Exclusion
from plagscope.retrieve.collection import Collection
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.disguises import seen_through
from plagscope.text.hashing import hash_ngrams
from plagscope.text.phrases import Phrases, Run, among, any_of

_TEMPLATE_PHRASE = 3


class Given:
    def __init__(
        self,
        documents: Sequence[Document],
        regions: Sequence[Regions],
        templates: Sequence[Document],
    ) -> None:
        self._documents = documents
        self._texts = [analyse(seen_through(document)) for document in documents]
        self._templates = [(template, analyse(template.text)) for template in templates]
        self._from_templates = [Phrases.of([t.stems], _TEMPLATE_PHRASE) for _, t in self._templates]
        authors = [document.author for document in documents]
        own = [text.without(any_of(self._from_templates, text)) for text in self._texts]
        self._tasks, self._statements = common_wording(own, authors)
        quoted = shared_quotations(self._texts, authors, regions)
        common = Phrases(np.union1d(self._tasks.hashes, self._statements.hashes), PHRASE)
        self._shared = [
            _Shared("common wording", common, self._texts),
            _Shared("shared quotation", quoted, self._texts),
        ]

    def among_classmates(self) -> tuple[Phrases, ...]:
        return (*self._from_templates, *(shared.phrases for shared in self._shared))

    def against(self, sources: Collection, signed_are_readings: bool) -> tuple[Phrases, ...]:
        """What many students have copied from a reading is not given: it goes to the reading."""
        open_to_doubt, copied = self._statements.hashes, []
        for text in self._texts:
            for first, last in self._statements.runs_in(text):
                phrases = hash_ngrams(text.stems[first:last], PHRASE)
                if among(phrases, open_to_doubt).any():
                    open_to_doubt = np.setdiff1d(open_to_doubt, phrases)
                    passage = analyse(text.text[slice(*text.span(first, last))])
                    copied += _in_readings(passage, sources, signed_are_readings)
        given = np.setdiff1d(self._statements.hashes, np.array(copied, np.uint64))
        return (*self._from_templates, Phrases(np.union1d(self._tasks.hashes, given), PHRASE))

    def explanations(self, number: int, peers: bool) -> Iterator[Explanation]:
        """For the submission of this number, each given passage beside a text that has it too."""
        text = self._texts[number]
        for (template, theirs), phrases in zip(self._templates, self._from_templates, strict=True):
            holder = Holder(template.name, "template", template, excluded="template")
            for run in phrases.runs_in(text):
                yield from _explained(text, run, holder, theirs)
        for shared in self._shared if peers else ():
            for run in shared.phrases.runs_in(text):
                other = shared.best_holder(run, number)
                classmate = self._documents[other]
                holder = Holder(classmate.name, "peer", classmate, excluded=shared.reason)
                yield from _explained(text, run, holder, self._texts[other])


class _Shared:
    """Which submissions hold which of some phrases."""

    def __init__(self, reason: Exclusion, phrases: Phrases, texts: Sequence[AnalysedText]) -> None:
        self.reason, self.phrases, self._texts = reason, phrases, texts
        held = [np.intersect1d(hash_ngrams(text.stems, PHRASE), phrases.hashes) for text in texts]
        hashes = np.concatenate([np.empty(0, np.uint64), *held])
        order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[order]
        self._holders = np.repeat(np.arange(len(texts)), list(map(len, held)))[order]

    def best_holder(self, run: Run, number: int) -> int:
        wanted = hash_ngrams(self._texts[number].stems[slice(*run)], PHRASE)
        firsts, lasts = (
            self._hashes.searchsorted(wanted),
            self._hashes.searchsorted(wanted, "right"),
        )
        held = np.bincount(
            np.concatenate([self._holders[a:b] for a, b in zip(firsts, lasts, strict=True)])
        )
        held[number] = -1
        return int(held.argmax())


def _in_readings(passage: AnalysedText, sources: Collection, signed_too: bool) -> list[int]:
    """The passage's phrases that a reading has. What many texts have is no one's reading."""
    ours = hash_ngrams(passage.stems, PHRASE)
    holders: dict[int, set[int]] = {}
    readings: set[int] = set()
    for excerpt in sources.excerpts(sources.word_regions(passage), len(passage)):
        source = analyse(excerpt.document.text[excerpt.start : excerpt.end])
        for run in Phrases.of([passage.stems], PHRASE).runs_in(source):
            held = np.intersect1d(ours, hash_ngrams(source.stems[slice(*run)], PHRASE)).tolist()
            holders.setdefault(excerpt.number, set()).update(held)
            if signed_too or excerpt.entry.author is None:
                readings.update(held)
    counts = Counter(phrase for held in holders.values() for phrase in held)
    return [phrase for phrase in readings if counts[phrase] < MORE_THAN_A_RING]


def _explained(
    text: AnalysedText, run: Run, holder: Holder, source: AnalysedText
) -> Iterator[Explanation]:
    if found := counterpart(text, run, source, share=0):
        span, source_span = with_closing_mark(text, *run), with_closing_mark(source, *found)
        kind = kind_of(text.words[slice(*run)], source.words[slice(*found)])
        links = (Link(*span, *source_span),)
        yield Explanation(holder, Alignment(span, source_span, kind, 1.0, links))
