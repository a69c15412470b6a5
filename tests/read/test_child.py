import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from plagscope.runtime.child import ChildFailed, call

MEMORY = 1_000_000_000


def run(function, *arguments, seconds=60):
    return call(function, *arguments, seconds=seconds, memory=MEMORY)


def test_one_child_serves_many_calls_and_outlives_an_exception():
    first = run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        run(int, "x")
    assert run(os.write, 1, b"noise") == 5
    assert run(os.getpid) == first != os.getpid()


@pytest.mark.parametrize(
    ("task", "seconds", "cause"),
    [
        ((time.sleep, 600), 0.2, "time limit"),
        ((os.abort,), 60, "crashed"),
        ((bytearray, 2 * MEMORY), 60, "memory limit"),
    ],
)
def test_a_failure_costs_one_call_and_leaves_no_process(task, seconds, cause):
    before = run(os.getpid)
    with pytest.raises(ChildFailed, match=cause):
        run(*task, seconds=seconds)
    with pytest.raises(ProcessLookupError):
        os.kill(before, 0)
    assert run(len, "abc") == 3


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda n: run(abs, -n), range(30))) == list(range(30))


def test_a_busy_child_dies_with_its_parent(tmp_path):
    os.mkfifo(tmp_path / "alive")
    work = f"import time; held = open({str(tmp_path / 'alive')!r}, 'w'); time.sleep(600)"
    program = (
        "from plagscope.runtime.child import call\n"
        f"call(exec, {work!r}, {{}}, seconds=600, memory={MEMORY})"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:  # noqa: SIM117
        with (tmp_path / "alive").open() as alive:
            parent.kill()
            # The pipe ends only when the child that holds it is gone.
            assert alive.read() == ""


def test_work_that_renews_its_time_limit_outlasts_it_until_it_stalls():
    steps = "import time, plagscope.runtime.child as c\n"
    steps += "for _ in range(12): c.renew_time_limit(); time.sleep(0.25)\n"
    assert run(exec, steps, {}, seconds=2) is None
    with pytest.raises(ChildFailed, match="time limit"):
        run(exec, steps.replace("0.25", "600"), {}, seconds=0.3)
