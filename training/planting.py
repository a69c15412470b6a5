"""Submissions put together from a classmate's essay, its rewrite and an honest essay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from plagscope.model import Span
from plagscope.text.analysis import analyse
from training.assignments import Part, Rewrite

_OPENERS = (
    *("In this essay I will argue that", "It is important to note that", "On the other hand,"),
    *("It could be argued that", "In conclusion, it can be said that", "First of all,"),
    *("The purpose of this paper is to show that", "There is no doubt that", "To sum up,"),
    *("It is widely believed that", "Another point worth making is that", "As a result of this,"),
    *("It should also be borne in mind that", "From my point of view,", "Last but not least,"),
    *("Taking everything into account, I believe that", "The evidence suggests that"),
    *("One of the main reasons for this is that", "It goes without saying that"),
    *("There are many people who would say that", "As has already been mentioned,"),
    *("The results of this study indicate that", "In spite of this, the fact remains that"),
    *("To begin with, I would like to point out that", "What is more, it is clear that"),
    *("This essay will discuss the ways in which", "Having said that, we must remember that"),
)


@dataclass(frozen=True)
class Planted:
    text: str
    borrowed: tuple[tuple[Span, Span], ...]
    """Each part that comes from the original, and where it stands there."""

    @property
    def stretch(self) -> tuple[Span, Span]:
        """From the first borrowed part to the last, on both sides."""
        ours, theirs = (
            Span(min(span.start for span in side), max(span.end for span in side))
            for side in zip(*self.borrowed, strict=True)
        )
        return ours, theirs


def sentences(text: str) -> list[Part]:
    words = analyse(text)
    starts = [*words.starts[words.sentence_bounds[:-1]].tolist(), len(text)]
    return [Part(text[start:end].strip(), Span(start, end)) for start, end in pairwise(starts)]


def assembled(parts: Iterable[Part]) -> Planted:
    text, borrowed = "", []
    for part in parts:
        if part.of:
            borrowed.append((Span(len(text), len(text) + len(part.text)), part.of))
        text += part.text + (" " if part.text[-1] in '.!?"”,' else ". ")
    return Planted(text, tuple(borrowed))


def passage_of(rewrite: Rewrite, words: int, random: Random) -> list[Part]:
    """Parts that follow each other in the original too, of about this many words."""
    parts = sorted((part for part in rewrite.parts if part.of), key=lambda part: part.of)
    first = random.randrange(len(parts))
    last = first + 1
    while sum(len(p.text.split()) for p in parts[first:last]) < words and last - first < len(parts):
        first, last = (first, last + 1) if last < len(parts) else (first - 1, last)
    return parts[first:last]


def copy_of(original: str, random: Random) -> list[Part]:
    """A few of its sentences in a row."""
    parts = sentences(original)
    first = random.randrange(len(parts))
    return parts[first : first + random.randint(2, 6)]


def in_place(original: str, parts: Sequence[Part]) -> str:
    """An honest essay whose writer has polished one passage."""
    before, after = original[: parts[0].of.start], original[parts[-1].of.end :]
    return before + assembled(parts).text + after.lstrip(".!? ")


def reordered(parts: Sequence[Part], random: Random) -> list[Part]:
    """Backwards, at random, or as blocks of a few sentences in another order."""
    size = random.choice((0, 1, 2, 3, 4))
    if not size:
        return list(reversed(parts))
    blocks = [parts[first : first + size] for first in range(0, len(parts), size)]
    return [part for block in random.sample(blocks, len(blocks)) for part in block]


def lightened(parts: Sequence[Part], original: str, random: Random) -> list[Part]:
    """A weaker disguise: some parts keep the original's sentences, give or take some words."""
    kept, changed = random.choice((0.4, 1.0, 1.0)), random.choice((0, 0.06, 0.15, 0.3))
    light = []
    for part in parts:
        if not part.of or random.random() > kept:
            light.append(part)
            continue
        others = [word for word in part.text.split() if word.isalpha()]
        for text, span in sentences(original[slice(*part.of)]):
            words = (
                " ".join(random.sample(others, random.randint(0, 1)))
                if word.isalpha() and random.random() < changed
                else word
                for word in text.split()
            )
            if edited := " ".join(filter(None, words)):
                light.append(Part(edited, Span(*(part.of.start + offset for offset in span))))
    return light


def spliced(parts: Sequence[Part], host: str, random: Random) -> list[Part]:
    """Patchwriting: some parts get a clause of the host's before or after them."""
    clauses = [part.text.split() for part in sentences(host)]
    patched = []
    for part in parts:
        clause, side = random.choice(clauses), random.random()
        size = random.randint(5, 12)
        if side < 0.25:
            patched += [Part(" ".join(clause[:size]).rstrip(".!?") + ",", None), part]
        elif side < 0.5:
            opened = part._replace(text=part.text.rstrip(".!?") + ",")
            patched += [opened, Part(" ".join(clause[-size:]), None)]
        else:
            patched.append(part)
    return patched


def within(host: str, parts: Sequence[Part], random: Random, strays: int = 0) -> Planted:
    """The parts inside the host, with so many of the host's sentences moved in among them."""
    own, parts = [Part(part.text, None) for part in sentences(host)], list(parts)
    for _ in range(min(strays, len(own) - 1, len(parts) - 1)):
        parts.insert(random.randrange(1, len(parts)), own.pop(random.randrange(len(own))))
    place = random.randint(0, len(own))
    return assembled([*own[:place], *parts, *own[place:]])


def with_the_same_openers(text: str, other: str, random: Random) -> tuple[str, str]:
    """A decoy: sentences of two unrelated texts start with the same formulas, in the same order."""
    sides = [[part.text for part in sentences(each)] for each in (text, other)]
    count = min(random.randint(3, 9), *map(len, sides))
    openers = random.sample(_OPENERS, count)
    margin = random.choice((0, 0, 3, 30))
    decoys = []
    for side in sides:
        first = random.randint(0, len(side) - count)
        for place, opener in enumerate(openers, first):
            side[place] = f"{opener} {side[place][0].lower()}{side[place][1:]}"
        decoys.append(" ".join(side[max(0, first - margin) : first + count + margin]))
    return decoys[0], decoys[1]
