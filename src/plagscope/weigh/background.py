"""What the other texts say about the subject, so that saying the same is no evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.token_table import normalise
from plagscope.text.hashing import hash_ngrams
from plagscope.text.phrases import among, distinct
from plagscope.weigh.units import Units

Vectors = NDArray[np.float32]

MOST_SHEETS = 80
_SHEET_UNITS = 70
# With fewer units than this, the directions in which they vary are mostly chance.
_FEWEST_TO_WHITEN, _PRIOR_UNITS = 200, 400
_WHITENING = 0.3
_NEARBY_UNITS, _OWN_SUBJECT = 30, 0.9
_PHRASE, _KIN_PHRASES = 6, 25
_RIVALS, _CHANCE_LIKENESS = 3, 0.28


class _Sheet(NamedTuple):
    """An essay, or as much of a longer text."""

    owner: int
    first: int
    last: int


@dataclass(frozen=True, eq=False)
class Placed:
    """A text as seen against a background."""

    units: Units
    owner: int | None
    """Its number among the background's texts, if it is one of them."""
    kin: NDArray[np.bool_]
    """Which of the background's sheets are its own, or copy it or are copied in it."""
    gists: Vectors
    """Each unit less what all the texts have in common. Longer units are longer vectors."""
    points: Vectors
    """The same less the subject of its own surroundings, at length 1."""
    usual: NDArray[np.float32]
    """How alike each unit is to what the next nearest texts say."""
    holders: NDArray[np.int64]
    """For each word, the number of other texts that have its stem."""
    pair_holders: NDArray[np.int64]
    """The same for it and the next word together."""


