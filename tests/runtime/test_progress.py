import io
import sys

import pytest

from plagscope.runtime.progress import track


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, is_terminal):
    errors = io.StringIO()
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    assert list(track("abc", "Reading", 3)) == ["a", "b", "c"]
    assert ("Reading" in errors.getvalue()) == is_terminal
