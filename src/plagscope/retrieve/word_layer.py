"""What an index keeps to find passages by their words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plagscope.align.fingerprints import BLOCK_WORDS, build_postings, fingerprints
from plagscope.align.languages import languages_of
from plagscope.model import Document
from plagscope.store import Layer
from plagscope.text.analysis import analyse
from plagscope.text.disguises import seen_through


def _build(documents: Sequence[Document]) -> dict[str, NDArray[Any]]:
    batches, block_starts, block_languages, first_blocks = [], [], [], [0]
    for document in documents:
        text = analyse(seen_through(document))
        batches.append(fingerprints(text, first_blocks[-1]))
        block_starts.append(text.starts[::BLOCK_WORDS].copy())
        block_languages.append(languages_of(text).by_block())
        first_blocks.append(first_blocks[-1] + len(block_starts[-1]))
    languages = np.concatenate(block_languages)
    return {
        **build_postings(batches)._asdict(),
        "first_blocks": np.array(first_blocks, np.int64),
        "block_starts": np.concatenate(block_starts),
        "block_languages": languages,
        "languages": np.unique(languages[languages > 0]),
    }


# The signature must change with tokens, stems, weights, languages or fingerprints.
WORDS = Layer("words", "2", _build)
