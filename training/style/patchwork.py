"""Texts with short passages by others put in, from one up to a third of the text in many pieces."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from random import Random
from typing import Literal

from plagscope.model import Span
from plagscope.text.analysis import analyse
from plagscope.text.tokens import STOP
from training.style.splicing import Sample, by_topic
from training.style.students import Group
from training.style.texts import Text, unquoted

Amount = Literal["none", "one", "many"]
Kind = Literal["classmates", "rewrites", "readings"]
_SENTENCES = (1, 2, 3, 4, 5, 6)
_ENDED = re.compile(r"[.!?]\W*\Z")


@cache
def sentences(text: str, has_quotations: bool = True) -> tuple[str, ...]:
    """Cut at full stops only: a cut inside an overlong sentence would give an insertion away."""
    text = " ".join((text if has_quotations else unquoted(text)).split())
    words = analyse(text)
    firsts = words.sentence_bounds[1:-1]
    cuts = [text.rfind(" ", 0, at) + 1 for at in words.starts[firsts[words.breaks[firsts] == STOP]]]
    return tuple(text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)]))


def patched(
    name: str, host: Sequence[str], donors: Sequence[Sequence[str]], amount: Amount, random: Random
) -> Sample:
    """Passages go between the host's sentences, and in some texts they replace as many."""
    passages = _passages(donors, amount, _words(host), random)
    last = len(host) + bool(_ENDED.search(host[-1]))
    places = range(random.random() > 0.3, last)
    chosen = dict(zip(random.sample(places, min(len(passages), len(places))), passages))  # noqa: B905
    replaces = random.random() < 0.25
    text, cases, skipped = "", [], 0
    for place, sentence in enumerate([*host, ""]):
        if passage := chosen.get(place):
            cases.append(Span(len(text), len(text) + len(" ".join(passage))))
            text += " ".join(passage) + " "
            skipped = replaces * min(len(passage), 3)
        if skipped and place + 1 not in chosen:
            skipped -= 1
        else:
            text += sentence + " "
    return Sample(name, text.rstrip(), tuple(cases))


def _passages(
    donors: Sequence[Sequence[str]], amount: Amount, host_words: int, random: Random
) -> list[Sequence[str]]:
    if amount == "none":
        return []
    if random.random() < 0.4:
        donors = random.sample(donors, min(random.choice((1, 1, 2)), len(donors)))
    if amount == "one":
        count = random.choice((*_SENTENCES, 3, 4, 5, 6, random.randint(7, 8 + host_words // 50)))
        return [_run(random.choice(donors), count, random)]
    room, longest = host_words * random.uniform(0.15, 0.5), random.choice((3, 4, 6, 6))
    passages: list[Sequence[str]] = []
    used: set[str] = set()
    for _ in range(10 + host_words // 20):
        passage = _run(random.choice(donors), random.choice(_SENTENCES[:longest]), random)
        if used.isdisjoint(passage) and _words(passage) <= room:
            passages.append(passage)
            used.update(passage)
            room -= _words(passage)
        if room < 15:
            break
    return passages


def _run(donor: Sequence[str], count: int, random: Random) -> Sequence[str]:
    """The first sentence may hold a title and the last may lack its stop, so both stay behind."""
    first = random.randint(1, max(len(donor) - 1 - count, 1))
    return donor[first : min(first + count, len(donor) - 1)]


def _words(parts: Sequence[str]) -> int:
    return sum(part.count(" ") + 1 for part in parts)


def thinned(host: Sequence[str], random: Random) -> Sequence[str]:
    """Often cropped, or with the holes that matched passages leave."""
    kept = list(host)
    if random.random() < 0.4:
        spare = len(kept) // 4
        kept = kept[random.randint(0, spare) : len(kept) - random.randint(0, spare)]
    for _ in range(random.choice((0, 0, 0, 0, 1, 2)) * (len(kept) > 15)):
        first = random.randrange(len(kept))
        del kept[first : first + random.randint(1, 3)]
    return kept


def donors_for(group: Group, essay: int, kind: Kind, has_quotations: bool) -> list[Sequence[str]]:
    texts = {
        "classmates": [text for at, text in enumerate(group.essays) if at != essay],
        "rewrites": [text for of, text in group.rewrites if of != essay],
        "readings": group.readings,
    }[kind]
    return [cut for text in texts if len(cut := sentences(text, has_quotations)) > 3]


def class_samples(group: Group, per_essay: int, random: Random) -> Iterator[Sample]:
    """For training: a third are clean, and half have their quotations blanked, as in a check."""
    kinds: list[Kind] = ["classmates"] * 4 * (len(group.essays) > 5)
    kinds += ["rewrites"] * 3 * bool(group.rewrites) + ["readings"] * 2 * bool(group.readings)
    for essay, text in enumerate(group.essays):
        for _ in range(per_essay):
            has_quotations = random.random() < 0.5
            donors = donors_for(group, essay, random.choice(kinds), has_quotations)
            host = thinned(sentences(text, has_quotations), random)
            yield patched(group.name, host, donors, _any_amount(random), random)


def published_samples(
    texts: Sequence[Text],
    count: int,
    words: tuple[int, int],
    random: Random,
    near_share: float,
    amounts: Sequence[Amount] = (),
) -> Iterator[Sample]:
    """Excerpts of books or articles. So many get their passages from texts on a nearby subject."""
    nearest = dict(by_topic(texts))
    for number in range(count):
        host = texts[number % len(texts)]
        cut, wanted = (
            sentences(host.analysed.text),
            words[0] * (words[1] / words[0]) ** random.random(),
        )
        length = min(max(round(len(cut) * wanted / len(host.analysed)), 8), len(cut))
        first = random.randint(0, len(cut) - length)
        others = nearest[host] if random.random() < near_share else random.sample(texts, 30)
        donors = [sentences(other.analysed.text) for other in others if other is not host]
        yield patched(
            f"{host.name}#{number}",
            cut[first : first + length],
            [donor for donor in donors if len(donor) > 3],
            random.choice(amounts) if amounts else _any_amount(random),
            random,
        )


def _any_amount(random: Random) -> Amount:
    return random.choice(("none", "one", "many"))
