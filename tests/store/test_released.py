"""An index of the example readings, exactly as release 67c6fcc wrote it."""

import shutil
from pathlib import Path

import plagscope

RELEASED = Path(__file__).with_name("released-67c6fcc")
EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


def test_it_gives_the_matches_of_a_new_index_and_loses_nothing(tmp_path):
    old, new = shutil.copytree(RELEASED, tmp_path / "old"), tmp_path / "new"
    plagscope.index.add(new, EXAMPLE / "readings", label="Readings", jobs=1)
    before, after = (
        plagscope.check_submissions(EXAMPLE / "submissions" / "bruno.txt", index=index, jobs=1)
        for index in (old, new)
    )
    assert before == after
    assert before.documents[0].similarity > 0.3
    assert plagscope.index.entries(old) == plagscope.index.entries(new)
    assert not plagscope.index.verify(old).damaged
