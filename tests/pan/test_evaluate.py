import json

import pytest
import typer
from typer.testing import CliRunner

from plagscope.api.evaluate import evaluate
from plagscope.cli.evaluate import evaluate as command
from plagscope.model import PlagscopeError, Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.files import position, to_xml, write_detections


@pytest.mark.parametrize(
    ("micro", "official"),
    [(False, (0.90242, 0.89369, 0.91620, 1.00368)), (True, (0.86526, 0.82993, 0.90875, 1.00368))],
)
def test_the_champion_gets_pans_own_figures(corpus, micro, official):
    (run,) = evaluate(corpus("pan13"), corpus("pan13-champion"), micro=micro)
    scores = (run.scores.plagdet, run.scores.recall, run.scores.precision, run.scores.granularity)
    assert tuple(round(figure, 5) for figure in scores) == official
    assert run.intervals["plagdet"][0] < official[0] < run.intervals["plagdet"][1]
    cases = {kind: row.cases for kind, row in run.kinds.items()}
    assert cases == {"none": 1252, "random": 1267, "summary": 238, "translation": 1250}


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("truth", "half", "[bold]whole", "empty"):
        (tmp_path / name).mkdir()
    case = Annotation("a.txt", Span(0, 100))
    (tmp_path / "truth/a.xml").write_bytes(
        to_xml("a.txt", [{"name": "plagiarism", **position(case)}])
    )
    write_detections(tmp_path / "half/a.xml", "a.txt", [Annotation("a.txt", Span(0, 50))])
    write_detections(tmp_path / "[bold]whole/a.xml", "a.txt", [case])


def run(*arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


def test_one_run_prints_one_object(folders):
    printed = json.loads(run("truth", "half", "--json").stdout)
    assert printed["plagdet"] == pytest.approx(2 / 3)
    assert (printed["precision"], printed["recall"], printed["granularity"]) == (1, 0.5, 1)


def test_several_runs_are_ranked(folders):
    ranking = run("truth", "half", "[bold]whole").stdout.splitlines()[-2:]
    assert [line.split()[:3] for line in ranking] == [
        ["[bold]whole", "1", "1.00000"],
        ["half", "2", "0.66667"],
    ]


@pytest.mark.parametrize(
    ("truth", "detections", "message"),
    [("empty", "empty", "no XML"), ("truth", "typo", "typo is not a folder")],
)
def test_absent_input_is_an_error_not_a_score(folders, truth, detections, message):
    with pytest.raises(PlagscopeError, match=message):
        evaluate(truth, detections)


def test_mixed_up_folders_get_a_warning(folders):
    assert "swapped" in run("half", "truth").stderr
    assert "no XML" in run("truth", "empty").stderr
    assert run("truth", "half").stderr == ""


def test_a_clean_corpus_with_no_detections_scores_one(tmp_path):
    (tmp_path / "a.xml").write_bytes(to_xml("a.txt", []))
    (result,) = evaluate(tmp_path, tmp_path)
    assert (result.scores.plagdet, result.intervals["plagdet"]) == (1, (1, 1))


@pytest.fixture
def both_tasks(tmp_path, monkeypatch):
    """Two corpora that both number their documents from 1, as PAN-PC-09's do."""
    monkeypatch.chdir(tmp_path)
    external = Annotation("1.txt", Span(0, 100), "s.txt", Span(0, 100))
    for folder, found in {
        "truth/external": external,
        "truth/intrinsic": Annotation("1.txt", Span(0, 100)),
        "both/external": external,
        "both/intrinsic": Annotation("1.txt", Span(0, 50)),
        "one": external,
    }.items():
        (tmp_path / folder).mkdir(parents=True)
        name = "plagiarism" if folder.startswith("truth") else "detected-plagiarism"
        xml = to_xml("1.txt", [{"name": name, **position(found)}])
        (tmp_path / folder / "1.xml").write_bytes(xml)


def test_a_truth_with_both_tasks_gets_the_overall_tasks_score(both_tasks):
    both, one = json.loads(run("truth", "one", "both", "--json").stdout)
    assert {task: row["recall"] for task, row in both["tasks"].items()} == {
        "external": 1,
        "intrinsic": 0.5,
    }
    assert both["overall_tasks"]["recall"] == pytest.approx(0.85)
    assert both["overall_tasks"]["plagdet"] == pytest.approx(2 * 0.85 / 1.85)
    assert one["overall_tasks"]["plagdet"] == pytest.approx(0.7)
    assert run("truth", "one", "both").stdout.splitlines()[-1].split()[:3] == [
        "one",
        "2",
        "0.70000",
    ]


def test_namesakes_in_the_two_corpora_are_different_documents(both_tasks):
    (result,) = evaluate("truth", "both")
    assert (result.scores.recall, result.scores.granularity) == (0.75, 1)
    assert result.warnings == ()
    assert "two corpora" in evaluate("truth/external", "both")[0].warnings[0]


def test_a_truth_with_one_task_has_no_overall_tasks_score(both_tasks):
    (result,) = evaluate("truth/external", "both/intrinsic")
    assert (result.tasks, result.overall_tasks, result.scores.recall) == ({}, None, 0.25)
