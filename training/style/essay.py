"""Fitting the essay detector: one network for each fold, which never sees that fold's classes."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from plagscope.style.background import UsualHabits
from plagscope.style.detector import Proposer
from plagscope.style.essay.detector import suspicion
from plagscope.style.essay.features import sentences_of
from plagscope.style.essay.network import Network
from plagscope.style.examining import LONGEST_ESSAY_WORDS
from plagscope.style.flags import Thresholds
from plagscope.style.manner import manner_of
from plagscope.style.own_words import is_too_short
from plagscope.style.streams import streams_of
from plagscope.style.usage import Usage
from plagscope.text.analysis import analyse
from training.folds import FOLDS, HELD_OUT_MODELS
from training.style import descent, student_background, students
from training.style.descent import Example
from training.style.patchwork import class_samples, published_samples
from training.style.splicing import Sample
from training.style.stages import quantiles
from training.style.students import Group
from training.style.texts import Sets, Text, unquoted

_EPOCHS = 3
_FALSE_ALARMS = {
    (0, 500): 0.013,
    (500, 1300): 0.013,
    (1300, 3500): 0.02,
    (3500, LONGEST_ESSAY_WORDS): 0.02,
}
"""For texts of so many words, the share of the honest ones that the thresholds let through."""


def held_out_folder(fold: int) -> Path:
    """A whole essay detector that has seen nothing of the fold."""
    return HELD_OUT_MODELS / f"style-{fold}"


def fit(sets: Sets, proposer: Proposer, usage: Usage, out: Path) -> None:
    """An essay's features come from a background that has not seen it, as they will in use."""
    fit_background(None, sets.first_stage, usage, out)
    examples = []
    for fold in range(FOLDS):
        background = fit_background(fold, sets.first_stage, usage, held_out_folder(fold))
        made = (example(s, proposer, background, usage) for s in samples(fold, sets.second_stage))
        examples.append([each for each in made if each])
    further = (example(s, proposer, background, usage) for s in further_samples(sets.first_stage))
    fit_networks([*examples, [each for each in further if each]], out)
    fit_thresholds(sets.second_stage, proposer, usage, out)


def fit_background(fold: int | None, texts: Sequence[Text], usage: Usage, out: Path) -> UsualHabits:
    """Without the fold, and rounded as it ships."""
    groups = [group for group in students.classes() if group.fold != fold]
    articles = [text for text in texts if text.genre == "article"]
    out.mkdir(parents=True, exist_ok=True)
    student_background.fit(groups, articles, usage).save(out / "students.npz")
    return UsualHabits.load(out / "students.npz")


def fit_networks(examples: Sequence[Sequence[Example]], out: Path) -> None:
    for fold in range(FOLDS):
        others = [each for at, own in enumerate(examples) if at != fold for each in own]
        network = descent.fit(others, _EPOCHS, seed=fold)
        for folder in (out, held_out_folder(fold)):
            network.save(folder / f"network-{fold}.npz")


def fit_thresholds(texts: Sequence[Text], proposer: Proposer, usage: Usage, out: Path) -> None:
    alarms = [np.array([*_honest_alarms(fold, texts, proposer, usage)]) for fold in range(FOLDS)]
    _thresholds(alarms).save(out / "alarms.json")
    for fold in range(FOLDS):
        _thresholds(alarms[:fold] + alarms[fold + 1 :]).save(held_out_folder(fold) / "alarms.json")


def _honest_alarms(
    fold: int, texts: Sequence[Text], proposer: Proposer, usage: Usage
) -> Iterator[tuple[int, float]]:
    """Lengths and alarms. No class wrote long essays, so published texts stand in for those."""
    background = UsualHabits.load(held_out_folder(fold) / "students.npz")
    network = Network.load(held_out_folder(fold) / f"network-{fold}.npz")
    honest = [unquoted(e) for g in students.classes() if g.fold == fold for e in g.essays]
    long = [t for genre in ("article", "book") for t in published(texts, genre, fold)]
    long = [text for text in long if len(text.analysed) > 1500]
    excerpts = published_samples(long, 4 * len(long), (1500, 9000), Random(fold), 0, ["none"])
    for text in dict.fromkeys([*honest, *(excerpt.text for excerpt in excerpts)]):
        if found := example(Sample("honest", text, ()), proposer, background, usage):
            yield len(analyse(text)), suspicion((network,), found.sentences).alarm


def _thresholds(by_fold: Sequence[np.ndarray]) -> Thresholds:
    return quantiles(*np.concatenate(by_fold).T, _FALSE_ALARMS)


def published(texts: Sequence[Text], genre: str, fold: int) -> list[Text]:
    return [t for t in texts if t.genre == genre and zlib.crc32(t.name.encode()) % FOLDS == fold]


def samples(fold: int, second_stage: Sequence[Text]) -> Iterator[Sample]:
    random = Random(fold)
    for group in students.classes():
        if group.fold == fold:
            yield from class_samples(group, 18, random)
            # A text that is polished throughout is in one voice.
            polished = tuple(text for _, text in group.rewrites)
            if len(polished) > 5:
                yield from class_samples(Group(group.name, fold, polished), 3, random)
    for group in students.invented_classes():
        if group.fold == fold:
            yield from class_samples(group, 6, random)
    articles, books = (published(second_stage, genre, fold) for genre in ("article", "book"))
    yield from published_samples(articles, 2000, (250, 3000), random, near_share=0.8)
    yield from published_samples(books, 500, (250, 2500), random, near_share=0.3)
    yield from published_samples(books, 500, (2000, 9000), random, near_share=0.3)


def further_samples(first_stage: Sequence[Text]) -> Iterator[Sample]:
    """Every network learns from these. What it lacks most is different hosts."""
    random = Random(FOLDS)
    for genre, count, near_share in (("article", 6000, 0.9), ("book", 2000, 0.6)):
        texts = [text for text in first_stage if text.genre == genre]
        yield from published_samples(texts, count, (250, 1300), random, near_share)


def example(
    sample: Sample, proposer: Proposer, background: UsualHabits, usage: Usage
) -> Example | None:
    text = analyse(sample.text)
    if is_too_short(text):
        return None
    streams = streams_of(text)
    signals = proposer.signals(streams)
    found = sentences_of(manner_of(streams, usage), background, signals)
    foreign = np.add.reduceat(text.mask_of(sample.cases), text.sentence_bounds[:-1], dtype=np.int64)
    halved = replace(found, rows=found.rows.astype("f2"), kinship=found.kinship.astype("f2"))
    return Example(halved, (foreign / streams.ruler.lengths).astype(np.float32))
