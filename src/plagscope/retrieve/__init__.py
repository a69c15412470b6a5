"""Finds a document's sources, among many or in one that is given."""

from plagscope.retrieve.findings import Finding, Findings, best_per_passage
from plagscope.retrieve.pair import Comparison, compare
from plagscope.retrieve.search import Searcher, prepare
from plagscope.retrieve.word_layer import WORDS

__all__ = [
    "WORDS",
    "Comparison",
    "Finding",
    "Findings",
    "Searcher",
    "best_per_passage",
    "compare",
    "prepare",
]
