"""Derives the shipped word pieces and their vectors: `python -m training.vectors`."""

from pathlib import Path

import numpy as np
import regex
from huggingface_hub import hf_hub_download

from plagscope.learned import vectors
from plagscope.learned.token_table import VOCABULARY_FILE, WEIGHTS_FILE, read_token_table, reduced
from plagscope.text import pieces

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ROWS = 104_000
SIZE = 128
LATIN = regex.compile(rf"{pieces.WORD_START}?[\p{{Latin}}\d]*")


def main() -> None:
    hf_hub_download(MODEL, VOCABULARY_FILE)
    costs, table = read_token_table(Path(hf_hub_download(MODEL, WEIGHTS_FILE)).parent)
    # The size limit leaves room for every Latin piece and the commonest of other scripts.
    names = list(costs)
    order = np.argsort([not LATIN.fullmatch(name) for name in names], kind="stable")
    pieces.Pieces.from_costs({names[n]: costs[names[n]] for n in order}).save(pieces.SHIPPED)
    np.save(vectors.SHIPPED, reduced(table[order[:ROWS]], SIZE, whitening=0.5))


if __name__ == "__main__":
    main()
