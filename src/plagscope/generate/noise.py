"""Noisy areas: paragraphs of a host that are given an original's names, places and dates."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from plagscope.generate.news import Article
from plagscope.generate.similarity import content_words, dice
from plagscope.generate.tagger import LANGUAGE, Entity, load_tagger


@dataclass(frozen=True)
class Paragraph:
    text: str
    words: frozenset[str]
    entities: tuple[Entity, ...]
    spread: Counter[str]
    """How many entities it has of each class."""

    @classmethod
    def of(cls, text: str, entities: Sequence[Entity], language: str = LANGUAGE) -> "Paragraph":
        spread = Counter(entity.kind for entity in entities)
        return cls(text, content_words(text, language), tuple(entities), spread)


class Place(NamedTuple):
    paragraph: int
    noisy: str | None
    """The paragraph with the entities of its closest original, if that changes anything."""


def paragraphs_of(article: Article, *, tagger: Path | None) -> list[Paragraph]:
    """The recogniser knows one language, so other paragraphs get no entities."""
    known = article.language == LANGUAGE
    return [
        Paragraph.of(text, load_tagger(tagger).entities(text) if known else (), article.language)
        for text in article.paragraphs
    ]


def best_places(host: Sequence[Paragraph], originals: Sequence[Paragraph]) -> list[Place]:
    """The host's paragraphs, those that can take noise first, then the most alike first."""
    scored = []
    for number, paragraph in enumerate(host):
        likenesses = [likeness(paragraph, original) for original in originals]
        closest = max(range(len(originals)), key=likenesses.__getitem__)
        noisy = swap_entities(paragraph, originals[closest])
        unchanged = noisy == paragraph.text
        scored.append(
            (unchanged, -likenesses[closest], Place(number, None if unchanged else noisy))
        )
    return [place for *_, place in sorted(scored)]


def likeness(one: Paragraph, other: Paragraph) -> float:
    """Dice similarity, weighted by the cosine of the spreads of entity classes.

    The constants let either measure rank alone where the other is zero.
    """
    norms = math.hypot(*one.spread.values()) * math.hypot(*other.spread.values())
    shared = sum(count * other.spread[kind] for kind, count in one.spread.items())
    return (dice(one.words, other.words) + 0.05) * (shared / (norms or 1) + 0.01)


def swap_entities(paragraph: Paragraph, original: Paragraph) -> str:
    """Each entity gives way to the original's next one of its class, round-robin."""
    turns: dict[str, Iterator[str]] = {
        kind: cycle([entity.text for entity in original.entities if entity.kind == kind])
        for kind in original.spread
    }
    pieces, done = [], 0
    for entity in paragraph.entities:
        if entity.kind in turns:
            start, name = entity.span.start, next(turns[entity.kind])
            if not start or paragraph.text.endswith((". ", "? ", "! ", '." '), 0, start):
                name = name[0].upper() + name[1:]
            # "the U.S." may have ended the sentence, and "Inc." must not end it twice.
            rest = paragraph.text[entity.span.end : entity.span.end + 1]
            if rest == "." or (not rest and entity.text.endswith(".")):
                name = name.rstrip(".") + ("" if rest else ".")
            pieces += [paragraph.text[done:start], name]
            done = entity.span.end
    return "".join([*pieces, paragraph.text[done:]])
