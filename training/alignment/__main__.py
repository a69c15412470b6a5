"""Trains the aligner: `python -m training.alignment [one-language] [translation]`.

Writes the shipped models, and the held-out ones that `python -m benchmarks` measures.
"""

import argparse
import multiprocessing
from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from plagscope.align.aligner import fits_one_grid
from plagscope.align.forests import ONE_LANGUAGE, SHIPPED, TRANSLATION, Forests
from plagscope.learned import multilingual
from plagscope.learned.vectors import shipped_vectors
from training.alignment.calibration import calibrated, outcomes
from training.alignment.essays import essay_examples
from training.alignment.examples import Example, pair_examples
from training.alignment.fitting import Prepared, fit, prepare
from training.alignment.honest import same_subject, with_borrowed_names
from training.alignment.plans import LANGUAGES, Plan
from training.alignment.probe import PROBES
from training.alignment.retrieved import retrieved_examples
from training.alignment.variations import reversed_roles, variations
from training.folds import COLLECTION, FOLDS, PARAPHRASE_CORPORA, collection_index
from training.held_out import folder_of

_WEIGHTS = {"pan13": 1.0, "human-paraphrase": 1.5, "llm-paraphrase": 1.0, "heavy-paraphrase": 2.0}
_SUMMARY_WEIGHT = 2.0

_items: list[Prepared] = []  # Forked workers share these instead of receiving copies.


def one_language_examples() -> Iterator[tuple[Example, float]]:
    random = Random(0)
    for name, weight in _WEIGHTS.items():
        examples = pair_examples(name)
        for example in [*examples, *variations(examples, 0.1 if name == "pan13" else 0.6)]:
            summary = any(case.kind == "summary" for case in example.cases)
            yield example, _SUMMARY_WEIGHT if summary else weight
        for example in same_subject(examples, len(examples) // 4 + 40):
            yield example, 1.0
        clean = [example for example in examples if not example.cases]
        for example in random.sample(clean, len(clean) // 2):
            yield with_borrowed_names(example, random), 1.0
    for example in [*essay_examples(random), *retrieved_examples(collection_index(), None)]:
        yield example, 1.0


def translation_examples() -> Iterator[tuple[Example, float]]:
    examples = pair_examples("cross-language")
    examples += map(reversed_roles, examples[:])
    retrieved = retrieved_examples(collection_index(), multilingual.load(None).vectors)
    for example in [*examples, *variations(examples, 0.6, plant=False), *retrieved]:
        yield example, 1.0


def _fitted(plan: Plan) -> Forests:
    return fit([item for item in _items if not plan.holds_out(item.example)])


def _calibrated(plan: Plan, models: dict[Plan, Forests]) -> Forests:
    # Scores are calibrated for a given pair; a search lowers them by the collection's size.
    pairs = [item for item in _items if item.example.corpus != COLLECTION]
    pairs = [item for item in pairs if not plan.holds_out(item.example)]
    observed = [
        outcomes(models[other], [item for item in pairs if item.example.fold == fold])
        for fold, other in plan.calibrators().items()
    ]
    return calibrated(models[plan], np.concatenate(observed))


def train(name: str, folds_only: bool) -> None:
    if name == ONE_LANGUAGE:
        vectors, examples = shipped_vectors(), one_language_examples()
        ablations = [(None, corpus) for corpus in PARAPHRASE_CORPORA]
    else:
        vectors, examples = multilingual.load(None).vectors, translation_examples()
        ablations = [(fold, language) for fold in range(FOLDS) for language in LANGUAGES]
    _items[:] = (
        prepare(example, vectors, weight, seed)
        for seed, (example, weight) in enumerate(examples)
        if example.corpus == COLLECTION or fits_one_grid(len(example.text), len(example.source))
    )
    folders = {Plan(): SHIPPED / name}
    for fold, without in [*((k, None) for k in range(FOLDS)), *([] if folds_only else ablations)]:
        plan = Plan(frozenset(() if fold is None else (fold,)), without)
        folders[plan] = folder_of(name, without, fold)
    needed = [*folders, *(other for plan in folders for other in plan.calibrators().values())]
    plans = list(dict.fromkeys(needed))
    with multiprocessing.get_context("fork").Pool() as pool:
        models = dict(zip(plans, pool.map(_fitted, plans, 1), strict=True))
        finished = pool.map(partial(_calibrated, models=models), folders, 1)
    for model, folder in zip(finished, folders.values(), strict=True):
        model.save(folder)
        print("Wrote", folder)
    PROBES[name].record()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=[ONE_LANGUAGE, TRANSLATION])
    parser.add_argument("--folds-only", action="store_true", help="leave out no corpus or language")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for model_name in arguments.models:
            train(model_name, arguments.folds_only)
