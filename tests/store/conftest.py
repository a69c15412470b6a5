import pytest

from plagscope.store import writer


@pytest.fixture
def tiny_segments(monkeypatch):
    """A few short documents then span segments and set off merges."""
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 60)
    monkeypatch.setattr(writer, "SMALL_SEGMENTS_BEFORE_MERGE", 3)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index"
