"""Which language each sentence is in.

py3langid's model is applied to each distinct word once, instead of to every byte of the text.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText, analyse
from plagscope.text.tokens import UNSPACED

# One word, such as a foreign name, can count against a language by this much at most.
_MOST_DOUBT = 12
_SWITCH_COST = 55
_FEWEST_WORDS = 12
_SAMPLE_CHARACTERS = 200_000


class _Model(NamedTuple):
    languages: list[str]
    moves: NDArray[Any]
    move_rows: NDArray[Any]
    features: NDArray[Any]
    likelihoods: NDArray[np.float32]


@cache
def _model() -> _Model:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Three-letter codes are mostly dialects, which would pass for a second language.
    kept = [n for n, language in enumerate(identifier.nb_classes) if len(language) == 2]
    return _Model(
        [identifier.nb_classes[n] for n in kept],
        np.asarray(identifier.tk_nextmove),
        np.asarray(identifier.tk_row),
        np.asarray(identifier.tk_output),
        np.ascontiguousarray(identifier.nb_ptc[:, kept], np.float32),
    )


def _doubts(spellings: Sequence[str]) -> NDArray[np.uint8]:
    """For each word and language, how much less likely that language is than the likeliest."""
    encoded = [
        b"" if not word.isalpha() and word.isascii()
        else (word if not word.isascii() and UNSPACED.match(word) else f" {word} ").encode()
        for word in spellings
    ]  # fmt: skip
    ends = np.cumsum([0, *map(len, encoded)])
    return _walk(np.frombuffer(b"".join(encoded), np.uint8), ends, *_model()[1:])


@kernel
def _walk(
    text: NDArray[np.uint8],
    bounds: NDArray[np.int64],
    moves: NDArray[Any],
    move_rows: NDArray[Any],
    features: NDArray[Any],
    likelihoods: NDArray[np.float32],
) -> NDArray[np.uint8]:
    languages = likelihoods.shape[1]
    doubts = np.empty((len(bounds) - 1, languages), np.uint8)
    for word in range(len(doubts)):
        scores = np.zeros(languages, np.float32)
        state = np.int64(0)
        for position in range(bounds[word], bounds[word + 1]):
            state = np.int64(moves[(np.int64(move_rows[state]) << 8) + text[position]])
            if features[state] >= 0:
                row = likelihoods[features[state]]
                for language in range(languages):
                    scores[language] += row[language]
        best = scores.max()
        for language in range(languages):
            doubts[word, language] = min(best - scores[language] + 0.5, _MOST_DOUBT)
    return doubts


@kernel
def _cheapest_path(
    doubts: NDArray[np.uint8], rows: NDArray[np.int32], bounds: NDArray[np.int32]
) -> NDArray[np.int16]:
    sentences, languages = len(bounds) - 1, doubts.shape[1]
    costs = np.zeros(languages, np.int32)
    switched = np.empty((sentences, languages), np.bool_)
    path = np.empty(sentences, np.int16)
    leader = 0
    for sentence in range(sentences):
        ceiling = costs[leader] + _SWITCH_COST
        for language in range(languages):
            switched[sentence, language] = costs[language] > ceiling
            costs[language] = min(costs[language], ceiling)
        for word in range(bounds[sentence], bounds[sentence + 1]):
            row = doubts[rows[word]]
            for language in range(languages):
                costs[language] += row[language]
        leader = int(costs.argmin())
        path[sentence] = leader
    for sentence in range(sentences - 1, 0, -1):
        if not switched[sentence, path[sentence]]:
            path[sentence - 1] = path[sentence]
    return path


class Stretch(NamedTuple):
    language: str
    first: int
    last: int


def language_stretches(text: AnalysedText) -> list[Stretch]:
    """The text's words, cut where the language changes."""
    if not len(text):
        return []
    path = _cheapest_path(text.lexicon.column(_doubts, text.rows), text.rows, text.sentence_bounds)
    changes = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
    words = text.sentence_bounds[changes].tolist()
    return [
        Stretch(_model().languages[path[sentence]], first, last)
        for sentence, first, last in zip(changes, words, words[1:], strict=False)
    ]


def language_of(text: str) -> str | None:
    """The ISO 639-1 code of the main language, if there are words enough to tell."""
    counts: dict[str, int] = {}
    for language, first, last in language_stretches(analyse(text[:_SAMPLE_CHARACTERS])):
        counts[language] = counts.get(language, 0) + last - first
    return max(counts, key=counts.__getitem__) if sum(counts.values()) >= _FEWEST_WORDS else None
