"""Documents with known insertions, made by putting sentences of one text into another."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from plagscope.model import Span
from plagscope.text.tokens import STOP
from training.bags import topic_cosines
from training.style.texts import Text

_ONE_TOPIC_SHARE = {"book": 0.15, "article": 0.6}
_NEAREST = 5


@dataclass(frozen=True)
class Sample:
    name: str
    text: str
    cases: tuple[Span, ...]


class Splicer:
    def __init__(self, texts: Sequence[Text], seed: int) -> None:
        self._texts = texts
        self._random = random.Random(seed)
        self._by_genre = {
            genre: [text for text in texts if text.genre == genre] for genre in ("book", "article")
        }
        self._nearest = {
            text: near for group in self._by_genre.values() for text, near in by_topic(group)
        }

    def books(self, count: int, clean: float = 0.5) -> Iterator[Sample]:
        books = self._by_genre["book"]
        weights = [min(len(book.analysed), 40_000) ** 0.6 for book in books]
        for number, host in enumerate(self._random.choices(books, weights, k=count)):
            words = self._log_uniform(8_000, 90_000)
            cases = 1 + min(int(self._random.expovariate(0.5)), 9)
            yield self._spliced(f"book-{number}", host, words, self._unless(clean, cases))

    def essays(
        self,
        count: int,
        clean: float = 0.5,
        words: tuple[int, int] = (200, 3000),
        one_topic: bool | None = None,
    ) -> Iterator[Sample]:
        """With `one_topic`, every insertion comes from a text on a nearby subject, or none need."""
        for number in range(count):
            wanted = self._log_uniform(*words)
            genre = self._by_genre["book" if self._random.random() < 0.4 else "article"]
            host = self._random.choice([text for text in genre if len(text.analysed) >= wanted])
            cases = self._unless(clean, self._random.choice((1, 1, 2)))
            yield self._spliced(f"essay-{number}", host, wanted, cases, one_topic)

    def _spliced(
        self, name: str, host: Text, words: int, cases: int, one_topic: bool | None = None
    ) -> Sample:
        cuts = self._excerpt(host, words)
        room = int(0.7 * min(words, len(host.analysed)))
        places = sorted(self._random.sample(cuts, min(cases, len(cuts))))
        lengths = []
        for _ in places:
            lengths.append(self._log_uniform(35, min(room, 5000)) if room > 35 else 0)
            room -= lengths[-1]
        self._random.shuffle(lengths)
        text, spans, reached = "", [], cuts[0]
        for place, length in zip(places, lengths, strict=True):
            if length:
                donor = self._donor(host, length, one_topic)
                taken = self._excerpt(donor, length)
                passage = donor.analysed.text[taken[0] : taken[-1]].strip()
                text = f"{text}{host.analysed.text[reached:place]}".rstrip() + " "
                spans.append(Span(len(text), len(text) + len(passage)))
                text, reached = f"{text}{passage} ", place
        text += host.analysed.text[reached : cuts[-1]]
        return Sample(f"{host.name}#{name}", text, tuple(spans))

    def _donor(self, host: Text, words: int, one_topic: bool | None) -> Text:
        if one_topic is None:
            one_topic = self._random.random() < _ONE_TOPIC_SHARE[host.genre]
        if one_topic:
            return self._random.choice(self._nearest[host])
        pool = self._by_genre[host.genre] if self._random.random() < 0.9 else self._texts
        return self._random.choice(
            [text for text in pool if text is not host and len(text.analysed) >= words]
        )

    def _excerpt(self, text: Text, words: int) -> list[int]:
        """The offsets between the sentences of a random stretch of about so many words."""
        analysed = text.analysed
        bounds = analysed.sentence_bounds
        # A cut inside an overlong sentence would give the insertion away.
        bounds = np.r_[bounds[:-1][analysed.breaks[bounds[:-1]] == STOP], len(analysed)]
        last_start = np.searchsorted(bounds, max(len(analysed) - words, 0), "right") - 1
        first = self._random.randint(0, int(last_start))
        stop = np.searchsorted(bounds, bounds[first] + words)
        return [
            analysed.text.rfind(" ", 0, analysed.starts[word]) + 1
            if word < len(analysed)
            else len(analysed.text)
            for word in bounds[first : stop + 1]
        ]

    def _unless(self, chance: float, cases: int) -> int:
        return 0 if self._random.random() < chance else cases

    def _log_uniform(self, low: int, high: int) -> int:
        return int(math.exp(self._random.uniform(math.log(low), math.log(high))))


def by_topic(texts: Sequence[Text]) -> Iterator[tuple[Text, list[Text]]]:
    """Each text with those nearest to it."""
    cosines = topic_cosines([text.analysed for text in texts])
    np.fill_diagonal(cosines, -1)
    for text, row in zip(texts, cosines, strict=True):
        yield text, [texts[other] for other in np.argsort(-row)[:_NEAREST]]
