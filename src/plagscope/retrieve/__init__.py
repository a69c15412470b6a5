"""Finds the parts of an index that are worth comparing with a text."""

from plagscope.retrieve.upkeep import Vectors, carried_vectors
from plagscope.retrieve.word_layer import WORDS

__all__ = ["WORDS", "Vectors", "carried_vectors"]
