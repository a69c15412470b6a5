"""The files of a translation model that knows only letters."""

import json

import numpy as np
from safetensors.numpy import save


def tiny_model(seed):
    pieces = [mark + letter for letter in "abcdefghijklmnopqrstuvwxyz" for mark in ("", "##")]
    model = {"vocab": {p: n for n, p in enumerate(pieces)}, "continuing_subword_prefix": "##"}
    table = np.random.default_rng(seed).normal(size=(len(pieces), 16)).astype(np.float32)
    return {
        "tokenizer.json": json.dumps({"model": model}).encode(),
        "model.safetensors": save({"embeddings.word_embeddings.weight": table}),
    }


def write_tiny_model(folder):
    folder.mkdir()
    for name, data in tiny_model(0).items():
        (folder / name).write_bytes(data)
    return folder
