"""The question, where only an archive of other answers to it shows that it was given."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from plagscope.check.common_wording import MORE_THAN_A_RING, SHORT_PASSAGE, sets_a_task
from plagscope.check.explanations import Explanation
from plagscope.engine import Shelf, exact_holders
from plagscope.text.analysis import AnalysedText
from plagscope.text.phrases import Run

_OPENING_CHARACTERS = 400


def without_crowds(
    explanations: Sequence[Explanation], text: AnalysedText, shelf: Shelf, skip: frozenset[str]
) -> list[Explanation]:
    """Excludes a short passage that many texts open with, or a question that several do."""

    @cache
    def is_given(run: Run) -> bool:
        if run[1] - run[0] > SHORT_PASSAGE:
            return False
        found = list(exact_holders(text, [run], shelf, skip))
        holders = {each.entry for each in found}
        opening = {f.entry for f in found if f.alignment.source_span.start <= _OPENING_CHARACTERS}
        # With the submission, they are more than a ring.
        if len(holders) >= MORE_THAN_A_RING - 1:
            return 2 * len(opening) >= len(holders) or sets_a_task(text, *run)
        return len(opening) > 1 and sets_a_task(text, *run)

    return [
        each._replace(holder=replace(each.holder, excluded="common wording"))
        if is_given(text.words_in(each.alignment.span))
        else each
        for each in explanations
    ]
