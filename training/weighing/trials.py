"""Texts and the pools that they are weighed against, with the truth for each pair."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from plagscope.model import Span
from training import planting
from training.assignments import Assignment, Part, Rewrite, classes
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
    kind: str
    """`class` if the queries are the pool's own texts, and given wording is set aside."""
    pool: Sequence[str]
    queries: list[Query] = field(default_factory=list)


def essay_trials(assignment: Assignment) -> Iterator[Trial]:
    random, essays = Random(assignment.name), assignment.essays
    corpus = "dipper" if assignment.name.startswith("dipper") else "classes"
    rewrites = assignment.rewrites if corpus == "classes" else assignment.rewrites[:6]

    def trial(kind: str, pool: Sequence[str], queries: list[Query]) -> Trial:
        return Trial(corpus, assignment.fold, kind, pool, queries)

    if corpus == "classes":
        for share in range(2):
            yield trial("class", *_a_class(essays, rewrites[share::2], len(essays), 4, random))
    for rewrite in rewrites:
        size = random.choice((3, 5, 8, 14, 22))
        yield trial("class", *_a_class(essays, [rewrite], size, 2, random))
        # Last year's essays, or what retrieval names of them: nothing is set aside here.
        others = [essay for n, essay in enumerate(essays) if n != rewrite.original]
        random.shuffle(others)
        original = essays[rewrite.original]
        for size in (0, random.choice((2, 4, 10, 20))):
            spare, pool = others[size:] or others[-1:], others[: min(size, len(others) - 1)]
            if size and random.random() < 0.4:
                pool = [random.choice(random.choice(classes()).essays) for _ in pool]
            cheats = [_cheating(rewrite, original, random.choice(spare), random) for _ in range(2)]
            queries = [Query(cheat.text, {0: cheat.borrowed}) for cheat in cheats]
            queries += map(Query, random.sample(spare, min(3, len(spare))))
            if corpus == "classes":
                polished = random.choice([r for r in rewrites if r.original != rewrite.original])
                if essays[polished.original] not in pool:
                    queries.append(Query(planting.assembled(polished.parts).text))
            yield trial("sources", [original, *pool], queries)
    for _ in range(12):
        elsewhere = random.choice(random.choice([assignment, *classes()]).essays)
        if (own := random.choice(essays)) != elsewhere:
            text, source = planting.with_the_same_openers(own, elsewhere, random)
            yield trial("sources", [source], [Query(text)])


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
    queries = random.sample(queries, -(-len(queries) * 2 // 3))
    for place, rewrite in enumerate(rewrites):
        for _ in range(uses):
            host = random.randrange(len(originals), len(pool))
            cheat = _cheating(rewrite, pool[place], pool[host], random)
            queries.append(Query(cheat.text, {place: cheat.borrowed}, frozenset([host])))
    return pool, queries


def _cheating(rewrite: Rewrite, original: str, host: str, random: Random) -> Planted:
    whole = random.random() < 0.35 or len(rewrite.parts) == 1
    parts: Sequence[Part] = rewrite.parts
    if not whole:
        parts = planting.passage_of(rewrite, random.choice((50, 70, 70, 100, 180)), random)
    if random.random() < 0.12:
        parts = planting.lightened(parts, original, random)
    if not whole and random.random() < 0.1:
        parts = random.sample(parts, len(parts))
    return planting.assembled(parts) if whole else planting.within(host, parts, random)
