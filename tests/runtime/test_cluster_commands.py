"""A cluster that loses a worker midway gives what one process gives."""

import json
from pathlib import Path

import pytest

from plagscope import store
from plagscope.cli import main
from plagscope.store import writer

EXAMPLE = Path(__file__).parents[2] / "examples" / "class"


def _run(*arguments):
    with pytest.raises(SystemExit) as exited:
        main([str(argument) for argument in arguments])
    assert exited.value.code == 0


def _contents(folder):
    """Everything but the files' random names."""
    assert store.verify(folder).damaged == ()
    manifest = json.loads((folder / "manifest.json").read_bytes())
    return [
        [part["sha256"] for part in (segment["documents"], *segment["layers"].values())]
        for segment in manifest["segments"]
    ]


def test_indexing_and_checking_survive_a_killed_worker(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 1)
    cluster.start_scheduler()
    cluster.start_worker()
    local, remote = ["--jobs", "1"], ["--scheduler", cluster.address]

    add = [EXAMPLE / "readings", EXAMPLE / "submissions", "--label", "2030"]
    _run("index", "add", "local", *add, *local)
    doomed = cluster.start_worker(dies_in="Builder.create")
    _run("index", "add", "remote", *add, *remote)
    assert doomed.wait(60) == 9
    assert len(_contents(Path("remote"))) > 3
    assert _contents(Path("remote")) == _contents(Path("local"))

    check = ["check", EXAMPLE / "submissions", "--template", EXAMPLE / "template.txt"]
    _run(*check, "--index", "local", "--out", "local-report", *local)
    doomed = cluster.start_worker(dies_in="Examiner.__call__")
    _run(*check, "--index", "remote", "--out", "remote-report", *remote)
    assert doomed.wait(60) == 9
    here, there = (
        json.loads(Path(folder, "report.json").read_bytes())["documents"]
        for folder in ("local-report", "remote-report")
    )
    assert any(document["matches"] for document in here)
    assert there == here
