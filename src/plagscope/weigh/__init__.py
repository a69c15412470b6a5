"""Judges passages by their meaning and against a control, and links their sentences."""
