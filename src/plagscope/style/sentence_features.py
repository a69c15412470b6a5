"""Rows for the two first-stage models: is a sentence foreign, and does a passage begin here?"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Integers, Means, Ranges, Reals, centre_and_spread, table
from plagscope.style.contrast import Contrast
from plagscope.style.kernels import Floats
from plagscope.style.streams import BUCKETS

_SCALES = ((50, 60), (200, 400), (800, 2500))
"""A window's words, and the words on each side of a sentence that may be part of its insertion."""
_NEIGHBOURS = (("content", 80), ("content", 600), ("pairs", 600), ("trigrams", 300))
_SEAMS = (("content", 50, 150), ("content", 200, 800), ("pairs", 80, 400))
"""A stream, and the words on one side of a boundary that are set against those on the other."""

# The names follow the order in which the tables below are put together.
_SERIES = (*(f"{name}_affinity" for name in BUCKETS), "along_voice")
_FAR = (*_SERIES, "all_series")
_KEY_FAR = ("content_affinity", "all_series")
_KEY_FAR_AT = [_FAR.index(name) for name in _KEY_FAR]
_NEAR = tuple(f"{name}_within_{words}" for name, words in _NEIGHBOURS)
_SEAM_MEASURES = (
    *(f"{name}_{near}_against_{far}" for name, near, far in _SEAMS),
    *(f"closeness_{words}" for words, _ in _SCALES),
)
_RAW_SEAMS = 2
_EDGE_WINDOWS = (1, *(words for words, _ in _SCALES))


def _window_columns(words: int) -> list[str]:
    names = [
        *(f"around_{name}" for name in _FAR),
        *(f"lower_side_{name}" for name in _FAR),
        *(f"higher_side_{name}" for name in _KEY_FAR),
        "oddness",
        *(f"both_ways_{name}" for name in _NEAR),
    ]
    return [f"window_{words}_{name}" for name in names]


def _side_columns(side: str, words: int) -> list[str]:
    names = [*_KEY_FAR]
    if words <= _SCALES[0][0]:
        names += [f"{way}_{name}" for way in ("across", "across_less_away") for name in _NEAR]
        names.append("words")
    return [f"{side}_{words}_{name}" for name in names]


WHOLE_TEXT_COLUMNS = (
    "text_log_words",
    *(f"text_usual_{name}" for name in _SERIES),
    "text_voice_strength",
)
SUMMARY_COLUMNS = tuple(f"scale_{words}_{name}" for words, _ in _SCALES for name in _FAR)
INSIDE_COLUMNS: tuple[str, ...] = (
    "sentence_words",
    *(f"sentence_{name}" for name in _FAR),
    *(f"{way}_{name}" for way in ("backward", "forward") for name in _NEAR),
    *WHOLE_TEXT_COLUMNS,
    *(name for words, _ in _SCALES for name in _window_columns(words)),
)
EDGE_COLUMNS: tuple[str, ...] = (
    *(f"raw_seam_{name}" for name in _SEAM_MEASURES[:_RAW_SEAMS]),
    *(
        f"{kind}_{name}"
        for kind in ("seam", "seam_above_adjacent", "seam_above_lowest_nearby")
        for name in _SEAM_MEASURES
    ),
    "text_log_words",
    *(f"step_inward_{words}_{name}" for words in _EDGE_WINDOWS for name in _FAR),
    *(name for words in _EDGE_WINDOWS for name in _side_columns("inner", words)),
    *(name for words in _EDGE_WINDOWS for name in _side_columns("outer", words)),
)


