"""Texts that look like reuse and are none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

import numpy as np

from plagscope.align.runs import shared_runs
from plagscope.text.analysis import analyse
from training.alignment.examples import Example
from training.bags import bags

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w.]*(?: (?:of )?[A-Z]\w+)*")
_NUMBER = re.compile(r"\d[\d,.]*\d(?: million| billion| percent)?")
_WORDS = 170
# Beyond either of these, two texts probably do share an origin.
_MOST_ALIKE, _MOST_WORDS_IN_RUNS = 0.5, 12


def same_subject(examples: Sequence[Example], count: int) -> Iterator[Example]:
    """In each fold, the `count` most alike stretches of different sources that share no wording.

    Only sources serve, since they are all original writing.
    """
    for fold in sorted({example.fold for example in examples}):
        own = {e.source_name: e for e in examples if e.fold == fold}.values()
        owners = [(e, at) for e in own for at in range(0, min(len(e.source), 1500) - 100, _WORDS)]
        chunks = [example.source.part(at, at + _WORDS) for example, at in owners]
        _, sources = np.unique([example.source_name for example, _ in owners], return_inverse=True)
        table = bags(chunks)
        likeness = (table @ table.T).toarray()
        likeness[sources[:, None] == sources] = 0
        likeness[likeness > _MOST_ALIKE] = 0
        partners, found = likeness.argmax(axis=1), 0
        for first in np.argsort(-likeness.max(axis=1), kind="stable"):
            (example, _), (other, _) = owners[first], owners[partners[first]]
            runs = shared_runs(example.source.words, other.source.words)
            lengths = runs[:, 1] - runs[:, 0]
            near = shared_runs(chunks[first].words, chunks[partners[first]].words)
            if (
                lengths.max(initial=0) < 11
                and (near[:, 1] - near[:, 0]).sum() <= _MOST_WORDS_IN_RUNS
            ):
                text, source = chunks[first], chunks[partners[first]]
                # Against a whole source, an honest text must not pass for its summary.
                text, source = (
                    (text, source),
                    (text, other.source),
                    (example.source, other.source),
                )[found % 3]
                yield replace(example, text=text, source=source, cases=())
                found += 1
                if found == count:
                    break


def with_borrowed_names(clean: Example, random: Random) -> Example:
    """A decoy: one stretch of the text takes the names and numbers of a stretch of the source."""
    text, source = clean.text.text, clean.source.text
    start, source_start = (random.randrange(max(1, len(each) - 1000)) for each in (text, source))
    end = start + random.choice((400, 1000, 2500))
    decoy = text[start:end]
    for pattern in (_NAME, _NUMBER):
        if found := pattern.findall(source[source_start : source_start + 1200]):
            decoy = pattern.sub(lambda _, names=cycle(found): next(names), decoy)  # noqa: B008
    return replace(clean, text=analyse(text[:start] + decoy + text[end:]))
