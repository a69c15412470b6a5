"""Every passage of a pair that is worth weighing, with the evidence for it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.align.passages import Passage
from plagscope.learned.vectors import WordVectors
from plagscope.text.analysis import AnalysedText
from plagscope.weigh import meaning
from plagscope.weigh.background import Background, Placed
from plagscope.weigh.elsewhere import Elsewhere, elsewhere
from plagscope.weigh.frame import Box, Frame, Views, surroundings
from plagscope.weigh.wording import Wording, wording

_UNALIGNED = -8.0


class Setting(NamedTuple):
    from_aligner: float
    aligner_log_odds: float
    """Its own, or the mean over its words of the aligner's boxes."""
    best_aligner_log_odds: float
    words: float
    source_words: float
    ratio: float
    share: float
    source_share: float
    opens_both: float
    closes_both: float
    frame_units: float
    frame_source_units: float
    other_texts: float
    excerpted: float
    """Whether only the surroundings of a near miss were read."""
    chains_elsewhere: float


_OF_A_BOX = {
    "gist": meaning.Gist._fields,
    **{f"{view} order": meaning.Order._fields for view in Views._fields},
    "partners": meaning.Partners._fields,
    "wording": Wording._fields,
}
COLUMNS = (
    *Setting._fields,
    *(f"elsewhere {name}" for name in Elsewhere._fields),
    *(
        f"{scope} {part} {name}"
        for scope in ("box", "frame")
        for part, names in _OF_A_BOX.items()
        for name in names
    ),
)
Sides = tuple[AnalysedText, AnalysedText]


class Candidates(NamedTuple):
    passages: list[Passage]
    """The aligner's come first."""
    rows: NDArray[np.float32]


def candidates(
    whole: Sides,
    text: Placed,
    source: Placed,
    aligned: Sequence[Passage],
    alike: Sequence[Box],
    background: Background,
    vectors: WordVectors,
    excerpted: bool = False,
) -> Candidates:
    """The aligner's passages, and what the units near them and near the boxes `alike` suggest.

    Passages count the words of the `whole` texts, of which only parts may have been read.
    """
    read = text.units.text, source.units.text
    aligned = [_renumbered(passage, whole, read) for passage in aligned]
    boxes = [
        Box(*text.units.holding(*passage[:2]), *source.units.holding(*passage[2:4]))
        for passage in aligned
    ]
    frames: list[Frame] = []
    for box in [*boxes, *alike]:
        if not any(frame.extent.holds(box) for frame in frames):
            extent = surroundings(box, len(text.units), len(source.units))
            frames.append(Frame(text, source, extent, background))
    proposed = [
        (next(frame for frame in frames if frame.extent.holds(box)), box, passage)
        for box, passage in zip(boxes, aligned, strict=True)
    ]
    # An excerpt shows too little to end a passage better than the aligner did.
    if not excerpted:
        proposed += [(f, box, _in_words(f, box)) for f in frames for box in f.proposals()]
    passages = [_renumbered(passage, read, whole) for _, _, passage in proposed]
    describer = _Describer(aligned, vectors, excerpted)
    rows = [
        describer.row(*each, number < len(aligned), elsewhere(*whole, passages[number]))
        for number, each in enumerate(proposed)
    ]
    return Candidates(passages, np.array(rows, np.float32).reshape(-1, len(COLUMNS)))


def _renumbered(passage: Passage, old: Sides, new: Sides) -> Passage:
    ours = new[0].words_in(old[0].span(passage.first, passage.last))
    theirs = new[1].words_in(old[1].span(passage.source_first, passage.source_last))
    return Passage(*ours, *theirs, passage.log_odds)


def _in_words(frame: Frame, box: Box) -> Passage:
    first, last = frame.text.units.bounds[list(box[:2])].tolist()
    begin, stop = frame.source.units.bounds[list(box[2:])].tolist()
    return Passage(first, last, begin, stop, _UNALIGNED)


class _Describer:
    def __init__(self, aligned: Sequence[Passage], vectors: WordVectors, excerpted: bool) -> None:
        self._aligned, self._vectors, self._excerpted = aligned, vectors, excerpted
        self._known: dict[tuple[Frame, Passage], list[float]] = {}

    def row(
        self, frame: Frame, box: Box, passage: Passage, from_aligner: bool, rest: Elsewhere
    ) -> list[float]:
        whole = _in_words(frame, frame.extent)
        inside = list(self._inside(passage))
        words, source_words = (
            passage.last - passage.first,
            passage.source_last - passage.source_first,
        )
        rows = frame.cells(box)[0]
        setting = Setting(
            from_aligner,
            _UNALIGNED + sum(size * (odds - _UNALIGNED) for size, odds in inside) / words,
            max((odds for _, odds in self._inside(whole)), default=_UNALIGNED),
            words,
            source_words,
            words / source_words,
            words / (whole.last - whole.first),
            source_words / (whole.source_last - whole.source_first),
            box.first == box.source_first == 0,
            (box.last, box.source_last) == (len(frame.text.units), len(frame.source.units)),
            frame.gains.shape[0],
            frame.gains.shape[1],
            frame.others.sum(),
            self._excerpted,
            sum(c[0] for c in frame.chains if c[2] <= rows.start or c[1] >= rows.stop),
        )
        own = self._evidence(frame, box, passage)
        return [*setting, *rest, *own, *self._evidence(frame, frame.extent, whole)]

    def _inside(self, passage: Passage) -> Iterator[tuple[int, float]]:
        """For each of the aligner's boxes that overlaps on both sides, the words and log odds."""
        for other in self._aligned:
            size = min(passage.last, other.last) - max(passage.first, other.first)
            low = max(passage.source_first, other.source_first)
            if size > 0 and low < min(passage.source_last, other.source_last):
                yield size, other.log_odds

    def _evidence(self, frame: Frame, box: Box, passage: Passage) -> list[float]:
        if (frame, passage) not in self._known:
            self._known[frame, passage] = [
                *meaning.gist(frame, box),
                *(value for view in frame.views for value in meaning.order(view[frame.cells(box)])),
                *meaning.partners(frame, box),
                *wording(frame, passage.words, passage.source_words, self._vectors),
            ]
        return self._known[frame, passage]
