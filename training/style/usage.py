"""Counting what edited English does: its words, and the pairs of its common words."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from plagscope.generate.wordnet import PARTS
from plagscope.style.usage import FILTER_BITS, Usage, filter_bits
from plagscope.text.analysis import analyse
from plagscope.text.tokens import SPACE
from training.style.texts import Text

_COMMON = 1500
_FEWEST_TEXTS = 3


def fit(texts: Sequence[Text]) -> Usage:
    words, spread = np.unique(
        np.concatenate([np.unique(text.analysed.words) for text in texts]), return_counts=True
    )
    listed = np.zeros(FILTER_BITS, np.bool_)
    listed[filter_bits(words[spread >= _FEWEST_TEXTS])] = True
    listed[filter_bits(analyse(" ".join(_dictionary())).words)] = True
    common = np.sort(words[np.argsort(-spread, kind="stable")[:_COMMON]])
    pairs = np.zeros((_COMMON, _COMMON))
    usage = Usage(np.packbits(listed), common, np.empty(0), np.empty(0, np.uint8))
    for text in texts:
        ranks = usage.rank(text.analysed.words)
        adjacent = (ranks[:-1] >= 0) & (ranks[1:] >= 0) & (text.analysed.breaks[1:] == SPACE)
        np.add.at(pairs, (ranks[:-1][adjacent], ranks[1:][adjacent]), 1)
    counts = (pairs.sum(axis=0) + pairs.sum(axis=1)) / 2
    rounded = np.round(np.log2(pairs + 1)).astype(np.uint8)
    return Usage(usage.listed, common, counts.astype(np.float32), rounded)


def _dictionary() -> Iterator[str]:
    """WordNet's words, with their regular and irregular forms."""
    folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    for part in PARTS:
        irregular = [line.split() for line in (folder / f"{part}.exc").read_text().splitlines()]
        yield from (forms[0] for forms in irregular)
        has_irregular = {forms[1] for forms in irregular}
        for line in (folder / f"index.{part}").read_text().splitlines():
            word = line.partition(" ")[0]
            if not word.isalpha():
                continue
            yield word
            if part in ("noun", "verb"):
                yield _with_s(word)
            if part == "verb" and word not in has_irregular:
                yield from (word.removesuffix("e") + ending for ending in ("ed", "ing"))


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
