"""Trains the weighing and linking forests: `python -m training.weighing`.

Run `training.alignment` first: every row is made with an aligner that never saw its texts.
Writes the shipped forests, and the held-out ones that `python -m benchmarks` measures.
"""

import multiprocessing
from collections.abc import Iterator
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from plagscope.engine import Engine
from plagscope.engine.judging import LEAST_LOG_ODDS, AlignedPair
from plagscope.learned import multilingual
from plagscope.learned.vectors import shipped_vectors
from plagscope.weigh.units import Reader
from plagscope.weigh.weigher import ENCODER, SHIPPED, WORD_VECTORS, WeighingForests
from training.alignment.examples import Example, pair_examples
from training.assignments import classes, dipper
from training.folds import FOLDS, PARAPHRASE_CORPORA
from training.forests import platt_scaled
from training.held_out import WEIGHER, folder_of, held_out
from training.weighing.encoding import RememberingEncoder
from training.weighing.fitting import Group, fit_linked, fit_real, outcomes
from training.weighing.linking import Linking, essay_linkings, linking_rows, pair_linkings
from training.weighing.pairs import READ_WHOLE, borrowed_in, pair_trials, usable_examples
from training.weighing.readings import subject_linkings, subject_trials, subjects
from training.weighing.rows import Labelled, near_miss_rows, trial_rows
from training.weighing.trials import Trial, essay_trials

READERS = {
    ENCODER: Reader(shipped_vectors(), RememberingEncoder()),
    WORD_VECTORS: Reader(shipped_vectors()),
}
# The encoder never meets these, which are not in English.
_FOREIGN = ("heavy-paraphrase", "cross-language")

# Forked workers share these instead of receiving copies.
_tasks: list[Trial | Example | Linking] = []
_rows: list[tuple[str, str, int, object]] = []


def tasks() -> Iterator[Trial | Example | Linking]:
    for assignment in [*classes(), *dipper()]:
        yield from essay_trials(assignment)
    for assignment in classes():
        yield from essay_linkings(assignment)
    for subject in subjects():
        yield from [*subject_trials(subject), *subject_linkings(subject)]
    for name in READ_WHOLE:
        examples = usable_examples(name)
        yield from [*examples, *pair_trials(name, examples)]
        yield from pair_linkings(examples, READ_WHOLE[name])
    yield from pair_linkings(pair_examples("cross-language"), 300)


@cache
def _translation_reader() -> Reader:
    return Reader(multilingual.load(None).vectors)


def _rows_of(number: int) -> list[tuple[str, str, int, object]]:
    """Each with its reader's name, its corpus and its fold."""
    task = _tasks[number]
    readers = {n: r for n, r in READERS.items() if n != ENCODER or task.corpus not in _FOREIGN}
    if isinstance(task, Linking):
        if task.corpus == "cross-language":
            readers = {WORD_VECTORS: _translation_reader()}
        found = [[linking_rows(task, reader)] for reader in readers.values()]
    elif isinstance(task, Trial):
        found = trial_rows(task, held_out(Engine(), task.fold).aligner(), [*readers.values()])
    else:
        # An aligner that never met the corpus misses what one will miss in new kinds of text.
        unmet = [task.corpus] if task.corpus in PARAPHRASE_CORPORA else []
        sides = task.text, task.source
        pairs = [
            AlignedPair(*sides, aligner.align(*sides, None, least=LEAST_LOG_ODDS))
            for corpus in (None, *unmet)
            for aligner in [held_out(Engine(), task.fold, corpus).aligner()]
        ]
        found = [
            [rows for pair in pairs for rows in near_miss_rows(pair, borrowed_in(task), reader)]
            for reader in readers.values()
        ]
    return [
        (name, task.corpus, task.fold, rows)
        for name, own in zip(readers, found, strict=True)
        for rows in own
        if rows is not None
    ]


def _train(
    reader: str, fold: int | None, without: str | None
) -> tuple[WeighingForests, np.ndarray]:
    own = [row[1:] for row in _rows if row[0] == reader and row[1] != without]
    groups = [Group(*row) for row in own if isinstance(row[2], Labelled)]
    links = [row[2] for row in own if row[1] != fold and not isinstance(row[2], Labelled)]
    real = fit_real([group for group in groups if group.fold != fold])
    unseen = [group for group in groups if group.fold == fold]
    return WeighingForests(real, fit_linked(links)), outcomes(real, unseen)


def gather() -> None:
    _tasks[:] = tasks()
    with multiprocessing.get_context("fork").Pool() as pool:
        _rows[:] = (row for rows in pool.imap(_rows_of, range(len(_tasks)), 20) for row in rows)


def train() -> None:
    plans = [(reader, fold, None) for reader in READERS for fold in (None, *range(FOLDS))]
    plans += [(reader, None, corpus) for reader in READERS for corpus in PARAPHRASE_CORPORA]
    with multiprocessing.get_context("fork").Pool() as pool:
        results = dict(zip(plans, pool.starmap(_train, plans, 1), strict=True))
    for (reader, fold, without), (forests, _) in results.items():
        observed = np.concatenate([results[reader, k, None][1] for k in range(FOLDS) if k != fold])
        shipped = fold is None and without is None
        folder = (SHIPPED if shipped else folder_of(WEIGHER, without, fold)) / reader
        WeighingForests(platt_scaled(forests.real, *observed.T), forests.linked).save(folder)
        print("Wrote", folder)


if __name__ == "__main__":
    with threadpool_limits(1):
        gather()
        train()
