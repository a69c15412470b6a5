"""Texts to plant cases in. No two of the paragraphs share a subject."""

import random
import string
from pathlib import Path

_PARAGRAPHS = Path(__file__).with_name("paragraphs.txt").read_text().splitlines()
PASSAGES = _PARAGRAPHS[:20]
_OWN = _PARAGRAPHS[20:]


def essay(number, *borrowed):
    """Two paragraphs that only this number has, with the borrowed ones between them."""
    return "\n\n".join([_OWN[2 * number], *borrowed, _OWN[2 * number + 1]])


def filler(seed, words):
    """Any number of meaningless words, for tests that only count them."""
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(words))
