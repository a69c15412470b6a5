"""Finding insertions down to one sentence, however many, in a text of up to an essay's length."""
