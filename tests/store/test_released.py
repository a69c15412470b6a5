"""An index of the example readings, exactly as release 67c6fcc wrote it."""

import shutil
from pathlib import Path

import plagscope
from plagscope.store import open_index
from tests.store.support import files_of

RELEASED = Path(__file__).with_name("released-67c6fcc")
EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


def test_it_gives_the_matches_of_a_new_index_and_loses_nothing(tmp_path, capsys):
    old, new = shutil.copytree(RELEASED, tmp_path / "old"), tmp_path / "new"
    plagscope.index.add(new, EXAMPLE / "readings", label="Readings", jobs=1)
    before, after = (
        plagscope.check_submissions(EXAMPLE / "submissions" / "bruno.txt", index=index, jobs=1)
        for index in (old, new)
    )
    assert before == after
    assert before.documents[0].similarity > 0.3
    assert files_of(old) == files_of(RELEASED)
    assert capsys.readouterr().err.count("plagscope index update") == 1

    plagscope.index.update(old, jobs=1)
    essay = EXAMPLE / "submissions" / "bruno.txt"
    assert plagscope.check_submissions(essay, index=old, jobs=1) == after
    assert "index update" not in capsys.readouterr().err
    assert all(segment.has_keys for segment in open_index(old).segments)
    assert plagscope.index.entries(old) == plagscope.index.entries(new)
    assert not plagscope.index.verify(old).damaged