class Background:
    """Built from an even sample of the texts, so that its cost is bounded."""

    def __init__(self, texts: Mapping[int, Units]) -> None:
        sheets = [sheet for owner, units in texts.items() for sheet in _sheets(owner, len(units))]
        self.size = len(sheets)
        picks = np.linspace(0, len(sheets) - 1, min(len(sheets), MOST_SHEETS)).round().astype(int)
        sheets = [sheets[pick] for pick in picks]
        self._owners = np.array([sheet.owner for sheet in sheets])
        self._starts = np.cumsum([0, *(last - first for _, first, last in sheets)])
        raw = [texts[owner].vectors[first:last].astype(np.float32) for owner, first, last in sheets]
        # One or two texts cannot tell what is common from what is theirs.
        self._mean = np.concatenate(raw).mean(axis=0) * max(0, 1 - 2 / len(sheets))
        self._whitening = _whitening(np.concatenate([_less_own(each - self._mean) for each in raw]))
        centred = [self._centred(each) for each in raw]
        bounds = [texts[owner].bounds[first : last + 1] for owner, first, last in sheets]
        self._points = normalise(np.concatenate([_less_own(each) for each in centred]))
        self._gists = np.concatenate(list(map(_by_length, centred, bounds)))
        stems = [
            texts[sheet.owner].text.stems[own[0] : own[-1]]
            for sheet, own in zip(sheets, bounds, strict=True)
        ]
        self._stems = _Holders(stems)
        self._pairs = _Holders([hash_ngrams(each, 2) for each in stems])
        self._phrases = _Holders([hash_ngrams(each, _PHRASE) for each in stems])
        self._windows: dict[int, tuple[NDArray[np.int64], NDArray[np.float32]]] = {}

    def gists(self, units: Units) -> Vectors:
        return _by_length(self._centred(units.vectors.astype(np.float32)), units.bounds)

    def place(self, units: Units, owner: int | None = None) -> Placed:
        centred = self._centred(units.vectors.astype(np.float32))
        points = normalise(_less_own(centred))
        stems = units.text.stems
        phrases = distinct([hash_ngrams(stems, _PHRASE)])[0]
        kin = (self._owners == owner) | (self._phrases.by_sheet(phrases) >= _KIN_PHRASES)
        others = ~kin
        nearest = np.full((len(units), others.sum() + _RIVALS + 1), _CHANCE_LIKENESS, np.float32)
        for first in range(0, len(units), 1024):
            likeness = points[first : first + 1024] @ self._points.T
            by_sheet = np.maximum.reduceat(likeness, self._starts[:-1], axis=1)
            nearest[first : first + 1024, _RIVALS + 1 :] = by_sheet[:, others]
        nearest.sort(axis=1)
        return Placed(
            units,
            owner,
            kin,
            _by_length(centred, units.bounds),
            points,
            # The very nearest is left out, as it may be the source.
            nearest[:, -_RIVALS - 1 : -1].mean(axis=1),
            self._stems.count(stems, kin),
            np.append(self._pairs.count(hash_ngrams(stems, 2), kin), 0),
        )

    def others(self, text: Placed, source: Placed) -> NDArray[np.bool_]:
        """Which sheets are kin of neither. A draft or a second copy must not hide a source."""
        neither: NDArray[np.bool_] = ~(text.kin | source.kin)
        return neither

    def likest(self, gist: Vectors, units: int) -> NDArray[np.float32]:
        """For each sheet, the highest cosine of `gist` with about so many units in a row."""
        width = min(_SHEET_UNITS, round(1.4 ** round(np.log(units) / np.log(1.4))))
        if width not in self._windows:
            self._windows[width] = self._windows_of(width)
        (firsts, lasts), lengths = self._windows[width]
        totals = np.append(0, np.cumsum(self._gists @ gist))
        cosines = (totals[lasts] - totals[firsts]) / lengths
        return np.maximum.reduceat(cosines, self._starts[:-1]).astype(np.float32)

    def _windows_of(self, width: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        sizes = np.diff(self._starts)
        lasts = np.minimum(np.arange(sizes.sum()) + width, np.repeat(self._starts[1:], sizes))
        firsts = np.maximum(lasts - width, np.repeat(self._starts[:-1], sizes))
        totals = running_totals(self._gists)
        lengths = np.linalg.norm(totals[lasts] - totals[firsts], axis=1) + np.float32(1e-6)
        return np.stack([firsts, lasts]), lengths

    def _centred(self, vectors: Vectors) -> Vectors:
        centred: Vectors = vectors - self._mean
        return centred if self._whitening is None else centred @ self._whitening


class _Holders:
    """How many sheets hold each of some hashes."""

    def __init__(self, sheets: list[NDArray[np.uint64]]) -> None:
        self._sheets = [distinct([hashes])[0] for hashes in sheets]
        hashes = np.concatenate(self._sheets)
        order = np.argsort(hashes, kind="stable")
        self._all = hashes[order]
        self._sheet_of = np.repeat(np.arange(len(sheets)), list(map(len, self._sheets)))[order]

    def count(self, hashes: NDArray[np.uint64], left_out: NDArray[np.bool_]) -> NDArray[np.int64]:
        kept = self._all[~left_out[self._sheet_of]]
        return kept.searchsorted(hashes, "right") - kept.searchsorted(hashes)

    def by_sheet(self, ordered: NDArray[np.uint64]) -> NDArray[np.int64]:
        """How many of these sorted hashes each sheet holds."""
        return np.bincount(self._sheet_of[among(self._all, ordered)], minlength=len(self._sheets))


def running_totals(vectors: Vectors) -> Vectors:
    totals = np.zeros((len(vectors) + 1, vectors.shape[1]), np.float32)
    np.cumsum(vectors, axis=0, out=totals[1:])
    return totals


def _sheets(owner: int, units: int) -> list[_Sheet]:
    cuts = np.linspace(0, units, -(-units // _SHEET_UNITS) + 1).round().astype(int).tolist()
    return [_Sheet(owner, first, last) for first, last in pairwise(cuts)]


def _by_length(vectors: Vectors, bounds: NDArray[np.int32]) -> Vectors:
    return vectors * np.sqrt(np.diff(bounds), dtype=np.float32)[:, None]


def _less_own(vectors: Vectors) -> Vectors:
    places, totals = np.arange(len(vectors)), running_totals(vectors)
    firsts = np.maximum(places - _NEARBY_UNITS, 0)
    lasts = np.minimum(places + _NEARBY_UNITS + 1, len(vectors))
    shares = (_OWN_SUBJECT / (lasts - firsts + 2)).astype(np.float32)
    less: Vectors = vectors - shares[:, None] * (totals[lasts] - totals[firsts])
    return less


def _whitening(vectors: Vectors) -> Vectors | None:
    """Shrinks the directions in which everyone's sentences vary: the subject's usual points."""
    if len(vectors) < _FEWEST_TO_WHITEN:
        return None
    variances, directions = np.linalg.eigh(vectors.T @ vectors)
    floor = (variances.mean() + 1e-6) * (0.2 + _PRIOR_UNITS / len(vectors))
    scales = (np.maximum(variances, 0) / floor + 1) ** -_WHITENING
    return np.asarray(directions * scales, np.float32)
