"""Finds the parts of an index that are worth comparing with a text."""

from plagscope.retrieve.word_layer import WORDS

__all__ = ["WORDS"]
