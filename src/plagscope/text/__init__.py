"""Words, sentences and regions of a text. Everything keeps its offsets in the original."""