class SentenceFeatures:
    """Every series is in units of its own spread in this text, so that genres compare."""

    def __init__(self, contrast: Contrast) -> None:
        self._contrast = contrast
        self._ruler = ruler = contrast.ruler
        self._each = each = ruler.each_sentence()
        self._samples = ruler.samples(100, 200)
        along_voice = contrast.departures @ contrast.voice
        self._far: list[Means] = []
        for _, radius in _SCALES:
            left_out = ruler.widened(each, min(radius, ruler.total * radius // (2 * radius + 1500)))
            series = [contrast.affinity_outside(name, each, left_out) for name in BUCKETS]
            standard, usual = self._standardised([*series, along_voice])
            self._far.append(self._means(np.column_stack([standard, standard.sum(axis=1)])))
        self.whole_text = np.r_[np.log(ruler.total), usual, contrast.voice @ contrast.voice]
        backward = [
            contrast.affinity(name, each, ruler.before(each.first, words))
            for name, words in _NEIGHBOURS
        ]
        forward = [
            contrast.affinity(name, each, ruler.after(each.stop, words))
            for name, words in _NEIGHBOURS
        ]
        self._backward = self._means(self._standardised(backward)[0])
        self._forward = self._means(self._standardised(forward)[0])

    def inside(self) -> Floats:
        """One row for each sentence."""
        ruler, each = self._ruler, self._each
        columns = [
            ruler.lengths,
            self._far[1].over(each),
            self._backward.over(each),
            self._forward.over(each),
            np.tile(self.whole_text, (ruler.sentences, 1)),
        ]
        for far, (words, _) in zip(self._far, _SCALES, strict=True):
            around = ruler.widened(each, words // 3)
            sides = (
                Ranges(ruler.before(each.first, words).first, each.stop),
                Ranges(each.first, ruler.after(each.stop, words).stop),
            )
            left, right = (far.over(side) for side in sides)
            oddness = np.log(np.square(self._contrast.departure(around)).sum(axis=1) + 1e-6)
            columns += [
                far.over(around),
                np.minimum(left, right),
                np.maximum(left, right)[:, _KEY_FAR_AT],
                oddness - np.median(oddness),
                self._backward.over(around) + self._forward.over(around),
            ]
        return table(columns)

    def edges(self) -> tuple[Floats, Floats]:
        """One row for each boundary as a start, and its mirror image for the boundary as an end."""
        ruler = self._ruler
        boundaries = np.arange(ruler.sentences + 1)
        shared = self._seams(boundaries)
        shared.append(np.full(len(boundaries), self.whole_text[0]))
        left: list[NDArray[Any]] = []
        right: list[NDArray[Any]] = []
        steps = []
        for words, far in zip(_EDGE_WINDOWS, [self._far[0], *self._far], strict=True):
            before, after = ruler.before(boundaries, words), ruler.after(boundaries, words)
            far_before, far_after = far.over(before), far.over(after)
            steps.append(far_after - far_before)
            for side, window, fit, across, away in (
                (left, before, far_before, self._forward, self._backward),
                (right, after, far_after, self._backward, self._forward),
            ):
                side.append(fit[:, _KEY_FAR_AT])
                if words <= _SCALES[0][0]:
                    facing = across.over(window)
                    side += [facing, facing - away.over(window), ruler.words(window)]
        step, before_side, after_side, both = table(steps), table(left), table(right), table(shared)
        return (
            table([both, step, after_side, before_side]),
            table([both, -step, before_side, after_side]),
        )

    def summary(self, ranges: Ranges) -> list[Reals]:
        return [far.over(ranges) for far in self._far]

    def _seams(self, boundaries: Integers) -> list[Reals]:
        """How little the two sides of each boundary share, also against nearby boundaries."""
        contrast, ruler = self._contrast, self._ruler
        measures = []
        for name, near, far in _SEAMS:
            before, after = ruler.before(boundaries, near), ruler.after(boundaries, near)
            shared = contrast.affinity(name, after, ruler.before(boundaries, far))
            shared += contrast.affinity(name, before, ruler.after(boundaries, far))
            measures.append(shared / (ruler.words(before) + ruler.words(after)))
        measures += [
            -contrast.distance(ruler.before(boundaries, words), ruler.after(boundaries, words))
            for words, _ in _SCALES
        ]
        raw = np.column_stack(measures)
        raw[[0, -1]] = raw[[1, -2]]
        centre, spread = centre_and_spread(raw)
        seams = (raw - centre) / spread
        padded = np.pad(seams, ((4, 4), (0, 0)), mode="edge")
        nearby = [padded[shift : shift + len(seams)] for shift in (3, 5, 0, 1, 2, 6, 7, 8)]
        return [
            raw[:, :_RAW_SEAMS],
            seams,
            seams - (nearby[0] + nearby[1]) / 2,
            seams - np.minimum.reduce(nearby),
        ]

    def _standardised(self, series: list[Reals]) -> tuple[Reals, Reals]:
        values = np.column_stack(series)
        centre, spread = centre_and_spread(self._means(values).over(self._samples))
        return (values - self._ruler.lengths[:, None] * centre) / spread, centre

    def _means(self, totals: Reals) -> Means:
        # The added words keep a three-word sentence from looking extreme.
        return Means(totals, self._ruler, added_words=5.0)
