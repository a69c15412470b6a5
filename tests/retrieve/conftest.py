import pytest

from plagscope import retrieve, store
from plagscope.model import Document
from plagscope.runtime.executors import InProcess


@pytest.fixture
def index(tmp_path):
    """Adds texts, by name, to one index and gives its folder."""

    def add(**texts):
        documents = [Document(name, text) for name, text in texts.items()]
        store.add(tmp_path / "index", documents, [retrieve.WORDS], InProcess())
        return tmp_path / "index"

    return add


@pytest.fixture
def search():
    def run(text, folder, model=None, skip=frozenset()):
        document = Document("essay", text)
        return retrieve.prepare([document], [folder], InProcess(), model).search(document, skip)

    return run
