"""Two essays that draw on one reading resemble each other, and that is no evidence."""

from collections.abc import Sequence

from plagscope.check.explanations import Explanation
from plagscope.model.document import covered, union

# What a classmate must explain besides: in characters, and beside what the readings explain.
_LEAST_BESIDES, _LEAST_SHARE_BESIDES = 300, 0.5


def without_echoes(explanations: Sequence[Explanation]) -> list[Explanation]:
    """Drops each classmate's rewording that rests mostly on passages that a source explains."""
    from_sources = union(
        link.span
        for holder, found in explanations
        if holder.origin in ("source", "index") and not holder.excluded
        for link in found.links
    )

    def is_an_echo(explanation: Explanation) -> bool:
        holder, found = explanation
        if holder.origin != "peer" or found.kind in ("verbatim", "edited"):
            return False
        explained = covered(found.span, from_sources)
        besides = sum(link.span.length - covered(link.span, from_sources) for link in found.links)
        return explained > 0 and besides < max(_LEAST_BESIDES, _LEAST_SHARE_BESIDES * explained)

    return [each for each in explanations if not is_an_echo(each)]
