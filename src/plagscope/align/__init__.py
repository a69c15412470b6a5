"""Finds the passages that two texts share: seed, propose, bound, select."""

from plagscope.align.aligner import align
from plagscope.align.model import signature

__all__ = ["align", "signature"]
