"""A small network that lets each sentence's score depend on the others'."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plagscope.style.essay.features import Sentences
from plagscope.style.kernels import Floats

STEPS = (1, 2, 1, 4, 1)
"""For each layer, how many sentences away its two neighbours are."""
VIEWS = ("own", "before", "after", "kindred")
OUTPUTS = ("inserted", "alarm")
_CLIP = 5


@dataclass(frozen=True, eq=False)
class Network:
    """Takes texts of equally many sentences, as arrays of texts by sentences by columns."""

    columns: tuple[str, ...]
    centre: Floats
    spread: Floats
    weights: dict[str, Floats]

    def standardised(self, rows: Floats) -> Floats:
        return np.asarray(((rows - self.centre) / self.spread).clip(-_CLIP, _CLIP))

    def states(self, standard: Floats, kinship: Floats) -> list[Floats]:
        """Before the first layer and after each. A layer adds to the state what it finds."""
        weights = self.weights
        states = [np.maximum(times(standard, weights["in"]) + weights["in_bias"], 0)]
        for layer, step in enumerate(STEPS):
            state = states[-1]
            found = times(views(state, kinship, step), weights[f"views_{layer}"])
            whole = state.mean(axis=1, keepdims=True) @ weights[f"text_{layer}"]
            found += whole + weights[f"bias_{layer}"]
            states.append(state + np.maximum(found, 0))
        return states

    def outputs(self, state: Floats) -> Floats:
        """Log odds for each of `OUTPUTS`."""
        return times(state, self.weights["out"]) + self.weights["out_bias"]

    def predict(self, sentences: Sentences) -> tuple[Floats, float]:
        """For one text: each sentence's log odds if the text has any insertion, and those odds."""
        if sentences.columns != self.columns:
            raise ValueError("the network was fitted on other columns")
        standard = self.standardised(sentences.rows)[None]
        outputs = self.outputs(self.states(standard, sentences.kinship[None])[-1])
        return outputs[0, :, 0], float(pooled(outputs[..., 1])[0])

    def save(self, path: Path) -> None:
        halves = {name: weight.astype(np.float16) for name, weight in self.weights.items()}
        scales = {"centre": self.centre, "spread": self.spread, "columns": np.array(self.columns)}
        np.savez_compressed(path, allow_pickle=False, **scales, **halves)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as saved:
            arrays = dict(saved)
        columns, centre, spread = (arrays.pop(name) for name in ("columns", "centre", "spread"))
        weights = {name: weight.astype(np.float32) for name, weight in arrays.items()}
        return cls(tuple(columns.tolist()), centre, spread, weights)


def views(state: Floats, kinship: Floats, step: int) -> Floats:
    """Side by side, a block for each of `VIEWS`."""
    texts, sentences, width = state.shape
    blocks = np.zeros((texts, sentences, len(VIEWS), width), state.dtype)
    blocks[:, :, 0] = state
    blocks[:, step:, 1] = state[:, :-step]
    blocks[:, :-step, 2] = state[:, step:]
    blocks[:, :, 3] = kinship @ state
    return blocks.reshape(texts, sentences, -1)


def pooled(alarms: Floats) -> Floats:
    """The log of each text's mean odds, so that one clear sentence or many faint ones tell."""
    return np.asarray(np.logaddexp.reduce(alarms, axis=1) - np.log(alarms.shape[1], dtype="f4"))


def times(rows: Floats, matrix: Floats) -> Floats:
    """One large product is faster than one for each text."""
    return (rows.reshape(-1, len(matrix)) @ matrix).reshape(*rows.shape[:-1], -1)
