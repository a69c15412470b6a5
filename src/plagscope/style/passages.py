"""A document's style profile: what can be judged, and where its passages lie in the text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from plagscope.model import Span, StylePassage, StyleProfile
from plagscope.model.document import union
from plagscope.style.arrays import Means, Ranges, Reals
from plagscope.style.detector import Detector
from plagscope.style.habits import Habits
from plagscope.style.streams import Streams, function_share, span_of, streams_of
from plagscope.text.analysis import AnalysedText, analyse

FEWEST_WORDS = 200
FEWEST_SENTENCES = 8
_LEAST_FUNCTION_SHARE = 0.27
"""English prose has 0.35 to 0.6. Related languages, tables and code stay well below."""
_FEWEST_MARKED_WORDS = 5
_CURVE_POINTS = 400
_MOST_WORDS_AT_ONCE = 100_000
"""A longer text is judged in equal parts, which bounds memory."""


def profile_text(text: str, ignore: Sequence[Span], detector: Detector) -> StyleProfile:
    ignored = union(ignore)
    analysed = analyse(_blanked(text, ignored))
    if reason := _why_not(analysed, bool(ignored)):
        return StyleProfile(not_judged=reason)
    parts = _parts(analysed)
    curve: list[tuple[int, float]] = []
    passages = []
    for streams in map(streams_of, parts):
        unusual, found = detector.detect(streams)
        curve += _curve(streams, unusual, max(_CURVE_POINTS // len(parts), 1))
        if not found:
            continue
        habits = Habits(streams)
        for first, stop, score in found:
            passages += [
                StylePassage(span, round(score, 3), habits.differences(_alone(analysed.text, span)))
                for span in _without(span_of(streams.analysed, first, stop), ignored, analysed)
            ]
    return StyleProfile(curve=tuple(curve), passages=tuple(passages), skipped=tuple(ignored))


def _alone(text: str, span: Span) -> Streams:
    """A hint may be part of a sentence, and its figures must be its own."""
    return streams_of(analyse(text[span.start : span.end]))


def is_too_short(text: AnalysedText) -> bool:
    return len(text) < FEWEST_WORDS or len(text.sentence_bounds) <= FEWEST_SENTENCES


def _why_not(text: AnalysedText, has_ignored: bool) -> str | None:
    if is_too_short(text):
        apart = " apart from quoted, listed and matched passages" if has_ignored else ""
        return (
            f"the text is too short. It needs {FEWEST_WORDS} words in {FEWEST_SENTENCES} "
            f"sentences, and has {len(text)} in {max(len(text.sentence_bounds) - 1, 0)}{apart}."
        )
    if function_share(text) < _LEAST_FUNCTION_SHARE:
        return "the text is not mainly English prose, and the model was trained on nothing else."
    return None


def _parts(text: AnalysedText) -> list[AnalysedText]:
    places = np.linspace(0, len(text), -(-len(text) // _MOST_WORDS_AT_ONCE) + 1)
    cuts = text.sentence_bounds[np.searchsorted(text.sentence_bounds, places)]
    return [text.part(first, stop) for first, stop in pairwise(cuts.tolist())]


def _blanked(text: str, ignored: Sequence[Span]) -> str:
    """Ignored text must not shape the picture of the author's voice. Offsets stay as they were."""
    parts, reached = [], 0
    for start, end in ignored:
        parts += [text[reached:start], " " * len(text[start:end])]
        reached = end
    return "".join([*parts, text[reached:]])


def _without(span: Span, ignored: Sequence[Span], text: AnalysedText) -> Iterator[Span]:
    """The parts of a passage that lie between ignored spans, less mere scraps."""
    inside = ignored[bisect_left(ignored, (span.start,)) : bisect_left(ignored, (span.end,))]
    starts = [span.start, *(gap.end for gap in inside)]
    ends = [*(gap.start for gap in inside), span.end]
    for start, end in zip(starts, ends, strict=True):
        first, stop = text.starts.searchsorted(np.array([start, end], np.int32))
        if stop - first >= _FEWEST_MARKED_WORDS:
            part = text.text[start:end]
            yield Span(end - len(part.lstrip()), start + len(part.rstrip()))


def _curve(streams: Streams, unusual: Reals, points: int) -> tuple[tuple[int, float], ...]:
    """The sentences' scores, averaged over equal stretches if there are too many to draw."""
    ruler = streams.ruler
    places = np.linspace(0, ruler.total, points + 1)
    cuts = np.unique(np.searchsorted(ruler.words_before, places))
    stretches = Ranges(cuts[:-1], cuts[1:])
    words = ruler.words(stretches)
    heights = Means(unusual * ruler.lengths, ruler).over(stretches)
    middles = streams.analysed.starts[ruler.words_before[stretches.first] + words // 2]
    return tuple(zip(middles.tolist(), heights.clip(0, 1).round(3).tolist(), strict=True))
