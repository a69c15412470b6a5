"""Which of a class's short list are worth aligning and weighing, which cost far more."""

from collections.abc import Iterable

from plagscope.align.runs import shared_runs
from plagscope.weigh.background import Placed
from plagscope.weigh.chains import best_chain
from plagscope.weigh.frame import GAP, Box, Frame, surroundings
from plagscope.weigh.pool import Pool

_ALWAYS, _UNITS_FOR_ANOTHER = 3, 60
_PROMISING = 1.1
_TELLING_RUN, _TELLING_WORDS = 10, 30


def promising(text: Placed, owners: Iterable[int], pool: Pool) -> set[int]:
    """The best few by their chains, all whose chains are long, and all that share wording."""
    kept, chains = set(), {}
    for owner in owners:
        source = pool.placed(owner)
        whole = Box(0, len(text.units), 0, len(source.units))
        runs = shared_runs(text.units.text.words, source.units.text.words)
        lengths = runs[:, 1] - runs[:, 0]
        is_long = surroundings(Box(0, 1, 0, 1), whole.last, whole.source_last) != whole
        if is_long or lengths.max(initial=0) >= _TELLING_RUN or lengths.sum() >= _TELLING_WORDS:
            kept.add(owner)
        else:
            views = Frame(text, source, whole, pool.background).views
            against_all, blurred = (
                best_chain(v, GAP)[0] for v in (views.background, views.blurred_gists)
            )
            chains[owner] = against_all + 0.3 * blurred
    ranked = sorted(chains, key=lambda owner: (-chains[owner], owner))
    best = ranked[: _ALWAYS + len(text.units) // _UNITS_FOR_ANOTHER]
    return kept.union(best, (owner for owner in ranked if chains[owner] >= _PROMISING))
