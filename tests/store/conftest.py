import pytest

from plagscope.store import sizes, writer


@pytest.fixture
def tiny_segments(monkeypatch):
    """A few short documents then span segments and set off merges."""
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 60)
    monkeypatch.setattr(sizes, "SEGMENTS_BEFORE_MERGE", 3)
    monkeypatch.setattr(sizes, "BATCHES_IN_A_SEGMENT", 3)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index"
