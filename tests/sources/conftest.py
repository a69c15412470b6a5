import pytest

from plagscope.sources.web import Web
from tests.sources.mocks import serving


@pytest.fixture
def mock():
    with serving() as started:
        yield started


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "plagscope.sources.web.user_cache_path", lambda *_, **__: tmp_path / "cache"
    )


@pytest.fixture
def web(tmp_path):
    """It takes the mock's address for a public one, and can reach no other."""
    return Web(tmp_path / "web", allows=lambda address: address == "127.0.0.1")


@pytest.fixture
def waits(monkeypatch):
    """The pauses that were asked for, none of which is sat out."""
    asked = []
    monkeypatch.setattr("plagscope.sources.web.sleep", asked.append)
    return asked
