import subprocess
import sys

import pytest

from plagscope.runtime.scratch import scratch_folder

KILLED = """if True:
    import os, pathlib, sys
    from plagscope.runtime.scratch import scratch_folder
    with scratch_folder(sys.argv[1]) as folder:
        (folder / "essay").write_text("A copy.")
        os._exit(9)"""


def test_a_killed_runs_copies_go_and_a_running_ones_stay(tmp_path):
    with scratch_folder(tmp_path) as running:
        subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
        assert len(list(tmp_path.glob("*/essay"))) == 1
        with scratch_folder(tmp_path):
            assert (running.is_dir(), list(tmp_path.glob("*/essay"))) == (True, [])
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "writing",
    [
        "with new_folder(out) as partial: (partial / 'essay').write_text('A copy.'); stop()",
        "Path.replace = stop; publish(out, {'essay': 'A copy.'})",
    ],
)
def test_half_written_output_goes_with_the_next_run(tmp_path, writing):
    def run(stop):
        program = (
            "import os, sys; from pathlib import Path\n"
            "from plagscope.report.folder import publish\n"
            "from plagscope.runtime.atomic import new_folder\n"
            f"out, stop = Path(sys.argv[1]), {stop}\n{writing}"
        )
        subprocess.run([sys.executable, "-c", program, tmp_path / "out"], check=False)
        return list(tmp_path.rglob("essay"))

    (left,) = run("lambda *_: os._exit(9)")
    assert left not in run("lambda *_: None")
