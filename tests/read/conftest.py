import pytest

from plagscope.read import read_paths
from plagscope.runtime.executors import InProcess


@pytest.fixture
def write(tmp_path):
    def write_files(files):
        for name, data in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)

    return write_files


@pytest.fixture
def read(tmp_path):
    """Results by name, for paths below the test's folder."""

    def read_names(*names, ignore=()):
        paths, ignored = ([tmp_path / name for name in own] for own in (names, ignore))
        results = list(read_paths(paths, InProcess(), ignored))
        by_name = {result.name: result for result in results}
        assert len(by_name) == len(results)
        return by_name

    return read_names


@pytest.fixture
def read_one(write, read):
    def read_file(name, data):
        write({name: data})
        return read(name)[name]

    return read_file
