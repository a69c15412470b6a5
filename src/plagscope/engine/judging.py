"""From the aligner's passages in one pair to its alignments."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from plagscope.align.aligner import Aligned
from plagscope.align.copies import is_largely_copied, with_copies
from plagscope.align.finish import finish, with_closing_mark
from plagscope.align.passages import Passage
from plagscope.model import Alignment, Link
from plagscope.text.analysis import AnalysedText
from plagscope.weigh.background import Placed
from plagscope.weigh.candidates import Candidates, candidates
from plagscope.weigh.frame import Box
from plagscope.weigh.links import Stretch
from plagscope.weigh.pool import Pool
from plagscope.weigh.units import Reader
from plagscope.weigh.weigher import Weigher, near_miss_candidates

LEAST_LOG_ODDS = -3.5
"""From here up, a box of the aligner's is weighed where its texts have been read anyway."""
NEAR_MISS_LOG_ODDS = -2.5
"""From here up, it is worth reading them for it."""
SURE_LOG_ODDS = 1.5
"""From here up, it needs no second opinion unless there is a background to weigh it against."""
LONGEST_NEAR_MISS = 700
_LONGEST_WEIGHED = 4000
_REWORDED = ("paraphrase", "summary")


@dataclass(frozen=True)
class AlignedPair:
    text: AnalysedText
    source: AnalysedText
    aligned: Aligned
    doubt: float = 0.0
    """Log odds to take off, for a source that is the likeliest of many."""

    def by_near_misses(self, weigher: Weigher) -> list[Alignment]:
        """Only the surroundings of undecided passages are read for their meaning."""
        kept, undecided = [], []
        # A search turns up many near misses and few hold, so to read them all would cost too much.
        least = NEAR_MISS_LOG_ODDS + min(self.doubt, 1)
        sure = max(0, SURE_LOG_ODDS - self.doubt)
        for passage in self.aligned.passages:
            log_odds = passage.log_odds - self.doubt
            is_near = least <= log_odds < sure
            # Word vectors would only say again what they have told the aligner.
            if is_near and size(passage) <= LONGEST_NEAR_MISS and weigher.reader.encoder:
                undecided.append(passage)
            elif log_odds >= 0:
                kept.append(passage.doubted(self.doubt))
        for passage in undecided:
            found = near_miss_candidates(self.text, self.source, passage, weigher.reader)
            kept = weigher.accepted(found, 1, kept, self.doubt)
        return self._finished(kept)

    def by_background(
        self, weigher: Weigher, text: Placed, pool: Pool, owner: int, alike: Sequence[Box]
    ) -> list[Alignment]:
        """`owner` is the pool's number for this source, of which it may hold only a part."""
        sure, undecided = self.sure_and_undecided()
        found = self.candidates(undecided, weigher.reader, text, pool, owner, alike)
        alone = pool.background.size == 1
        return self._finished(weigher.accepted(found, len(undecided), sure, self.doubt, alone))

    def sure_and_undecided(self) -> tuple[list[Passage], list[Passage]]:
        """A copy stays one however many others hold it."""
        sure, undecided = [], []
        for passage in self.aligned.passages:
            if passage.log_odds >= SURE_LOG_ODDS and (
                size(passage) > _LONGEST_WEIGHED
                or is_largely_copied(self.text, self.source, passage)
            ):
                sure.append(passage)
            else:
                undecided.append(passage)
        return sure, undecided

    def candidates(
        self,
        undecided: Sequence[Passage],
        reader: Reader,
        text: Placed,
        pool: Pool,
        owner: int,
        alike: Sequence[Box],
    ) -> Candidates:
        whole, source = (self.text, self.source), pool.placed(owner)
        return candidates(whole, text, source, undecided, alike, pool.background, reader.words)

    def as_translation(self) -> list[Alignment]:
        passages = (passage.doubted(self.doubt) for passage in self.aligned.passages)
        return finish(self.text, self.source, passages, translated=True)

    def _finished(self, passages: list[Passage]) -> list[Alignment]:
        passages = with_copies(passages, self.aligned.copies, len(self.text))
        return finish(self.text, self.source, passages)


def size(passage: Passage) -> int:
    return passage.last - passage.first + passage.source_last - passage.source_first


def linked(
    alignments: Iterable[Alignment],
    text: AnalysedText,
    source: AnalysedText,
    weigher: Weigher,
    cuts: Sequence[int] = (),
) -> Iterator[Alignment]:
    """Each with its links. `cuts` are offsets in the text that no link may cross."""
    at = text.starts.searchsorted(cuts).tolist()
    for alignment in alignments:
        passage = Passage(
            *text.words_in(alignment.span), *source.words_in(alignment.source_span), 0
        )
        boxes = Stretch(text, source, passage, at).links(
            weigher.reader, weigher.forests.linked, alignment.kind == "translation"
        )
        links = (
            Link(*with_closing_mark(text, first, last), *with_closing_mark(source, begin, stop))
            for first, last, begin, stop, _ in boxes
        )
        copied = sum(box.last - box.first for box in boxes if box.log_odds == math.inf)
        # A stretch may be a copy with much of the writer's own around it.
        is_a_copy = 2 * copied >= sum(box.last - box.first for box in boxes)
        yield replace(
            alignment,
            kind="edited" if is_a_copy and alignment.kind in _REWORDED else alignment.kind,
            links=tuple(links),
            link_odds=tuple(box.log_odds for box in boxes),
        )
