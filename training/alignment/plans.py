"""Which examples a model may learn from."""

from typing import NamedTuple

from plagscope.align.languages import code_of, languages_of
from training.alignment.examples import Example
from training.folds import FOLDS

LANGUAGES = ("de", "es", "fr")


class Plan(NamedTuple):
    """What one model is fitted without: some folds, and a corpus or a language."""

    folds: frozenset[int] = frozenset()
    without: str | None = None

    def holds_out(self, example: Example) -> bool:
        if self.folds & {example.fold, *example.also_tests}:
            return True
        if self.without in LANGUAGES:
            sides = example.text, example.source
            return any(code_of(self.without) in languages_of(side).present for side in sides)
        return example.corpus == self.without

    def calibrators(self) -> dict[int, "Plan"]:
        """For each of its folds, a model that saw neither that one nor those held out here."""
        return {fold: Plan(self.folds | {fold}) for fold in range(FOLDS) if fold not in self.folds}
