"""Rows for the second-stage model, which predicts how well a candidate covers an insertion."""

import numpy as np

from plagscope.style.arrays import Integers, Means, Ranges, Reals, centre_and_spread, table
from plagscope.style.candidates import SIZE_CLASSES, Signals, promise, size_class
from plagscope.style.contrast import Contrast
from plagscope.style.kernels import Floats
from plagscope.style.sentence_features import SUMMARY_COLUMNS, WHOLE_TEXT_COLUMNS, SentenceFeatures
from plagscope.style.streams import BUCKETS

_SAMPLES = 10

# The names follow the order in which the tables below are put together.
_APARTNESS = (
    *(
        f"{stream}_{measure}"
        for stream in BUCKETS
        for measure in ("distinct_affinity", "repeated_only_here", "misfit")
    ),
    "voice_gap",
    "voice_cosine",
    "voice_strength",
)
_FIRST_STAGE = (
    *(
        f"{rank}_{pair}"
        for pair in ("edge_score", "flank_score", "tip_score")
        for rank in ("lower", "higher")
    ),
    "both_edge_scores",
    "inside_score",
    "inside_above_flanks",
    "inside_above_text",
    "least_inside_score",
    "inner_edge_lead",
    "best_inner_edge",
    "promise",
    "promise_above_rival",
    "promise_above_median",
    "best_promise",
)
_SURROUNDINGS = (
    *(
        f"{reach}_{measure}_{link}"
        for reach in ("near", "far")
        for measure in ("content", "pairs", "closeness")
        for link in ("bridge", "both_joins", "stronger_join", "bridge_above_joins")
    ),
    "halves_content",
    "halves_distance",
)
PASSAGE_COLUMNS: tuple[str, ...] = (
    "words",
    "share_of_text",
    "sentences",
    "sentences_to_text_edge",
    *WHOLE_TEXT_COLUMNS,
    *_APARTNESS,
    *(f"relative_{name}" for name in _APARTNESS),
    *SUMMARY_COLUMNS,
    *_FIRST_STAGE,
    *_SURROUNDINGS,
)


def passage_features(
    ranges: Ranges, signals: Signals, contrast: Contrast, sentences: SentenceFeatures
) -> Floats:
    ruler = contrast.ruler
    words = ruler.words(ranges)
    apart = _apartness(ranges, contrast)
    relative = np.empty_like(apart)
    sizes = size_class(words)
    for size in np.unique(sizes):
        typical = int(np.sqrt(SIZE_CLASSES[size] * SIZE_CLASSES[size + 1]))
        typical = min(typical, ruler.total // 3)
        samples = ruler.samples(typical, min(_SAMPLES, 2 * ruler.total // typical))
        centre, spread = centre_and_spread(_apartness(samples, contrast))
        relative[sizes == size] = (apart[sizes == size] - centre) / spread
    return table(
        [
            words,
            words / ruler.total,
            ranges.stop - ranges.first,
            np.minimum(ranges.first, ruler.sentences - ranges.stop).clip(max=3),
            np.tile(sentences.whole_text, (len(words), 1)),
            apart,
            relative,
            *sentences.summary(ranges),
            *_first_stage(ranges, signals, contrast),
            *_surroundings(ranges, contrast),
        ]
    )


def _apartness(ranges: Ranges, contrast: Contrast) -> Reals:
    """Each range against exactly the rest of its text."""
    words = contrast.ruler.words(ranges)
    share = (words / contrast.ruler.total)[:, None].clip(max=0.9)
    rest = -contrast.departure(ranges) * share / (1 - share)
    gap, rest_voice = contrast.departure(ranges) - rest, contrast.voice + rest
    voice = rest_voice + gap
    lengths = np.linalg.norm(voice, axis=1), np.linalg.norm(rest_voice, axis=1)
    return table(
        [
            *(contrast.separateness(name, ranges) for name in BUCKETS),
            np.log(np.square(gap).sum(axis=1) + 1e-6),
            (voice * rest_voice).sum(axis=1) / (lengths[0] * lengths[1] + 1e-6),
            lengths[0],
        ]
    )


def _first_stage(ranges: Ranges, signals: Signals, contrast: Contrast) -> list[Reals]:
    ruler = contrast.ruler
    mean = Means(signals.inside * ruler.lengths, ruler).over
    reach = ruler.words(ranges) // 3
    within = mean(ranges)
    flanks = mean(ruler.before(ranges.first, reach)), mean(ruler.after(ranges.stop, reach))
    tips = mean(ruler.after(ranges.first, reach)), mean(ruler.before(ranges.stop, reach))
    edges = signals.starts[ranges.first], signals.ends[ranges.stop]
    inner = np.array(
        [
            [scores[first + 1 : stop].max(initial=-12) for scores in (signals.starts, signals.ends)]
            + [signals.inside[first:stop].min()]
            for first, stop in zip(*ranges, strict=True)
        ]
    )
    rough = promise(ranges, signals, ruler)
    best_here = np.full(ruler.sentences, -np.inf)
    for at in np.argsort(rough):
        best_here[ranges.first[at] : ranges.stop[at]] = rough[at]
    rival = np.array([best_here[first:stop].max() for first, stop in zip(*ranges, strict=True)])
    return [
        *(np.sort(pair, axis=0).T for pair in (edges, flanks, tips)),
        edges[0] + edges[1],
        within,
        within - np.maximum(*flanks),
        within - mean(ruler.whole()),
        inner[:, 2],
        np.maximum(inner[:, 0] - edges[0], inner[:, 1] - edges[1]),
        inner[:, :2].max(axis=1),
        rough,
        rough - rival,
        rough - np.median(rough),
        np.full(len(rough), rough.max()),
    ]


def _surroundings(ranges: Ranges, contrast: Contrast) -> list[Reals]:
    """An insertion hangs together, and the text on its two sides joins up without it."""
    ruler = contrast.ruler
    words = ruler.words(ranges)
    middle = np.minimum(ruler.after(ranges.first, words // 2).stop, ranges.stop - 1)
    halves = Ranges(ranges.first, middle), Ranges(middle, ranges.stop)

    def shared(name: str, one: Ranges, other: Ranges) -> Reals:
        both = contrast.affinity(name, one, other) + contrast.affinity(name, other, one)
        return both / (ruler.words(one) + ruler.words(other) + 1)

    columns: list[Reals] = []
    reaches: tuple[int | Integers, ...] = (60, words.clip(300, 800))
    for reach in reaches:
        before, after = ruler.before(ranges.first, reach), ruler.after(ranges.stop, reach)
        head = Ranges(ranges.first, np.minimum(ruler.after(ranges.first, reach).stop, ranges.stop))
        tail = Ranges(np.maximum(ruler.before(ranges.stop, reach).first, ranges.first), ranges.stop)
        measures = [
            (shared(name, before, after), shared(name, before, head), shared(name, tail, after))
            for name in ("content", "pairs")
        ]
        neighbours = (before, after), (before, head), (tail, after)
        bridge, entry, leaving = (-contrast.distance(*pair) for pair in neighbours)
        for over, into, out_of in (*measures, (bridge, entry, leaving)):
            columns += [over, into + out_of, np.maximum(into, out_of), 2 * over - into - out_of]
    return [*columns, shared("content", *halves), contrast.distance(*halves)]
