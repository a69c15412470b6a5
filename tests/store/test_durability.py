"""Kills, full disks and concurrent use. Writers are forked, which makes hundreds of them cheap."""

import errno
import itertools
import multiprocessing
import os
import shutil
import signal
import sys
from dataclasses import replace
from unittest import mock

import pytest

from plagscope import store
from plagscope.model import Document, PlagscopeError
from plagscope.store import snapshot
from tests.store.support import HERE, SHOUT, add, contents, files_of, remove

resource = pytest.importorskip("resource", reason="Windows has no fork")

pytestmark = pytest.mark.usefixtures("tiny_segments")

FORK = multiprocessing.get_context("fork")
DISK_CALLS = {"open", "write", "flush", "fsync", "chmod", "replace", "unlink", "mkdir", "flock"}

CHANGES = {
    "add": lambda folder: add(folder, {"x": "extra " * 9, "y": "young " * 9}),
    "add and merge": lambda folder: add(folder, {"x": "extra"}),
    "replace": lambda folder: add(folder, {"a": "another " * 5}, replace=True),
    "remove": lambda folder: remove(folder, "a", "c"),
    "upgrade": lambda folder: store.update(folder, [replace(SHOUT, signature="2")], HERE),
}


def _run(target, *arguments):
    process = FORK.Process(target=target, args=arguments)
    process.start()
    return process


def _status(process):
    process.join()
    return process.exitcode


def _die_at(point, change, folder):
    """Make the change, but SIGKILL this process before its point-th call on the disk."""
    calls = itertools.count()

    def watch(_frame, event, function):
        if event == "c_call" and function.__name__ in DISK_CALLS and next(calls) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)
    change(folder)


def _state(folder):
    return contents(folder), store.open_index(folder).layers


@pytest.fixture
def original(tmp_path):
    add(tmp_path / "original", {"a": "amber", "b": "brittle"})
    add(tmp_path / "original", {"c": "cold"})
    return tmp_path / "original"


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_writer_killed_at_any_point_leaves_the_old_state_or_the_new(tmp_path, original, change):
    finished = shutil.copytree(original, tmp_path / "finished")
    change(finished)
    states, seen = [_state(original), _state(finished)], []
    for point in itertools.count():
        folder = shutil.copytree(original, tmp_path / str(point))
        status = _status(_run(_die_at, point, change, folder))
        if status == 0:
            break
        assert status == -signal.SIGKILL
        assert store.verify(folder).damaged == ()
        seen.append(states.index(_state(folder)))
        change(folder)
        assert _state(folder) == states[1]
    assert len(seen) > 20
    assert seen == sorted(seen) and set(seen) == {0, 1}


def test_a_first_writer_killed_at_any_point_leaves_a_folder_that_can_be_used(tmp_path):
    for point in itertools.count():
        folder = tmp_path / str(point)
        if _status(_run(_die_at, point, CHANGES["add and merge"], folder)) == 0:
            break
        CHANGES["add and merge"](folder)
        assert contents(folder) == [("x", "extra")]
        assert store.verify(folder).leftovers == ()
    assert point > 20


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_disk_that_fills_at_any_point_leaves_a_committed_state(tmp_path, original, change):
    finished = shutil.copytree(original, tmp_path / "finished")
    change(finished)
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    for point in itertools.count():
        folder = shutil.copytree(original, tmp_path / str(point))
        outcomes = itertools.chain([None] * point, itertools.repeat(full))
        try:
            with mock.patch("os.fsync", side_effect=outcomes):
                change(folder)
            break
        except PlagscopeError as error:
            assert "No space left" in str(error)
        assert _state(folder) in (_state(original), _state(finished))
        assert store.verify(folder).leftovers == ()
    assert point >= 4


@pytest.mark.parametrize("room", [0, 100, 700, 1000])
def test_a_write_that_the_system_cuts_short_changes_no_byte(original, room):
    def write():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(PlagscopeError, match="Cannot write"):
            add(original, {"x": "extra " * 9})

    before = files_of(original)
    assert _status(_run(write)) == 0
    assert files_of(original) == before


def test_two_writers_that_start_on_a_new_folder_lose_nothing(folder):
    start = FORK.Barrier(2)

    def write(who):
        start.wait()
        for number in range(15):
            add(folder, {f"{who}{number}": "text " * 3, "common": "text"})

    assert [_status(process) for process in [_run(write, "p"), _run(write, "q")]] == [0, 0]
    expected = ["common", *(f"{who}{number}" for who in "pq" for number in range(15))]
    assert [name for name, _ in contents(folder)] == sorted(expected)


def test_a_reader_neither_waits_for_a_writer_nor_sees_its_work(original):
    midway, carry_on = FORK.Event(), FORK.Event()

    def documents():
        yield from (Document(name, "x" * 50) for name in "xyz")
        midway.set()
        carry_on.wait(60)

    before = contents(original)
    process = _run(store.add, original, documents(), [SHOUT], HERE)
    assert midway.wait(60)
    assert contents(original) == before
    verification = store.verify(original)
    assert verification.leftovers and not verification.damaged
    carry_on.set()
    assert _status(process) == 0
    assert len(contents(original)) == len(before) + 3


def test_readers_see_whole_commits_while_a_writer_adds_merges_and_removes(original):
    def write():
        for _ in range(25):
            add(original, {"x": "extra", "y": "young"})
            remove(original, "x", "y")

    process = _run(write)
    while process.is_alive():
        assert "".join(name for name, _ in contents(original)) in ("abc", "abcxy")
        assert store.verify(original).damaged == ()
    assert _status(process) == 0


def test_a_reader_whose_manifest_is_superseded_as_it_opens_takes_the_new_one(original):
    stale = snapshot.read_manifest(original)
    remove(original, "a")
    manifests = itertools.chain([stale], itertools.repeat(snapshot.read_manifest(original)))
    with mock.patch.object(snapshot, "read_manifest", side_effect=manifests):
        assert [name for name, _ in contents(original)] == ["b", "c"]
