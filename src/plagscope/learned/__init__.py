"""Loading and running tree models and word vectors."""
