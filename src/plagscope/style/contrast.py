"""Ways to compare one stretch of a text with another."""

import numpy as np

from plagscope.style import kernels
from plagscope.style.arrays import Means, Ranges, Reals, unit
from plagscope.style.background import UsualHabits
from plagscope.style.kernels import Counted
from plagscope.style.streams import Streams


class Contrast:
    """One text, ready to be compared with itself."""

    def __init__(self, streams: Streams, background: UsualHabits) -> None:
        self.ruler = streams.ruler
        self._counted = {}
        for name, stream in streams.by_name.items():
            priors = background.priors[name]
            tokens, buckets, totals = kernels.renumber(stream.tokens, len(priors))
            prior = priors.take(buckets, axis=0)
            bounds = stream.bounds.astype(np.uint64)
            self._counted[name] = Counted(tokens, bounds, self.ruler.words_before, prior, totals)
        vectors = np.zeros((self.ruler.sentences, background.vectors.shape[1]), np.float32)
        for name, rows in background.rows.items():
            stream = streams.by_name[name]
            kernels.add_vectors(stream.tokens, stream.bounds, rows, background.vectors, vectors)
        mean = vectors.sum(axis=0) / self.ruler.total
        self.voice: Reals = mean - background.centre
        """How the whole text differs from ordinary English."""
        self.departures: Reals = vectors - self.ruler.lengths[:, None] * mean
        """How each sentence differs from the whole text, summed over its words."""
        self._departures = Means(self.departures, self.ruler)

    def affinity(self, stream: str, targets: Ranges, contexts: Ranges) -> Reals:
        return kernels.affinity(self._counted[stream], (*targets,), (*contexts,), False)

    def affinity_outside(self, stream: str, targets: Ranges, left_out: Ranges) -> Reals:
        return kernels.affinity(self._counted[stream], (*targets,), (*left_out,), True)

    def kinship(self, stream: str) -> Reals:
        """The cosine of each two sentences, with rare and bursty tokens weighing most."""
        return unit(kernels.kinship(self._counted[stream]))

    def separateness(self, stream: str, ranges: Ranges) -> Reals:
        return kernels.separateness(self._counted[stream], (*ranges,))

    def departure(self, ranges: Ranges) -> Reals:
        """Each range's mean vector, less the whole text's."""
        return self._departures.over(ranges)

    def distance(self, one: Ranges, other: Ranges) -> Reals:
        """The log squared distance of two ranges' vectors, allowing for the noise of short ones."""
        gap = self.departure(one) - self.departure(other)
        noise = 1 / (self.ruler.words(one) + 1) + 1 / (self.ruler.words(other) + 1)
        return np.asarray(np.log(np.einsum("ij,ij->i", gap, gap) / noise + 1e-3))
