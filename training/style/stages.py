"""Fitting the three forests and the thresholds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np

from plagscope.learned.forest import Forest
from plagscope.model import Span
from plagscope.style.arrays import Integers, Ranges, Reals, logistic
from plagscope.style.background import UsualHabits
from plagscope.style.candidates import select
from plagscope.style.contrast import Contrast
from plagscope.style.detector import Proposer
from plagscope.style.flags import Thresholds
from plagscope.style.kernels import Floats
from plagscope.style.own_words import is_too_short
from plagscope.style.passage_features import PASSAGE_COLUMNS
from plagscope.style.sentence_features import EDGE_COLUMNS, INSIDE_COLUMNS, SentenceFeatures
from plagscope.style.streams import Streams, span_of, streams_of
from plagscope.text.analysis import analyse
from training.style.splicing import Sample

FALSE_ALARMS = {(0, 500): 0.03, (500, 1300): 0.03, (1300, 2500): 0.03, (2500, 10_000_000): 0.06}
"""For texts of so many words, the share of the clean ones that the thresholds let through."""
_SENTENCES_PER_CASE = 10


@dataclass(frozen=True)
class Proposed:
    """A sample's candidates, ready for the second stage."""

    name: str
    cases: tuple[Span, ...]
    words: int
    ranges: Ranges
    spans: list[Span]
    rows: Floats

    def overlaps(self) -> Reals:
        """Each candidate's best intersection over union with a case."""
        return np.array(
            [max((_overlap(span, case) for case in self.cases), default=0) for span in self.spans]
        )

    def scores(self, selector: Forest) -> Reals:
        return logistic(selector.predict(self.rows)) if self.spans else np.empty(0)

    def detections(self, scores: Reals, threshold: float) -> list[Span]:
        starts = dict(zip(self.ranges.first, (span.start for span in self.spans), strict=True))
        ends = dict(zip(self.ranges.stop, (span.end for span in self.spans), strict=True))
        return [Span(starts[a], ends[b]) for a, b, _ in select(self.ranges, scores, threshold)]


def fit_proposer(samples: Iterable[Sample], background: UsualHabits) -> Proposer:
    random = np.random.default_rng(0)
    inside_rows, inside_labels, edge_rows, edge_labels = [], [], [], []
    for sample in samples:
        streams = streams_of(analyse(sample.text))
        if is_too_short(streams.analysed):
            continue
        features = SentenceFeatures(Contrast(streams, background))
        cases = Ranges(*_boundaries(streams, np.array(sample.cases).reshape(-1, 2)).T)
        count = streams.ruler.sentences
        # Every case weighs about the same, as in the measure, and long texts do not swamp essays.
        labels, chances = np.zeros(count), np.full(count, min(0.25, 3 / count**0.5))
        for first, stop in zip(*cases, strict=True):
            chances[max(first - 4, 0) : stop + 4] = 0.3
        for first, stop in zip(*cases, strict=True):
            labels[first:stop] = 1
            chances[first:stop] = max(0.15, _SENTENCES_PER_CASE / max(stop - first, 1) / 2)
        kept = random.random(count) < chances
        inside_rows.append(features.inside()[kept])
        inside_labels.append(labels[kept])
        for rows, edges in zip(features.edges(), cases, strict=True):
            labels, chances = np.zeros(count + 1), np.full(count + 1, min(0.15, 2 / count**0.5))
            for edge in edges:
                chances[max(edge - 2, 0) : edge + 3] = 0.4
            labels[edges] = chances[edges] = 1
            kept = random.random(count + 1) < chances
            edge_rows.append(rows[kept])
            edge_labels.append(labels[kept])
    return Proposer(
        background,
        _forest(inside_rows, inside_labels, INSIDE_COLUMNS, trees=120, rate=0.12),
        _forest(edge_rows, edge_labels, EDGE_COLUMNS, trees=200, rate=0.1),
    )


def proposed(sample: Sample, proposer: Proposer) -> Proposed:
    streams = streams_of(analyse(sample.text))
    ranges, rows = Ranges(*np.empty((2, 0), np.int64)), np.empty((0, 0), np.float32)
    if not is_too_short(streams.analysed):
        _, ranges, rows = proposer.candidates(streams)
    spans = [span_of(streams.analysed, *pair) for pair in zip(*ranges, strict=True)]
    return Proposed(sample.name, sample.cases, streams.ruler.total, ranges, spans, rows)


def fit_selector(samples: Sequence[Proposed]) -> Forest:
    usable = [sample for sample in samples if sample.spans]
    rows, targets = [sample.rows for sample in usable], [sample.overlaps() for sample in usable]
    return _forest(rows, targets, PASSAGE_COLUMNS, trees=300, rate=0.05)


def fit_thresholds(samples: Sequence[Proposed], scores: Sequence[Reals]) -> Thresholds:
    """`scores` must come from a selector that has not seen the samples' hosts."""
    words, highest = np.array(
        [
            (sample.words, its_scores.max())
            for sample, its_scores in zip(samples, scores, strict=True)
            if sample.spans and not sample.cases
        ]
    ).T
    return quantiles(words, highest, FALSE_ALARMS)


def quantiles(words: Reals, highest: Reals, shares: dict[tuple[int, int], float]) -> Thresholds:
    """For each band of lengths, the score that its share of the clean texts reaches."""
    lengths, thresholds = [], []
    for (low, high), share in shares.items():
        band = (low <= words) & (words < high)
        lengths.append(int(np.median(words[band])))
        thresholds.append(round(float(np.quantile(highest[band], 1 - share)), 3))
    return Thresholds(lengths, thresholds)


def _forest(
    rows: list[Floats], targets: Sequence[Reals], columns: Sequence[str], trees: int, rate: float
) -> Forest:
    settings = {
        "objective": "cross_entropy",
        "learning_rate": rate,
        "max_depth": 6,
        "num_leaves": 40,
        "min_data_in_leaf": 60,
        "lambda_l2": 10,
        "feature_fraction": 0.4,
        "max_bin": 63,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "seed": 0,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(np.concatenate(rows), np.concatenate(targets))
    return Forest.from_lightgbm(lightgbm.train(settings, data, trees), columns)


def _boundaries(streams: Streams, offsets: Integers) -> Integers:
    """The sentence boundary nearest to each offset."""
    words = np.searchsorted(streams.analysed.starts, offsets)
    return np.asarray(np.abs(streams.ruler.words_before - words[..., None]).argmin(axis=-1))


def _overlap(one: Span, other: Span) -> float:
    return one.overlap(other) / (one.length + other.length - one.overlap(other))
