"""Choosing what is plagiarised: passages that stand exactly once among the sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from plagscope.generate.books import BookPart
from plagscope.generate.corpus import SourceText
from plagscope.generate.overlaps import Runs
from plagscope.generate.prose import Prose
from plagscope.model import Span

_ATTEMPTS = 40


@dataclass(frozen=True)
class TakenPassage:
    source: SourceText
    source_span: Span
    wording: str
    words: int


@dataclass(frozen=True, eq=False)
class Donor:
    source: SourceText
    prose: Prose
    wording: Prose
    repeated_before: NDArray[np.int64]
    """How many sentences before each one hold a run that stands elsewhere too."""

    @classmethod
    def of(cls, name: str, excerpt: BookPart, runs: Runs) -> "Donor":
        repeated = runs.sentences_sharing(excerpt.wording, times=2)
        source = SourceText(name, excerpt.prose.text, excerpt.language, excerpt.origin)
        return cls(source, excerpt.prose, excerpt.wording, np.cumsum([0, *repeated]))

    def passage(self, random: Random, words: float, longest: float) -> TakenPassage | None:
        """Whole sentences with at least `words` words and at most `longest`."""
        before = self.wording.words_before
        lasts = before.searchsorted(before[:-1] + words)
        firsts = np.flatnonzero(lasts < len(before))
        lasts = lasts[firsts]
        fitting = (before[lasts] - before[firsts] <= longest) & (
            self.repeated_before[lasts] == self.repeated_before[firsts]
        )
        if not fitting.any():
            return None
        chosen = random.choice(np.flatnonzero(fitting).tolist())
        first, last = int(firsts[chosen]), int(lasts[chosen])
        length = int(before[last] - before[first])
        return TakenPassage(
            self.source, self.prose.span(first, last), self.wording.slice(first, last), length
        )


def draw_passage(
    random: Random,
    donors: Sequence[Donor],
    words: float,
    limits: tuple[float, float],
    taken: Sequence[TakenPassage],
) -> TakenPassage | None:
    """A passage of about so many words that overlaps none taken. Failures shorten the aim."""
    shortest, longest = limits
    for _ in range(_ATTEMPTS):
        # Whole sentences seldom meet a narrow range exactly.
        passage = random.choice(donors).passage(random, words, max(longest, 1.2 * shortest))
        if passage and not any(
            other.source is passage.source and other.source_span.overlap(passage.source_span)
            for other in taken
        ):
            return passage
        words = max(shortest, 0.95 * words)
    return None
