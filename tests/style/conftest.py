from pathlib import Path

import pytest

from plagscope.model import Span

TEXTS = Path(__file__).parent / "texts"


@pytest.fixture(scope="session")
def essay():
    return (TEXTS / "essay.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def insertion():
    return (TEXTS / "insertion.txt").read_text("utf-8").strip()


@pytest.fixture(scope="session")
def mixed(essay, insertion):
    """The essay with the insertion in the middle of a paragraph."""
    return essay.replace("Ron showed me", f"{insertion} Ron showed me")


@pytest.fixture(scope="session")
def case(mixed, insertion):
    return Span(mixed.index(insertion), mixed.index(insertion) + len(insertion))
