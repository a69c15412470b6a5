"""Training of the style detector."""
