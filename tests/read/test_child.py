import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from filelock import FileLock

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
        *([((bytearray, 2 * MEMORY), 60, "memory limit")] if sys.platform == "linux" else []),
    ],
)
def test_a_failure_costs_one_call_and_leaves_no_process(task, seconds, cause):
    before = run(os.getpid)
    with pytest.raises(ChildFailed, match=cause):
        run(*task, seconds=seconds)
    assert before not in {child.pid for child in psutil.Process().children(recursive=True)}
    assert run(len, "abc") == 3


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda n: run(abs, -n), range(30))) == list(range(30))


def test_a_busy_child_dies_with_its_parent(tmp_path):
    lock, begun = str(tmp_path / "alive"), tmp_path / "begun"
    work = f"import filelock, time; held = filelock.FileLock({lock!r}); held.acquire()\n"
    work += f"open({str(begun)!r}, 'w'); time.sleep(600)"
    program = (
        "from plagscope.runtime.child import call\n"
        f"call(exec, {work!r}, {{}}, seconds=600, memory={MEMORY})"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        while not begun.exists():
            assert parent.poll() is None
            time.sleep(0.02)
        parent.kill()
    # The lock is free only when the child that holds it is gone.
    with FileLock(lock, timeout=60) as taken:
        assert taken.is_locked


def test_what_a_child_runs_cannot_read_its_requests():
    assert run(os.read, 0, 1, seconds=20) == b""


def test_work_that_renews_its_time_limit_outlasts_it_until_it_stalls():
    steps = "import time, plagscope.runtime.child as c\n"
    steps += "for _ in range(12): c.renew_time_limit(); time.sleep(0.25)\n"
    assert run(exec, steps, {}, seconds=2) is None
    with pytest.raises(ChildFailed, match="time limit"):
        run(exec, steps.replace("0.25", "600"), {}, seconds=0.3)
