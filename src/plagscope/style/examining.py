"""Which of the two detectors is heard, at each length of text and of passage."""

from collections.abc import Iterator, Sequence

from plagscope.style.arrays import Reals, logistic
from plagscope.style.detector import Detector
from plagscope.style.essay.detector import EssayDetector
from plagscope.style.flags import Flag, joined
from plagscope.style.manner import manner_of
from plagscope.style.own_words import is_too_short, own_words
from plagscope.style.streams import Streams, span_of, streams_of
from plagscope.style.usage import shipped_usage
from plagscope.text.analysis import analyse

LONGEST_ESSAY_WORDS = 10_000
"""The network sets each sentence against every other, so its cost must have a bound."""
_LONG_TEXT_WORDS = 1300
_LONG_PASSAGE_WORDS = 150
_FEWEST_WORDS = 10
"""A shorter passage has no habits to show."""


def examined(
    streams: Streams, detector: Detector, essays: EssayDetector
) -> tuple[Reals, list[Flag]]:
    """How unusual each sentence is, and the flags.

    The forests bound a long passage best. They also flag more honest essays than the network, so in
    a short text they are heard only once its alarm sounds.
    """
    words = streams.ruler.total
    signals, flags = detector.detect(streams)
    if words > LONGEST_ESSAY_WORDS:
        return logistic(signals.inside), flags
    found = essays.examine(manner_of(streams, shipped_usage()), signals)
    threshold = essays.thresholds.at(words)
    unusual = found.unusual(threshold)
    before = streams.ruler.words_before
    long = [f for f in flags if before[f.stop] - before[f.first] >= _LONG_PASSAGE_WORDS]
    if words < _LONG_TEXT_WORDS:
        flags = long = long if found.alarm >= threshold else []
    for first, stop, score in flags:
        unusual[first:stop] = unusual[first:stop].clip(min=score)
    further = _further(streams, long, detector, essays) if long else found.flags(threshold)
    flags = joined([*flags, *further])
    return unusual, [f for f in flags if before[f.stop] - before[f.first] >= _FEWEST_WORDS]


def _further(
    streams: Streams, flags: Sequence[Flag], detector: Detector, essays: EssayDetector
) -> Iterator[Flag]:
    """What the network finds once these passages are gone, and cast no doubt on the rest."""
    text = streams.analysed
    spans = [span_of(text, first, stop) for first, stop, _ in flags]
    rest = analyse(own_words(text.text, spans))
    if is_too_short(rest):
        return
    remaining = streams_of(rest)
    manner, signals = manner_of(remaining, shipped_usage()), detector.proposer.signals(remaining)
    starts = text.starts[text.sentence_bounds[:-1]]
    for first, stop, score in essays.examine(manner, signals).flags(
        essays.thresholds.at(len(rest))
    ):
        start, end = rest.span(*rest.sentence_bounds[[first, stop]])
        yield Flag(
            int(starts.searchsorted(start, "right")) - 1, int(starts.searchsorted(end)), score
        )
