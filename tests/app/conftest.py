import pytest

from tests.app.serving import Server


@pytest.fixture(scope="session")
def _shared_server(engine, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workspace")) as started:
        yield started


@pytest.fixture
def server(_shared_server):
    """With an empty workspace."""
    yield _shared_server
    for course in {each["course"] for each in _shared_server.get("/assignments")}:
        _shared_server.api.delete("/courses", params={"name": course}).raise_for_status()
