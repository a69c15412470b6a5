"""Whether a whole essay is written like its author's earlier work."""
