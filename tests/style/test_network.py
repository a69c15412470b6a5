from dataclasses import replace
from random import Random

import numpy as np
import pytest

from plagscope.style.essay.detector import Suspicion
from plagscope.style.essay.features import Sentences
from plagscope.style.essay.network import Network
from plagscope.style.flags import Flag, joined
from training.style import descent
from training.style.patchwork import patched


@pytest.fixture
def examples():
    random = np.random.default_rng(0)
    return [
        descent.Example(
            Sentences(("a", "b", "c"), random.normal(size=(9, 3)), random.random((9, 9)) / 9),
            np.isin(np.arange(9), inserted) * 1.0,
        )
        for inserted in ([], [2, 3], [0, 7, 8])
    ]


@pytest.fixture
def network(examples):
    return descent.untrained(examples, np.random.default_rng(1))


def test_the_gradient_is_the_slope_of_the_loss(examples, network):
    network = replace(network, weights={k: w.astype(float) for k, w in network.weights.items()})
    batch = [
        np.array(column)
        for column in zip(
            *((e.sentences.rows, e.sentences.kinship, e.inserted) for e in examples), strict=True
        )
    ]
    loss, slopes = descent.gradient(network, *batch)
    random = np.random.default_rng(2)
    for name, weight in network.weights.items():
        nudge = random.normal(size=weight.shape) * 1e-8
        moved = replace(network, weights=network.weights | {name: weight + nudge})
        change = descent.gradient(moved, *batch)[0] - loss
        assert change == pytest.approx((slopes[name] * nudge).sum(), rel=1e-3, abs=1e-13), name


def test_a_saved_network_gives_the_same_answers_and_refuses_other_columns(
    tmp_path, examples, network
):
    network.save(tmp_path / "network.npz")
    loaded, sentences = Network.load(tmp_path / "network.npz"), examples[1].sentences
    assert loaded.predict(sentences)[0] == pytest.approx(network.predict(sentences)[0], abs=0.01)
    with pytest.raises(ValueError, match="other columns"):
        loaded.predict(replace(sentences, columns=("b", "a", "c")))


def test_likely_sentences_are_flags_only_once_the_alarm_sounds():
    found = Suspicion(np.array([0.9, 0.1, 0.6, 0.8, 0.2, 0.7]), alarm=3)
    assert found.flags(2) == [(0, 1, 0.9), (2, 4, 0.7), (5, 6, 0.7)]
    assert found.flags(4) == []
    assert found.unusual(4).max() < 0.5


def test_flags_of_two_detectors_join():
    flags = [Flag(9, 10, 0.5), Flag(0, 6, 0.7), Flag(2, 4, 0.9), Flag(6, 7, 0.6)]
    assert joined(flags) == [(0, 7, 0.9), (9, 10, 0.5)]


@pytest.mark.parametrize("amount", ["none", "one", "many"])
def test_a_splices_cases_are_exactly_its_foreign_sentences(amount):
    host = [f"Own sentence number {number} stands here." for number in range(40)]
    donors = [[f"Foreign line {n} of donor {donor}." for n in range(20)] for donor in range(3)]
    counts = []
    for seed in range(20):
        sample = patched("essay", host, donors, amount, Random(seed))
        inside = " ".join(sample.text[start:end] for start, end in sample.cases)
        assert "Own" not in inside
        assert inside.count("Foreign") == sample.text.count("Foreign")
        counts.append(len(sample.cases))
    assert min(max(counts), 2) == ("none", "one", "many").index(amount)
