"""The search across languages against plain NumPy."""

import numpy as np
import pytest

from plagscope.align.languages import Languages, code_of
from plagscope.learned.vectors import shipped_vectors
from plagscope.retrieve import short_translations
from plagscope.retrieve.vector_layer import block_vectors, find_neighbours, vector_arrays
from plagscope.text.analysis import analyse
from tests.align.cases import case, seeds, unit
from tests.check.prose import PASSAGES

ENGLISH, GERMAN = code_of("en"), code_of("de")


def window_vectors(text):
    """Of 64 words, every 32, less their mean."""
    weighted = shipped_vectors().of(text)[text.rows] * text.weights[:, None].astype(float)
    sums = unit(np.array([weighted[at : at + 64].sum(axis=0) for at in range(0, len(text), 32)]))
    return 400 * unit(sums - sums.sum(axis=0) / (len(sums) + 8))


@pytest.mark.parametrize("sizes", [(1,), (5, 4), (12,), (40, 2500, 3)])
def test_neighbours_are_the_twelve_nearest_open_blocks_in_another_language(sizes):
    text, random = analyse(" ".join(PASSAGES[:3])), np.random.default_rng(0)
    languages = Languages(np.full(len(text), ENGLISH, np.uint16), frozenset([ENGLISH]))
    windows = window_vectors(text).clip(-127, 127)
    blocks, _ = block_vectors(text, languages, shipped_vectors())
    np.testing.assert_allclose(blocks, windows[::2], atol=0.51)

    stored = random.integers(-127, 128, (sum(sizes), windows.shape[1]), np.int8)
    codes = np.where(np.arange(len(stored)) % 13 == 12, ENGLISH, GERMAN).astype(np.uint16)
    parts = (np.split(each, np.cumsum(sizes)[:-1]) for each in (stored, codes))
    shards = [vector_arrays([document]) for document in zip(*parts, strict=True)]
    found = find_neighbours(text, languages, shipped_vectors(), shards, sizes, [(2, 4), (30, 900)])

    cosines = unit(windows.round()) @ unit(stored.astype(float)).T
    cosines[:, 2:4] = cosines[:, 30:900] = cosines[:, codes == ENGLISH] = 0
    assert len(found.windows)
    for window, row in enumerate(cosines):
        own, best = found.windows == window, np.argsort(-row)[:12]
        assert sorted(found.blocks[own]) == sorted(best[row[best] > 0])
        assert found.cosines[own] == pytest.approx(row[found.blocks[own]], abs=1e-3)
        chance = max(row[best[-1]], 0) if len(best) == 12 else 0
        assert found.ordinary[own] == pytest.approx(chance, abs=1e-3)


def agreement(text, source):
    """How much more the best 16 diagonals of like words hold than their share."""
    vectors, shares = [], []
    for side, words in ((text, slice(96)), (source, slice(96))):
        stems = side.stems[words]
        vectors.append(shipped_vectors().of(side)[side.rows[words]] / 127)
        shares.append(np.sqrt(side.weights[words] / (stems == stems[:, None]).sum(axis=1)))
    credit = ((vectors[0] @ vectors[1].T - 0.24) / (0.7 - 0.24)).clip(0, 1) * np.outer(*shares)
    diagonals = [credit.trace(offset) for offset in range(-96, 96)]
    return np.convolve(diagonals, np.ones(16)).max() - 0.12 * credit.sum()


@seeds
def test_a_place_is_aligned_just_if_its_like_words_lie_along_a_diagonal(seed, monkeypatch):
    text, source = case(seed).texts
    places = [short_translations.Place(word=48, document=0, block=0)]
    for margin, regions in ((-1e-3, 1), (1e-3, 0)):
        least = agreement(text, source) + margin
        monkeypatch.setattr(short_translations, "_LEAST_AGREEMENT", least)
        found = short_translations.agreeing_regions(
            text, shipped_vectors(), places, lambda _: (source, 0), []
        )
        assert len(found) == regions
