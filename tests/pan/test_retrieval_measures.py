import gzip
import json
import math
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope import evaluate_retrieval
from plagscope.cli import main
from plagscope.pan.files import to_xml
from plagscope.pan.retrieval_measures import evaluate_ranking
from plagscope.pan.trec import read_run, run_lines

QRELS = "q1 0 a 2\nq1 0 hep-ph/01 1\nq1 0 x 0\nq2 0 c 1\n"
RUN = "q1 Q0 x 1 3 t\nq1 Q0 a 2 2 t\nq2 Q0 c 1 1e-3 t\nq3 Q0 c 1 1 t\n"
FIRST_NDCG = (2 / math.log2(3)) / (2 + 1 / math.log2(3))
EXPECTED = ((FIRST_NDCG + 1) / 2, 0.75, 0.75, 0.75)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("qrels.txt").write_text(QRELS)
    Path("run.txt").write_text(RUN)


def command(arguments):
    with pytest.raises(SystemExit) as stop:
        main(["evaluate", *arguments.split()])
    return stop.value.code


def test_graded_qrels_give_the_figures_worked_out_by_hand(capsys):
    assert command("qrels.txt run.txt --json") == 0
    printed = json.loads(capsys.readouterr().out)
    measures = ("ndcg_at_10", "recall_at_10", "recall_at_100", "reciprocal_rank")
    assert [printed[measure] for measure in measures] == pytest.approx(EXPECTED)
    assert (printed["queries"], printed["warnings"]) == (2, [])
    assert printed["intervals"]["recall_at_10"] == [0.5, 1]


def test_recall_is_cut_at_ten_and_at_a_hundred():
    run = {"q": {f"d{rank}": -rank for rank in range(1, 200)}}
    scores = evaluate_ranking(
        "", {"q": dict.fromkeys(("d10", "d11", "d100", "d101"), 1)}, run
    ).scores
    assert (scores.recall_at_10, scores.recall_at_100, scores.reciprocal_rank) == (0.25, 0.75, 0.1)


def test_a_query_without_results_scores_nothing_and_runs_are_ranked(capsys):
    Path("second").write_text("q2 Q0 c 1 1 t\n")
    Path("empty").touch()
    assert command("qrels.txt empty second run.txt") == 0
    printed = capsys.readouterr()
    assert [line.split()[:3] for line in printed.out.splitlines()[-3:]] == [
        ["run.txt", "1", f"{EXPECTED[0]:.5f}"],
        ["second", "2", "0.50000"],
        ["empty", "3", "0.00000"],
    ]
    assert "second: 1 of the truth's 2 queries, such as q1, have no results" in printed.err


def test_ids_that_are_spelt_differently_get_a_warning():
    Path("run.txt").write_text("q1 Q0 a.txt 1 1 t\nq2 Q0 c.txt 1 1 t\n")
    assert "spelt alike" in evaluate_retrieval("qrels.txt", "run.txt")[0].warnings[0]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("run.txt.gz", gzip.compress(RUN.encode())),
        ("run.txt", RUN.replace(" ", "\t").replace("\n", "\r\n\r\n").encode("utf-16")),
        ("run.txt", f"# My run\n{RUN}".encode("utf-8-sig")),
    ],
)
def test_a_run_is_read_as_it_was_saved_and_found_in_its_folder(name, data):
    Path("out").mkdir()
    Path("out", name).write_bytes(data)
    assert astuple(evaluate_retrieval(".", "out")[0].scores) == pytest.approx(EXPECTED)


def test_xml_truth_makes_each_source_of_a_case_relevant():
    place = {"name": "plagiarism", "this_offset": 0, "this_length": 5}
    source = {"source_offset": 0, "source_length": 5}
    cases = [place | source | {"source_reference": name} for name in ("a b.txt", "c.txt", "c.txt")]
    Path("1.xml").write_bytes(to_xml("my essay.txt", [*cases, place]))
    Path("2.xml").write_bytes(to_xml("clean.txt", []))
    Path("run.txt").write_text("".join(run_lines("my essay.txt", [("a b.txt", 1)])))
    (result,) = evaluate_retrieval(".", "run.txt")
    assert (result.queries, result.scores.recall_at_10) == (1, 0.5)


@given(st.dictionaries(st.text(min_size=1), st.sampled_from([0, 1e-9, 3, 1e9]), min_size=1))
def test_scoring_sees_the_written_order_whatever_the_ties_and_names(tmp_path_factory, evidence):
    ranked = sorted(evidence.items(), key=lambda source: -source[1])
    path = tmp_path_factory.getbasetemp() / "written"
    path.write_bytes("".join(run_lines("#1 q", ranked)).encode())
    ((query, scores),) = read_run(path).items()
    assert len(scores) == len(ranked)
    for rank, source in enumerate(scores, start=1):
        result = evaluate_ranking("", {query: {source: 1}}, {query: scores})
        assert result.scores.reciprocal_rank == pytest.approx(1 / rank)


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("run.txt qrels.txt", "", "run.txt, line 1: 'q1 Q0 x 1 3 t' is not a line of qrels"),
        ("qrels.txt other", "q Q0 a 1 0,5 t", "is not a line of a TREC run"),
        ("qrels.txt other", "q Q0 a 1 nan t", "is not a line of a TREC run"),
        ("qrels.txt other", "q Q0 a 1 2 t\nq Q0 a 2 1 t", "line 2: a stands twice"),
        ("other run.txt", "q 0 a 0", "names no true source"),
        ("other run.txt", "q 0 a 99999999999", "is not a line of qrels"),
        ("qrels.txt typo", "", "typo is not a TREC run"),
        ("typo run.txt", "", "typo is not a folder"),
        ("qrels.txt run.txt typo", "", "Give only TREC runs"),
        ("qrels.txt run.txt --micro", "", "--micro is for detections"),
    ],
)
def test_a_mistake_is_explained(capsys, arguments, content, message):
    Path("other").write_text(content)
    assert command(arguments) == 2
    assert message in capsys.readouterr().err


SOURCES = st.sampled_from([f"d{number}" for number in range(15)])


@given(
    st.dictionaries(SOURCES, st.integers(-1, 3), min_size=1),
    st.dictionaries(SOURCES, st.sampled_from([-2.0, 0.0, 1.0, 1 + 1e-9, 1.5, 7.0]), min_size=1),
)
def test_the_scores_are_trec_evals(relevance, scored):
    pytrec_eval = pytest.importorskip("pytrec_eval", reason="needs the development tools")
    names = ("ndcg_cut_10", "recall_10", "recall_100", "recip_rank")
    theirs = pytrec_eval.RelevanceEvaluator({"q": relevance}, names).evaluate({"q": scored})["q"]
    ours = evaluate_ranking("", {"q": relevance}, {"q": scored}).scores
    assert astuple(ours) == pytest.approx([theirs[name] for name in names])
