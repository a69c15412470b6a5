from collections import defaultdict

import pytest

from training.alignment.examples import pair_examples
from training.alignment.plans import Plan
from training.folds import FOLDS


@pytest.mark.parametrize("name", ["pan13", "cross-language"])
def test_no_document_stands_in_two_folds(corpus, name):
    corpus(name)
    folds = defaultdict(set)
    for example in pair_examples(name):
        for side in (example.text, example.source):
            folds[side.text].add(example.fold)
    assert all(len(own) == 1 for own in folds.values())
    assert set.union(*folds.values()) == set(range(FOLDS))


@pytest.mark.parametrize("fold", range(FOLDS))
def test_a_folds_scores_are_calibrated_by_models_that_never_saw_it(fold):
    calibrators = Plan(frozenset({fold})).calibrators()
    assert calibrators.keys() == set(range(FOLDS)) - {fold}
    assert all(plan.folds == {fold, other} for other, plan in calibrators.items())
