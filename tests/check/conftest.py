from pathlib import Path

import pytest

from plagscope.api import compile_kernels


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Or the first run's rehearsal would go through a test's stand-ins."""
    compile_kernels()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    return written
