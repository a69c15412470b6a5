"""Searching a full-text index for a text, with a few rare words from each stretch of it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from plagscope.sources.protocol import Inquiry
from plagscope.text.analysis import AnalysedText
from plagscope.weigh.units import unit_bounds

RESULTS_A_QUERY = 3
_STRETCH_WORDS, _WIDEST_STRETCH = 15, 120
_QUERY_WORDS, _RESERVE_WORDS = 3, 2
_LEAST_WEIGHT = 0.35
_ARTICLES, _WORDS_AN_ARTICLE, _MOST_ARTICLES = 4, 250, 60


def best_articles(
    inquiry: Inquiry,
    search: Callable[[str], Sequence[str]],
    most_stretches: int,
    private: Collection[str] = (),
) -> list[str]:
    """`search` gives the first few articles that have all the words of a query."""
    text = inquiry.prose.words
    width = max(_STRETCH_WORDS, -(-len(text) // most_stretches))
    if width > _WIDEST_STRETCH:
        inquiry.unchecked.append(
            f"This text is too long to look up in full: it was searched for at {most_stretches} "
            "places, so a short passage may be missed."
        )
    votes: Counter[str] = Counter()
    for words in _rare_words(text, width, private):
        # The rarest word may be a misspelling, or one that the writer put in.
        queries = dict.fromkeys(map(_query, (words[:_QUERY_WORDS], words[-_QUERY_WORDS:])))
        found = next(filter(None, map(search, queries)), ())
        for rank, article in enumerate(found):
            votes[article] += (RESULTS_A_QUERY - rank) * (2 if len(found) < RESULTS_A_QUERY else 1)
    wanted = min(_MOST_ARTICLES, _ARTICLES + len(text) // _WORDS_AN_ARTICLE)
    return [article for article, _ in votes.most_common(wanted)]


def _rare_words(text: AnalysedText, width: int, private: Collection[str]) -> Iterator[list[str]]:
    """For each stretch, the rarest first. Stretches end with sentences, as borrowing does."""
    bounds = unit_bounds(text)
    cuts = np.union1d(bounds[bounds.searchsorted(np.arange(0, len(text), width))], bounds[-1:])
    for first, last in pairwise(cuts.tolist()):
        own = np.arange(first, last)
        lengths = text.ends[own] - text.starts[own]
        by_rarity = own[np.lexsort((-lengths, -text.weights[own]))]
        rare = by_rarity[text.weights[by_rarity] >= _LEAST_WEIGHT]
        spellings = {text.stems[n]: text.lexicon.spellings[text.rows[n]] for n in rare}
        words = [w for w in spellings.values() if not (w in private or any(map(str.isdigit, w)))]
        if len(words) >= _QUERY_WORDS:
            yield words[: _QUERY_WORDS + _RESERVE_WORDS]


def _query(words: Sequence[str]) -> str:
    """In alphabetical order, so that it is no phrase of the writer's."""
    return " ".join(sorted(words))
