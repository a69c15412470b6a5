"""Judges passages by their meaning and against their background, and links their sentences."""
