import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from plagscope.cli import main
from tests.check.prose import PASSAGES, essay
from tests.systems import not_on_windows

HEAVY = {"numpy", "numba", "regex", "lxml", "distributed", "tokenizers", "spacy"}
COMMANDS = ["check", "index add", "style", "pan align", "evaluate", "generate summary", "model"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    Path("class").mkdir()
    for number, name in enumerate(["ann", "bob"]):
        Path(f"class/{name}.txt").write_text(essay(number, PASSAGES[0]))

    def command(line):
        with pytest.raises(SystemExit) as stop:
            main([*line.split(), "--jobs", "1"])
        return stop.value.code, "".join(capsys.readouterr())

    return command


def documents_in(out):
    report = json.loads(Path(out, "report.json").read_bytes())
    return {document["name"]: document for document in report["documents"]}


@pytest.mark.parametrize("line", ["--version", "--help", *(f"{name} --help" for name in COMMANDS)])
def test_help_and_version_load_nothing_heavy(line):
    command = [sys.executable, "-X", "importtime", "-m", "plagscope", *line.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert "plagscope" in done.stdout
    assert "typer" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("name", ["", "index", "pan", "generate", "people", *COMMANDS])
def test_help_shows_no_value_beside_a_switch(name, capsys):
    with pytest.raises(SystemExit):
        main([*name.split(), "--help"])
    shown = capsys.readouterr().out
    (row,) = (row for row in shown.splitlines() if "--help" in row)
    assert row.partition("Show")[0].split()[-1] == "-h"


def test_a_check_exits_with_0_whatever_it_finds_and_says_where_the_report_is(run):
    status, output = run("check class")
    assert status == 0
    assert f"Report: {Path('plagscope-report/report.html')}" in output
    ann = documents_in("plagscope-report")["class/ann.txt"]
    assert (ann["status"], ann["matches"][0]["source"]) == ("checked", "class/bob.txt")


def test_bad_files_are_named_and_the_others_checked(run):
    Path("empty.txt").touch()
    Path("binary.txt").write_bytes(bytes(range(256)) * 8)
    status, output = run("check class missing.txt empty.txt binary.txt --out out")
    assert status == 1
    documents = documents_in("out")
    for name in ("missing.txt", "empty.txt", "binary.txt"):
        assert documents[name]["status"] == "unreadable"
        assert name in output
        assert documents[name]["reason"].lower() in output.lower()
    assert documents["class/bob.txt"]["similarity"] > 0.2


@pytest.mark.parametrize("out", ["class", "class/report"])
def test_a_report_inside_the_input_is_not_read_next_time(run, out):
    assert [run(f"check class --out {out}")[0] for _ in range(2)] == [0, 0]
    assert sorted(documents_in(out)) == ["class/ann.txt", "class/bob.txt"]


def test_work_that_lies_in_the_output_folder_is_not_passed_over_in_silence(run):
    Path("class/late").mkdir()
    Path("class/late/cat.txt").write_text(essay(2))
    assert run("check class --out class/late")[0] == 1
    assert documents_in("class/late")["late/cat.txt"]["status"] == "unreadable"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("check class --no-peers", "--sources"),
        ("check class --index nowhere", "index add"),
        ("check class --out class/ann.txt", "--out"),
        ("check class --tls-ca ca.pem", "--scheduler"),
        ("check class --scratch nowhere", "Check the path"),
    ],
)
def test_a_run_that_cannot_start_exits_with_2_and_says_what_to_do(run, line, advice):
    status, output = run(line)
    assert (status, advice in output, "Traceback" in output) == (2, True, False)
    assert not any(Path().glob("plagscope-report/*"))


def test_a_fault_of_ours_shows_no_traceback_unless_asked_and_stays_text(run, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("\x1b[2J")

    monkeypatch.setattr("plagscope.api.check.run", fail)
    status, output = run("check class")
    assert (status, "Traceback" in output, "\x1b" in output) == (2, False, False)
    monkeypatch.setenv("PLAGSCOPE_DEBUG", "1")
    assert "Traceback" in run("check class")[1]


@not_on_windows("signals to send")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_check_leaves_no_worker_no_report_and_no_copy_of_the_texts(tmp_path, stop):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    (tmp_path / "class").mkdir()
    for number in range(300):
        (tmp_path / "class" / f"{number}.txt").write_text(essay(number % 7))
    command = [sys.executable, "-m", "plagscope", "check", "class", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--scratch", scratch],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(scratch.glob("*/peer")) and process.poll() is None:
            time.sleep(0.02)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        # Every worker holds this pipe, so it ends only when the last of them has gone.
        errors = process.communicate(timeout=120)[1]
    assert (process.returncode, b"Traceback" in errors) == (128 + stop, False)
    assert not any(scratch.iterdir())
    assert not any(tmp_path.glob("plagscope-report/*"))
