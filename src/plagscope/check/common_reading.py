"""Two essays that draw on one reading resemble each other, but not word for word."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from plagscope.align.copies import SHORTEST_COPY
from plagscope.check.explanations import Explanation
from plagscope.model import Alignment, Document, Link, Span
from plagscope.model.document import covered, union
from plagscope.text.analysis import AnalysedText

ECHO = "One of the two draws on a source here, which may be why they are alike."

# What a classmate must explain besides: in characters, and beside what the readings explain.
_LEAST_BESIDES, _LEAST_SHARE_BESIDES = 300, 0.5


def without_echoes(
    explanations: Sequence[Explanation],
    text: AnalysedText,
    from_readings: Callable[[Document], Sequence[Span]],
) -> Iterator[Explanation]:
    """A classmate's rewording is uncertain if, on either side, sources explain most of it.

    `from_readings` gives what they explain of a classmate's text.
    """
    ours = union(
        link.span
        for holder, found in explanations
        if holder.origin in ("source", "index") and holder.excluded in (None, "uncertain")
        for link in found.links
    )
    for each in explanations:
        holder, found = each
        is_reworded = holder.origin == "peer" and found.kind not in ("verbatim", "edited")
        if not is_reworded or not (
            _is_an_echo(found, ours)
            or any(_is_an_echo(side, from_readings(holder.document)) for side in found.turned()[:1])
        ):
            yield each
            continue
        yield Explanation(replace(holder, excluded="uncertain", notes=(ECHO,)), found)
        if links := tuple(_long_copies([each], text)):
            odds = (math.inf,) * len(links)
            yield Explanation(holder, replace(found, kind="edited", links=links, link_odds=odds))


def _is_an_echo(found: Alignment, from_sources: Sequence[Span]) -> bool:
    explained = covered(found.span, from_sources)
    besides = sum(link.span.length - covered(link.span, from_sources) for link in found.links)
    return explained > 0 and besides < max(_LEAST_BESIDES, _LEAST_SHARE_BESIDES * explained)


def classmates_wording(
    explanations: Sequence[Explanation], text: AnalysedText
) -> NDArray[np.bool_]:
    """The words that a classmate has as they stand, and no source does."""
    counting = [each for each in explanations if not each.holder.excluded]
    shared = _long_copies((each for each in counting if each.holder.origin == "peer"), text)
    read = _copies(each for each in counting if each.holder.origin in ("source", "index"))
    return text.mask_of(link.span for link in shared) & ~text.mask_of(link.span for link in read)


def _copies(explanations: Iterable[Explanation]) -> Iterator[Link]:
    for _, found in explanations:
        pairs = zip(found.links, found.link_odds, strict=False)
        yield from (link for link, log_odds in pairs if log_odds == math.inf)


def _long_copies(explanations: Iterable[Explanation], text: AnalysedText) -> list[Link]:
    """Those that lie in a stretch of copied words that is evidence by itself."""
    links = list(_copies(explanations))
    copied = np.pad(text.mask_of(link.span for link in links), 1)
    firsts, lasts = np.flatnonzero(np.diff(copied)).reshape(-1, 2).T
    return [
        link
        for link in links
        for run in [lasts.searchsorted(text.words_in(link.span)[0], "right")]
        if lasts[run] - firsts[run] >= SHORTEST_COPY
    ]
