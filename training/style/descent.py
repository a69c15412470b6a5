"""Fitting the essay network by gradient descent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit, softmax

from plagscope.style.essay.features import Sentences
from plagscope.style.essay.network import OUTPUTS, STEPS, VIEWS, Network, pooled, times, views
from plagscope.style.kernels import Floats

_WIDTH = 48
_SENTENCES_PER_BATCH = 900
_RATE = 0.003
_DECAY = 0.1
_DROPPED_INPUTS = 0.05
_NOISE_OF_TEXT = 0.5
_AUDIBLE_SENTENCES = 8
_WEIGHT_OF_CLEAN = 2.0


@dataclass(frozen=True)
class Example:
    sentences: Sentences
    inserted: Floats
    """For each sentence, the share of its words that is foreign."""


def untrained(examples: Sequence[Example], random: np.random.Generator) -> Network:
    rows = np.concatenate([example.sentences.rows for example in examples[::10]], dtype=np.float32)
    shapes = {"in": (rows.shape[1], _WIDTH), "out": (_WIDTH, len(OUTPUTS))}
    weights = {"in_bias": np.zeros(_WIDTH), "out_bias": np.zeros(len(OUTPUTS))}
    for layer in range(len(STEPS)):
        shapes |= {f"views_{layer}": (len(VIEWS) * _WIDTH, _WIDTH), f"text_{layer}": (_WIDTH,) * 2}
        weights[f"bias_{layer}"] = np.zeros(_WIDTH)
    weights |= {name: random.normal(0, 0.4 / size[0] ** 0.5, size) for name, size in shapes.items()}
    return Network(
        examples[0].sentences.columns,
        rows.mean(axis=0),
        rows.std(axis=0) + np.float32(1e-3),
        {name: weight.astype(np.float32) for name, weight in weights.items()},
    )


def fit(examples: Sequence[Example], epochs: int, seed: int) -> Network:
    """AdamW, with a rate that warms up and then falls to nothing."""
    random = np.random.default_rng(seed)
    network = untrained(examples, random)
    batches = [batch for _ in range(epochs) for batch in _batches(examples, random)]
    speed = {name: np.zeros_like(weight) for name, weight in network.weights.items()}
    power = {name: np.zeros_like(weight) for name, weight in network.weights.items()}
    noise = np.float32(_NOISE_OF_TEXT) * np.char.startswith(network.columns, "text_")
    for step, batch in enumerate(batches):
        rows = network.standardised(np.array([each.sentences.rows for each in batch], np.float32))
        rows *= random.random((len(rows), 1, rows.shape[2]), np.float32) > _DROPPED_INPUTS
        # Each essay is the host of many examples, and must not be known by its own measures.
        rows += noise * random.standard_normal((len(rows), 1, rows.shape[2]), np.float32)
        kinship = np.array([each.sentences.kinship for each in batch], np.float32)
        _, slopes = gradient(network, rows, kinship, np.array([each.inserted for each in batch]))
        rate = _RATE * min(step / 200, 1 - step / len(batches))
        for name, weight in network.weights.items():
            speed[name] += 0.1 * (slopes[name] - speed[name])
            power[name] += 0.01 * (slopes[name] ** 2 - power[name])
            weight -= rate * (speed[name] / (np.sqrt(power[name]) + 1e-6) + _DECAY * weight)
    return network


def gradient(
    network: Network, standard: Floats, kinship: Floats, inserted: Floats
) -> tuple[float, dict[str, Floats]]:
    """The loss, and its slope for each weight. Sentences are scored only in spliced texts."""
    weights, states = network.weights, network.states(standard, kinship)
    outputs = network.outputs(states[-1])
    is_spliced = inserted.any(axis=1).astype(outputs.dtype)
    own, alarm = outputs[..., 0], pooled(outputs[..., 1])
    per_sentence = is_spliced[:, None] * min(1, (40 / inserted.shape[1]) ** 0.5)
    # One stray sentence can rarely be heard, and an alarm that strains to would be a noisy one.
    audible = np.minimum(inserted.sum(axis=1) / _AUDIBLE_SENTENCES, 1)
    per_text = audible + _WEIGHT_OF_CLEAN * (1 - is_spliced)
    loss = (per_sentence * _entropy(own, inserted)).sum() + per_text @ _entropy(alarm, is_spliced)
    alarm_slope = (per_text * (expit(alarm) - is_spliced))[:, None] * softmax(outputs[..., 1], 1)
    slope = np.stack([per_sentence * (expit(own) - inserted), alarm_slope], axis=-1)

    slopes = {"out": _summed(states[-1], slope), "out_bias": slope.sum(axis=(0, 1))}
    slope = times(slope, weights["out"].T)
    for layer, step in reversed(list(enumerate(STEPS))):
        state = states[layer]
        found = slope * (states[layer + 1] > state)
        whole = found.sum(axis=1)
        slopes[f"views_{layer}"] = _summed(views(state, kinship, step), found)
        slopes[f"text_{layer}"] = state.mean(axis=1).T @ whole
        slopes[f"bias_{layer}"] = whole.sum(axis=0)
        back = times(found, weights[f"views_{layer}"].T).reshape(*state.shape[:2], len(VIEWS), -1)
        slope += back[:, :, 0] + kinship.transpose(0, 2, 1) @ back[:, :, 3]
        slope[:, :-step] += back[:, step:, 1]
        slope[:, step:] += back[:, :-step, 2]
        slope += (whole @ weights[f"text_{layer}"].T / state.shape[1])[:, None]
    slope *= states[0] > 0
    slopes |= {"in": _summed(standard, slope), "in_bias": slope.sum(axis=(0, 1))}
    return float(loss), slopes


def _entropy(log_odds: Floats, truth: Floats) -> Floats:
    return -truth * log_expit(log_odds) - (1 - truth) * log_expit(-log_odds)


def _summed(inputs: Floats, slope: Floats) -> Floats:
    return inputs.reshape(-1, inputs.shape[-1]).T @ slope.reshape(-1, slope.shape[-1])


def _batches(examples: Sequence[Example], random: np.random.Generator) -> Iterator[list[Example]]:
    by_length = defaultdict(list)
    for at in random.permutation(len(examples)):
        by_length[len(examples[at].inserted)].append(examples[at])
    batches = [
        members[first : first + size]
        for length, members in by_length.items()
        for size in [max(_SENTENCES_PER_BATCH // length, 1)]
        for first in range(0, len(members), size)
    ]
    return (batches[at] for at in random.permutation(len(batches)))
