import subprocess
import sys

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
