"""A check of nobody's work, so that the first real one finds the kernels and the encoder ready."""

from pathlib import Path
from tempfile import TemporaryDirectory

from plagscope.check.batch import Batch
from plagscope.check.inputs import Settings, Texts
from plagscope.engine import Engine
from plagscope.model import Document
from plagscope.runtime.executors import InProcess

_SENTENCES = (
    "The first canals were dug to carry coal from the pits to the nearest town.",
    "A horse that could pull two tons on a road was able to draw thirty on still water.",
    "Within a year the price of fuel had fallen by half, and workshops gathered at the wharf.",
    "Investors, who had laughed at the scheme, now queued all night to buy a share in the next.",
    "Not every route paid, however, for some were cut through hills where there was no trade.",
    "When the railways came, they bought the waterways, raised the tolls and let them silt up.",
)


def warm_up() -> None:
    whole = " ".join(_SENTENCES)
    edited = " ".join(word for n, word in enumerate(whole.split()) if n % 4)
    mixed = " ".join([whole, edited, *reversed(_SENTENCES)])
    texts = Texts([Document("one", mixed), Document("other", edited)], [Document("book", whole)])
    with TemporaryDirectory() as scratch:
        batch = Batch(texts, Settings(), Engine.open(), Path(scratch), InProcess())
        batch.examine(batch.submissions)
