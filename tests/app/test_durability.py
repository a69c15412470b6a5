"""Nothing that was acknowledged is lost: not to a kill, a full disk or a later release."""

import itertools
import os
import random
import shutil
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from plagscope.app.records.workspace import Workspace
from plagscope.model import PlagscopeError
from tests.app.serving import Assignment, Server, document
from tests.check.prose import PASSAGES, essay, filler

KILLS = 50 if os.environ.get("PLAGSCOPE_THOROUGH") else 4
FIXTURE = Path(__file__).with_name("workspace-1")


def a_checked_pair(server):
    assignment = server.assignment()
    assignment.add({"ann.txt": essay(0, PASSAGES[0]), "bob.txt": essay(1, PASSAGES[0])})
    return assignment, document(assignment.check(), "ann")["matches"][0]["id"]


def test_kills_at_random_moments_lose_nothing_that_was_acknowledged(engine, tmp_path):
    """Half of the kills take the workers too, as a power cut would."""
    chance, numbers = random.Random(1), itertools.count()
    files, comments, under_way = {}, [], threading.Event()

    def work():
        try:
            for n in numbers:
                assignment.send({f"{n}.txt": filler(n, 40)}).raise_for_status()
                files[f"{n}.txt"] = filler(n, 40)
                assignment.decide(match, counts=True, comment=f"No. {n}").raise_for_status()
                comments.append(f"No. {n}")
                under_way.set()
                assignment.start()
                time.sleep(0.2)
        except httpx.TransportError:
            pass

    with Server(tmp_path) as server:
        assignment, match = a_checked_pair(server)
        for _ in range(KILLS):
            client = threading.Thread(target=work)
            under_way.clear()
            client.start()
            assert under_way.wait(120)
            time.sleep(chance.choice([0.3, 1, 5]) * chance.random())
            parent = psutil.Process(server.process.pid)
            workers = parent.children(recursive=True)
            parent.kill()
            for worker in workers if chance.random() < 0.5 else ():
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            client.join()
            server.stop()
            server.start()
        assert assignment.finished()["state"] == "done"
        state = assignment.when(lambda state: not state["uploads"])
        kept = {t["name"]: server.api.get(f"/texts/{t['id']}/file").text for t in state["texts"]}
        assert len(files) >= KILLS
        assert files.items() <= kept.items()
        assert not any(name.startswith("(") for name in kept)
        assert set(comments) <= {e["comment"] for e in server.get(f"{assignment.path}/review")}
        assert len(assignment.check()["documents"]) == len(kept)


def test_a_worker_that_dies_fails_its_check_and_no_other(server):
    assignment, _ = a_checked_pair(server)
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.suspend()
    assignment.start(everything=True)
    assignment.when(lambda state: state["progress"]["step"] == "Starting")
    for worker in workers:
        worker.kill()
    assert "stopped unexpectedly" in assignment.finished()["error"]
    assert document(assignment.report(), "ann")["matches"]
    assignment.add({"cat.txt": essay(2)})
    assert len(assignment.check()["documents"]) == 3


def test_a_disk_that_takes_no_more_refuses_says_so_and_loses_nothing(engine, tmp_path):
    """A limit on the size of files fails every write past it, as a full disk does."""

    def allow(size):
        parent = psutil.Process(server.process.pid)
        for process in (parent, *parent.children(recursive=True)):
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("This system cannot limit another process.")
    with Server(tmp_path) as server:
        assignment, match = a_checked_pair(server)
        assignment.decide(match, counts=False, comment="Kept.").raise_for_status()
        workers = psutil.Process(server.process.pid).children()
        for worker in workers:
            worker.suspend()
        assignment.start(everything=True)
        allow(0)
        for worker in workers:
            worker.resume()
        state = assignment.finished()
        assert (state["state"], "disk" in state["error"]) == ("failed", True)
        refused = assignment.send({"cat.txt": essay(2)}), assignment.decide(match, counts=True)
        assert [answer.status_code for answer in refused] == [507, 507]
        assert len(list((tmp_path / "files").iterdir())) == 2
        allow(psutil.RLIM_INFINITY)
        assert document(assignment.check(), "ann")["matches"][0]["decision"]["comment"] == "Kept."


def test_a_workspace_of_format_1_opens_whole_from_a_backup(engine, tmp_path):
    """The fixture is a copy of a stopped workspace without its cache. It is never written again."""
    with Server(shutil.copytree(FIXTURE, tmp_path / "restored")) as server:
        first, second = Assignment(server, 1), Assignment(server, 2)
        ben = document(first.report(), "Ben")
        assert ben["matches"][0]["decision"]["comment"] == "They worked as a pair."
        assert (ben["outcome"]["conclusion"], ben["similarity"]) == ("no concern", 0)
        ada = next(text for text in first.state()["texts"] if "Ada" in text["name"])
        assert ada["earlier_versions"] == 1
        assert PASSAGES[0] in server.api.get(f"/texts/{ada['id']}/file").text
        assert "first cut" in server.api.get(f"{first.path}/report.html").text
        assert [question["kind"] for question in second.state()["questions"]] == ["student"]
        assert second.finished()["state"] == "done"
        assert document(second.report(), "late")["matches"][0]["origin"] == "index"
        assert document(first.check(), "Ben")["matches"][0]["decision"]["counts"] is False


def test_a_later_format_and_a_damaged_database_are_refused_untouched(tmp_path):
    database = Workspace.open(tmp_path).folder / "workspace.sqlite"
    sqlite3.connect(database).executescript("PRAGMA user_version = 99").connection.close()
    with pytest.raises(PlagscopeError, match="Upgrade Plagscope"):
        Workspace.open(tmp_path)
    database.write_bytes(b"not a database" * 100)
    with pytest.raises(PlagscopeError, match="backup"):
        Workspace.open(tmp_path)
    assert database.read_bytes() == b"not a database" * 100
