"""Derives the shipped word pieces and their vectors: `python -m training.vectors`."""

from pathlib import Path

import numpy as np
import regex
from huggingface_hub import hf_hub_download

from plagscope.learned import vectors
from plagscope.learned.multilingual import DEFAULT_MODEL, DEFAULT_REVISION
from plagscope.learned.token_table import (
    VOCABULARY_FILE,
    WEIGHTS_FILE,
    normalise,
    read_token_table,
    reduced,
)
from plagscope.text import pieces

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
ROWS = 100_000
SIZE = 128
LATIN = regex.compile(rf"{pieces.WORD_START}?[\p{{Latin}}\d]*")
ENGLISH_WORD = regex.compile(rf"{pieces.WORD_START}[a-z]{{3,16}}")


def _token_table(model: str, revision: str) -> tuple[dict[str, float], np.ndarray]:
    hf_hub_download(model, VOCABULARY_FILE, revision=revision)
    return read_token_table(Path(hf_hub_download(model, WEIGHTS_FILE, revision=revision)).parent)


def _multilingual() -> tuple[dict[str, float], np.ndarray]:
    """Every piece's cost. Vectors fit for all Latin pieces and the commonest of other scripts."""
    costs, table = _token_table(DEFAULT_MODEL, DEFAULT_REVISION)
    names = list(costs)
    order = np.argsort([not LATIN.fullmatch(name) for name in names], kind="stable")
    return {names[n]: costs[names[n]] for n in order}, reduced(table[order[:ROWS]], SIZE, 0.5)


def main() -> None:
    costs, table = _multilingual()
    names, english = _token_table(ENGLISH_MODEL, ENGLISH_REVISION)
    whole = [bool(ENGLISH_WORD.fullmatch(name)) for name in names]
    words = [name for name, kept in zip(names, whole, strict=True) if kept]
    # An English table knows more synonyms. Each of its words becomes a piece that costs just
    # under its old split, with both tables' vectors laid over each other.
    spellings = [word.removeprefix(pieces.WORD_START) for word in words]
    before = vectors.WordVectors(pieces.Pieces.from_costs(costs), table)
    old = normalise(before.describe(spellings).astype(np.float32))
    new = normalise(reduced(english[whole], SIZE, 0.5).astype(np.float32))
    laid_over = np.clip(np.rint(normalise(old + 2 * new) * 360), -127, 127).astype(np.int8)
    word_costs = dict(zip(words, before.pieces.split(spellings).costs - 0.02, strict=True))
    others = [name not in word_costs for name in costs]
    rest = {name: cost for name, cost in costs.items() if name not in word_costs}
    pieces.Pieces.from_costs(word_costs | rest).save(pieces.SHIPPED)
    np.save(vectors.SHIPPED, np.vstack([laid_over, table[others[:ROWS]]]))


if __name__ == "__main__":
    main()
