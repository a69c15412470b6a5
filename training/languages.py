"""Derives the shipped language tables from py3langid's model: `python -m training.languages`."""

import numpy as np
from numpy.typing import NDArray
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from plagscope.text.language import SHIPPED, STEPS_A_NAT, Tables


def derive() -> Tables:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Three-letter codes are mostly dialects, which would pass for a second language.
    kept = [n for n, language in enumerate(identifier.nb_classes) if len(language) == 2]
    moves = np.asarray(identifier.tk_nextmove).reshape(-1, 256)[np.asarray(identifier.tk_row)]
    states, first_child, labels, fallbacks = _trie(moves)
    features = np.asarray(identifier.tk_output)[states]
    likelihoods = np.asarray(identifier.nb_ptc, np.float32)[features][:, kept]
    costs = np.rint((likelihoods.max(axis=1, keepdims=True) - likelihoods) * STEPS_A_NAT)
    costs[features < 0] = 0
    assert costs.max() <= 255
    return Tables(
        np.array(identifier.nb_classes)[kept].astype("U2"),
        np.array(first_child, np.int32),
        np.array(labels, np.uint8),
        np.array(fallbacks, np.int32),
        np.ascontiguousarray(costs, np.uint8),
    )


def _trie(moves: NDArray[np.uint32]) -> tuple[list[int], list[int], list[int], list[int]]:
    """The automaton's states, breadth first. That takes a fortieth of the room of all its moves."""
    states, numbers = [0], {0: 0}
    first_child, labels, fallbacks = [], [0], [0]
    for number, state in enumerate(states):
        first_child.append(len(states))
        shorter = moves[states[fallbacks[number]]]
        for byte, child in enumerate(moves[state].tolist()):
            if child not in numbers:
                numbers[child] = len(states)
                states.append(child)
                labels.append(byte)
                fallbacks.append(numbers[shorter[byte]] if number else 0)
    return states, [*first_child, len(states)], labels, fallbacks


if __name__ == "__main__":
    SHIPPED.mkdir(exist_ok=True)
    for name, array in derive()._asdict().items():
        np.save(SHIPPED / f"{name}.npy", array)
