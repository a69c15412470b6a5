"""Which layers a lasting index is given when it is written, so that no check has to build them."""

from dataclasses import dataclass

from plagscope.model import PlagscopeError
from plagscope.retrieve import vector_layer
from plagscope.retrieve.word_layer import WORDS, languages_in
from plagscope.store import Layer, Snapshot


@dataclass
class Vectors:
    """Asks for vectors where an index has them, or holds several languages, or the user does.

    An index in one language thus never needs the model.
    """

    model: str | None = None
    wanted: bool = False
    problem: str | None = None
    """Set if they are called for and cannot be built."""

    def __call__(self, snapshot: Snapshot) -> list[Layer]:
        stored = snapshot.layers.get(vector_layer.NAME)
        languages = languages_in(each.arrays(WORDS.name) or {} for each in snapshot.segments)
        if not (self.wanted or self.model or stored or len(languages) > 1):
            return []
        try:
            layer = vector_layer.vector_layer(self.model)
        except PlagscopeError as error:
            self.problem = str(error)
            return carried_vectors(snapshot)
        if stored and not self.model and not vector_layer.same_model(stored, layer.signature):
            self.problem = "the index's vectors are of another model. Name it with --model."
            return carried_vectors(snapshot)
        return [layer]


def carried_vectors(snapshot: Snapshot) -> list[Layer]:
    """Merging and erasing only copy vectors, and so need no model."""
    return vector_layer.carried(snapshot.layers.get(vector_layer.NAME, ""))
