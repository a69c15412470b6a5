"""Texts and the pools that they are weighed against, with the truth for each pair.

A trial holds texts of its own fold alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from plagscope.model import Span
from plagscope.weigh.candidates import Occasion
from plagscope.weigh.units import Meanings
from training import planting
from training.assignments import Assignment, Part, Rewrite
from training.planting import Planted

Borrowed = tuple[tuple[Span, Span], ...]


@dataclass(frozen=True, eq=False)
class Query:
    text: str
    borrowed: Mapping[int, Borrowed] = field(default_factory=dict)
    """By the number of the pool's text that it comes from."""
    skip: frozenset[int] = frozenset()
    """Texts of the pool that it must not be compared with, as they are its own."""


@dataclass(frozen=True)
class Trial:
    corpus: str
    fold: int
    occasion: Occasion
    """Among classmates, the queries are the pool's own texts, and given wording is set aside."""
    meanings: Meanings
    pool: Sequence[str]
    queries: list[Query] = field(default_factory=list)


def essay_trials(
    corpus: str, assignment: Assignment, others: Sequence[Assignment], meanings: Meanings
) -> Iterator[Trial]:
    """`others` give essays on other questions."""
    random, essays = Random(f"{assignment.name} {meanings.name}"), assignment.essays
    rewrites = assignment.rewrites[:6] if corpus == "dipper" else assignment.rewrites
    strangers = [e for each in others if each.fold == assignment.fold for e in each.essays]

    def trial(occasion: Occasion, pool: Sequence[str], queries: list[Query]) -> Trial:
        return Trial(corpus, assignment.fold, occasion, meanings, pool, queries)

    if corpus != "dipper":
        yield trial(Occasion.CLASSMATES, *_a_class(essays, rewrites, len(essays), 5, random))
    for original in sorted({rewrite.original for rewrite in assignment.rings}):
        ring = [r for r in (*assignment.rings, *rewrites) if r.original == original]
        for size in (0, 2, 6, 15, len(essays)):
            yield trial(Occasion.CLASSMATES, *_a_ring(essays, ring, size, random))
    for rewrite in rewrites:
        size = random.choice((2, 3, 3, 5, 8, 14, 22))
        yield trial(Occasion.CLASSMATES, *_a_class(essays, [rewrite], size, 2, random))
        few = random.sample(essays, random.choice((2, 3, 3, 4, 6)))
        honest = [Query(essay, skip=frozenset([place])) for place, essay in enumerate(few)]
        yield trial(Occasion.CLASSMATES, few, honest)
        # Last year's essays, or what retrieval names of them: nothing is set aside here.
        classmates = [essay for n, essay in enumerate(essays) if n != rewrite.original]
        random.shuffle(classmates)
        original = essays[rewrite.original]
        for size in (0, random.choice((2, 4, 10, 20))):
            size = min(size, len(classmates) - 1)
            spare, pool = classmates[size:], classmates[:size]
            if random.random() < 0.4:
                pool = random.sample([e for e in strangers if e not in essays], size)
            cheats = [_cheating(rewrite, original, random.choice(spare), random) for _ in range(2)]
            queries = [Query(cheat.text, {0: cheat.borrowed}) for cheat in cheats]
            queries += map(Query, random.sample(spare, min(2 if size else 4, len(spare))))
            polished = random.choice([r for r in rewrites if r.original != rewrite.original])
            if corpus != "dipper" and essays[polished.original] not in pool:
                queries.append(Query(_polished(polished, essays[polished.original], random)))
            yield trial(Occasion.SOURCE, [original, *pool], queries)
    for _ in range(12):
        own, elsewhere = random.choice(essays), random.choice(random.choice((essays, strangers)))
        if own != elsewhere and corpus != "world-classes":
            own, elsewhere = planting.with_the_same_openers(own, elsewhere, random)
        if own != elsewhere:
            yield trial(Occasion.SOURCE, [elsewhere], [Query(own)])


def _a_class(
    essays: Sequence[str], rewrites: Sequence[Rewrite], size: int, uses: int, random: Random
) -> tuple[list[str], list[Query]]:
    """Each cheating essay is checked from outside the class, as if it were the only one."""
    originals = [rewrite.original for rewrite in rewrites]
    others = [number for number in range(len(essays)) if number not in originals]
    random.shuffle(others)
    members = [*originals, *others[: max(1, size - len(originals))]]
    pool = [essays[number] for number in members]
    queries = [Query(essay, skip=frozenset([place])) for place, essay in enumerate(pool)]
    queries = queries if len(rewrites) > 1 else random.sample(queries, min(len(queries), 3))
    for place, rewrite in enumerate(rewrites):
        for _ in range(uses):
            host = random.randrange(len(originals), len(pool))
            cheat = _cheating(rewrite, pool[place], pool[host], random)
            queries.append(Query(cheat.text, {place: cheat.borrowed}, frozenset([host])))
        queries.append(Query(_polished(rewrite, pool[place], random), skip=frozenset([place])))
    return pool, queries


def _a_ring(
    essays: Sequence[str], ring: Sequence[Rewrite], size: int, random: Random
) -> tuple[list[str], list[Query]]:
    """An essay and several rewrites of it, all or one passage, among so many honest essays."""
    original = essays[ring[0].original]
    honest = random.sample([essay for essay in essays if essay != original], len(essays) - 1)
    members = [planting.assembled(rewrite.parts) for rewrite in ring]
    if random.random() < 0.4:
        start = random.randrange(len(original) // 2)
        passage = Span(start, start + 600)
        parts = [[p for p in r.parts if p.of and p.of.overlap(passage)] for r in ring]
        members = [planting.within(honest.pop(), own, random) for own in parts if own]
    queries = [
        Query(
            member.text,
            {0: member.borrowed}
            | {n: _between(member, other) for n, other in enumerate(members, 1) if n != place},
            frozenset([place]),
        )
        for place, member in enumerate(members, 1)
    ]
    return [original, *(member.text for member in members), *honest[:size]], queries


def _between(one: Planted, other: Planted) -> Borrowed:
    return tuple((a, b) for a, of in one.borrowed for b, too in other.borrowed if of.overlap(too))


def _polished(rewrite: Rewrite, original: str, random: Random) -> str:
    """A writer's own essay in a model's words must not resemble a classmate's any more for it."""
    if random.random() < 0.4:
        return planting.assembled(rewrite.parts).text
    return planting.in_place(original, planting.passage_of(rewrite, 80, random))


def _cheating(rewrite: Rewrite, original: str, host: str, random: Random) -> Planted:
    if random.random() < 0.05:
        return planting.within(host, planting.copy_of(original, random), random)
    whole = random.random() < 0.27 or len(rewrite.parts) == 1
    parts: Sequence[Part] = rewrite.parts
    if not whole:
        parts = planting.passage_of(rewrite, random.choice((50, 70, 70, 100, 180)), random)
    if random.random() < 0.12:
        parts = planting.lightened(parts, original, random)
    if random.random() < 0.1:
        parts = planting.reordered(parts, random)
    return planting.assembled(parts) if whole else planting.within(host, parts, random)
