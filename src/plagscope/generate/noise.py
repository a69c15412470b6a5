"""Noisy areas: paragraphs of a host that are given another story's names, places and dates."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from plagscope.generate.news import Article
from plagscope.generate.prose import article_for
from plagscope.generate.similarity import content_words, dice
from plagscope.generate.tagger import LANGUAGE, Entity, load_tagger

_ARTICLE = re.compile(r"\b[Aa]n? $")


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
    """The paragraph with the entities of its closest model, if that changes anything."""


def paragraphs_of(article: Article, *, tagger: Path | None) -> list[Paragraph]:
    """The recogniser knows one language, so other paragraphs get no entities."""
    known = article.language == LANGUAGE
    return [
        Paragraph.of(text, load_tagger(tagger).entities(text) if known else (), article.language)
        for text in article.paragraphs
    ]


def chosen_places(
    host: Sequence[Paragraph], originals: Sequence[Paragraph], summaries: Sequence[Paragraph]
) -> list[Place]:
    """The first takes a summary's entities and the next an original's, as in the paper's figure 7.

    Where either has none to give, the other stands in.
    """
    by_summary, by_original = (best_places(host, m) if m else [] for m in (summaries, originals))
    first = [place for place in by_summary[:1] if place.noisy]
    places: dict[int, Place] = {}
    for place in sorted([*first, *by_original, *by_summary], key=lambda place: not place.noisy):
        places.setdefault(place.paragraph, place)
    return list(places.values())


def best_places(host: Sequence[Paragraph], models: Sequence[Paragraph]) -> list[Place]:
    """The host's paragraphs, those that can take noise first, then the most alike first."""
    scored = []
    for number, paragraph in enumerate(host):
        likenesses = [likeness(paragraph, model) for model in models]
        closest = max(range(len(models)), key=likenesses.__getitem__)
        noisy = swap_entities(paragraph, models[closest])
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


def swap_entities(paragraph: Paragraph, model: Paragraph) -> str:
    """Each entity gives way to the model's next one of its class, round-robin."""
    turns: dict[str, Iterator[str]] = {
        kind: cycle([entity.text for entity in model.entities if entity.kind == kind])
        for kind in model.spread
    }
    text = paragraph.text
    gap_starts = [0, *(entity.span.end for entity in paragraph.entities)]
    gap_ends = [*(entity.span.start for entity in paragraph.entities), len(text)]
    before, *gaps = (text[start:end] for start, end in zip(gap_starts, gap_ends, strict=True))
    pieces = []
    for entity, after in zip(paragraph.entities, gaps, strict=True):
        name = entity.text
        if entity.kind in turns:
            before, name, after = _fitted(before, next(turns[entity.kind]), after)
            if entity.span.end == len(text) and text.endswith("."):
                name = name.rstrip(".") + "."
        pieces += [before, name]
        before = after
    return "".join([*pieces, before])


def _fitted(before: str, name: str, after: str) -> tuple[str, str, str]:
    """Mend the article, capital, stop and possessive that would betray a swap."""
    if article := _ARTICLE.search(before):
        before = f"{before[: article.start()]}{article_for(name, like=article[0])} "
    if not before or before.endswith((". ", "? ", "! ", '." ')):
        name = name[0].upper() + name[1:]
    if after.startswith("."):
        name = name.rstrip(".")
    if after.startswith("' ") and not name.endswith("s"):
        after = f"'s{after[1:]}"
    return before, name, after
