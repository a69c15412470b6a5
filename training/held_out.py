"""Engines whose forests were fitted without some of the data."""

from dataclasses import replace
from pathlib import Path

from plagscope.align.forests import ONE_LANGUAGE, TRANSLATION
from plagscope.engine import Engine
from training.folds import HELD_OUT_MODELS

WEIGHER = "weigher"


def folder_of(name: str, without: str | None, fold: int | None) -> Path:
    return HELD_OUT_MODELS / "-".join(str(p) for p in (name, without, fold) if p is not None)


def held_out(
    engine: Engine, fold: int, corpus: str | None = None, language: str | None = None
) -> Engine:
    """Without the fold, or else without a whole corpus; and also without a language."""
    if not folder_of(ONE_LANGUAGE, None, fold).exists():
        raise SystemExit(
            "The held-out forests are missing. CONTRIBUTING.md says how to train them."
        )
    own = (corpus, None) if corpus else (None, fold)
    return replace(
        engine,
        aligner_forests=folder_of(ONE_LANGUAGE, *own),
        translator_forests=folder_of(TRANSLATION, language, fold),
        weigher_forests=folder_of(WEIGHER, *own),
    )
