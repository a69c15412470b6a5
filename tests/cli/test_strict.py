import pytest

from plagscope.cli import main
from tests.check.prose import essay


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "readings").mkdir()
    for number, name in enumerate(["a.txt", "b.txt", "readings/c.txt", "readings/d.md"]):
        (tmp_path / name).write_text(essay(number))

    def status_and_error(command):
        with pytest.raises(SystemExit) as stop:
            main([*command.split(), "--jobs", "1"])
        return stop.value.code, capsys.readouterr().err

    return status_and_error


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check a.txt --sources readings/c.txt readings/d.md", "d.md would be checked"),
        ("check readings --sources a.txt b.txt", "b.txt would be checked"),
        ("check readings --template a.txt b.txt", "--template takes one path"),
        ("check a.txt b.txt --out x --out=y", "--out takes one value"),
        ("index add index a.txt --label x --label y", "--label takes one value"),
    ],
)
def test_what_would_be_misread_is_refused(run, command, message):
    status, error = run(command)
    assert (status, message in error) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        "check --sources a.txt b.txt",
        "check --sources readings a.txt b.txt",
        "check a.txt --sources readings/c.txt --sources readings/d.md b.txt",
    ],
)
def test_what_is_plain_is_taken(run, command):
    assert run(command)[0] == 0
