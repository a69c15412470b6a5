"""Finds the passages that two texts may share by their words: seed, propose, bound, select."""
