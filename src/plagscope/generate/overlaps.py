"""Runs of words that texts share by accident, and that a corpus's truth would miss."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from plagscope.generate.prose import Prose
from plagscope.text.analysis import AnalysedText, analyse

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Runs:
    """Every run of so many words in some texts, blind to case and punctuation."""

    def __init__(self, texts: Iterable[str], words: int) -> None:
        self._words = words
        hashes = [self._hashes(analyse(text)) for text in texts]
        self._sorted = np.concatenate([np.zeros(0, np.uint64), *hashes])
        self._sorted.sort()

    def sentences_sharing(self, prose: Prose, times: int = 1) -> NDArray[np.bool_]:
        """Which sentences touch a run that the texts hold at least so many times."""
        analysed = analyse(prose.text)
        hashes = self._hashes(analysed)
        counts = self._sorted.searchsorted(hashes, "right") - self._sorted.searchsorted(hashes)
        firsts = np.flatnonzero(counts >= times)
        shared_words = firsts[:, np.newaxis] + np.arange(self._words)
        sharing = np.zeros(len(prose), np.bool_)
        sharing[prose.starts.searchsorted(analysed.starts[shared_words], "right") - 1] = True
        return sharing

    def removed_from(self, prose: Prose) -> Prose:
        """Without every sentence that shares a run. Closing a gap can make a new one."""
        while (sharing := self.sentences_sharing(prose)).any():
            kept = zip(prose.sentences(), ~sharing, strict=True)
            prose = Prose.of(sentence for sentence, keep in kept if keep)
        return prose

    def _hashes(self, text: AnalysedText) -> NDArray[np.uint64]:
        hashes = np.zeros(max(0, len(text) - self._words + 1), np.uint64)
        for shift in range(self._words):
            hashes = hashes * _MULTIPLIER + text.words[shift : shift + len(hashes)]
        return hashes
