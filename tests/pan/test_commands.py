import gzip
import json
import re

import pytest

from plagscope import evaluate_retrieval
from plagscope.cli import main
from plagscope.model import Span
from plagscope.pan.files import read_annotations, read_folder
from plagscope.pan.trec import read_run

COPIED = (
    "The lighthouse keeper recorded every passing vessel in a ledger bound with green canvas. "
    "During the winter gales he climbed the spiral stairs twice each night to trim the wicks. "
    "His daughter, who disliked the smell of paraffin, kept goats on the northern slope. "
    "When the supply boat failed to arrive in March, they lived on cheese and limpets. "
    "An inspector later praised their thrift, but he refused to raise the keeper's salary."
)
ESSAY = (
    "Sourdough needs patience more than skill. Mix flour with water and leave it in the warm.\r\n"
    "After several days the paste begins to bubble, and a naïve baker may think it has spoiled. "
)
SOURCE = "Tax law changed often in that century. Merchants complained about each new tariff. "
OTHER = (
    "Glaciers move slowly down their valleys, grinding the rock beneath into a fine grey powder."
)


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "susp/copy.txt": f"\ufeff{ESSAY}{COPIED}",
        "susp/honest.txt": ESSAY,
        "src/part1/ledger.txt": SOURCE + COPIED,
        "src/part1/ledger.xml": "<document/>",
        "src/ice.txt": OTHER,
        "pairs": "honest.txt ice.txt\ncopy.txt part1/ledger.txt\ncopy.txt ice.txt\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())


def pan(arguments, jobs=1):
    with pytest.raises(SystemExit) as stop:
        main(["pan", *arguments.split(), "--jobs", str(jobs)])
    return stop.value.code


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def near(span, start):
    return span.overlap(Span(start, start + len(COPIED))) > 0.9 * max(span.length, len(COPIED))


@pytest.mark.parametrize("method", ["plagscope", "grozea", "kasprzak"])
@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("align pairs", {"honest-ice.xml", "copy-ledger.xml", "copy-ice.xml"}),
        ("external", {"honest.xml", "copy.xml"}),
    ],
)
def test_every_input_gets_a_file_and_the_copy_is_found(tmp_path, command, names, method):
    assert pan(f"{command} src susp out --method {method}") == 0
    assert set(files(tmp_path / "out")) == names
    (found,) = read_annotations(tmp_path / "out", detections=True)
    assert (found.document, found.source.split("/")[-1]) == ("copy.txt", "ledger.txt")
    assert near(found.span, len(ESSAY))
    assert near(found.source_span, len(SOURCE))
    if method == "plagscope":
        assert (found.span.start, found.kind) == (len(ESSAY), "verbatim")


def test_the_number_of_jobs_changes_nothing(tmp_path):
    for jobs in (1, 2):
        assert pan(f"align pairs src susp out{jobs}", jobs) == 0
    assert files(tmp_path / "out1") == files(tmp_path / "out2")


@pytest.mark.parametrize(
    "command", ["align pairs src", "external src", "intrinsic --method everything"]
)
@pytest.mark.parametrize("content", [b"", b"\xff\xd8\xff\xe0", ESSAY.encode("utf-16-le")])
def test_an_unreadable_text_is_named_and_loses_its_old_result(tmp_path, capsys, command, content):
    assert pan(f"{command} susp out") == 0
    (tmp_path / "susp/honest.txt").write_bytes(content)
    assert pan(f"{command} susp out") == 1
    assert "honest.txt is" in capsys.readouterr().err
    assert read_folder(tmp_path / "out").documents == {"copy.txt"}


def test_a_text_too_short_for_style_says_so(tmp_path, capsys):
    assert pan("external src susp out --intrinsic") == 1
    assert "honest.txt: Style was not judged" in capsys.readouterr().err
    assert 'name="unchecked"' in (tmp_path / "out/honest.xml").read_text()
    assert len(read_annotations(tmp_path / "out")) == 1


def test_the_intrinsic_baseline_marks_whole_documents(tmp_path):
    assert pan("intrinsic susp out --method everything") == 0
    found = {(one.document, one.span, one.source) for one in read_annotations(tmp_path / "out")}
    assert found == {
        ("copy.txt", (0, len(ESSAY + COPIED)), None),
        ("honest.txt", (0, len(ESSAY)), None),
    }


def test_truth_is_never_overwritten(tmp_path, capsys):
    truth = '<document reference="a"><feature name="plagiarism" this_offset="0" this_length="5"/>'
    (tmp_path / "susp/copy.xml").write_text(truth + "</document>")
    assert pan("intrinsic susp susp") == 2
    assert "holds true cases" in capsys.readouterr().err
    assert (tmp_path / "susp/copy.xml").read_text().startswith(truth)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("align pairs src susp out --method stamatatos", "Choose from plagscope, grozea"),
        ("align pairs typo susp out", "typo is not a folder"),
        ("align typo src susp out", "typo cannot be read"),
        ("align pairs src susp pairs", "Cannot write into pairs"),
    ],
)
def test_a_wrong_argument_is_explained(capsys, arguments, message):
    assert pan(arguments) == 2
    assert message in capsys.readouterr().err


ECHO = "Limpets were sold by the sack at the quay, where paraffin cost more than goats or canvas."


def ranking(path):
    return {query: list(scores) for query, scores in read_run(path).items()}


def test_retrieve_ranks_matches_then_partial_evidence_and_breaks_ties_by_name(tmp_path):
    (tmp_path / "src/ice.txt").write_text("Zebras graze.")
    (tmp_path / "src/a quay.txt").write_text(ECHO)
    (tmp_path / "src/b quay.txt").write_text(ECHO)
    assert pan("external src susp out") == 0
    assert {found.source for found in read_annotations(tmp_path / "out")} == {"ledger.txt"}
    expected = ["ledger.txt", "a%20quay.txt", "b%20quay.txt"]
    for folder, depth in (("runs/", 1), ("runs", 2)):
        assert pan(f"retrieve src susp {folder} --depth {depth}") == 0
        assert ranking(tmp_path / "runs/run.txt") == {"copy.txt": expected[:depth]}
    assert pan("retrieve src susp runs/first") == 0
    assert ranking(tmp_path / "runs/first") == {"copy.txt": expected}
    assert pan("retrieve src susp runs/index", jobs=2) == 0
    written = files(tmp_path / "runs")
    assert set(written) == {"first", "run.txt", "index"}
    assert written["first"] == written["index"]


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


@pytest.fixture
def pan_2026(tmp_path):
    corpus = json_lines(
        {"doc_id": "hep-ph/0407230", "default_text": SOURCE + COPIED},
        {"doc_id": "1803.04390", "text": ECHO},
    )
    (tmp_path / "corpus.jsonl.gz").write_bytes(gzip.compress(corpus))
    queries = json_lines({"qid": 7, "query": ESSAY + COPIED}, {"qid": "8", "query": "?"})
    (tmp_path / "queries.jsonl").write_bytes(queries)
    (tmp_path / "qrels.txt").write_text("7 0 hep-ph/0407230 1\n")


def test_pan_2026s_files_go_in_and_the_run_is_scored(tmp_path, pan_2026):
    assert pan("retrieve corpus.jsonl.gz queries.jsonl run.txt.gz") == 0
    first = gzip.decompress((tmp_path / "run.txt.gz").read_bytes()).decode().splitlines()[0]
    assert re.fullmatch(r"7 Q0 hep-ph/0407230 1 \d\.\d{5} plagscope", first)
    assert evaluate_retrieval("qrels.txt", "run.txt.gz")[0].scores.ndcg_at_10 == 1


@pytest.mark.parametrize(
    "line", [b"{", b"[]", b'{"qid": 1.10, "query": "a"}', b'{"qid": "9", "query": " "}']
)
def test_a_faulty_line_is_named_and_costs_only_itself(tmp_path, capsys, pan_2026, line):
    queries = tmp_path / "queries.jsonl"
    queries.write_bytes(line + b"\r\n\n" + queries.read_bytes())
    assert pan("retrieve corpus.jsonl.gz queries.jsonl run") == 1
    assert "queries.jsonl, line 1:" in capsys.readouterr().err
    assert list(ranking(tmp_path / "run")) == ["7"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("src susp qrels.txt", "qrels.txt is not a TREC run and will not be overwritten"),
        ("src susp corpus.jsonl.gz", "will not be overwritten"),
        ("src qrels.txt run", "holds no usable text"),
        (". queries.jsonl run", "Name the JSON Lines file itself"),
        ("typo.jsonl queries.jsonl run", "typo.jsonl does not exist"),
        ("cut.jsonl.gz susp run", "cut.jsonl.gz cannot be read"),
        ("src twice.jsonl run", "have the id a%20b"),
    ],
)
def test_retrieve_explains_a_mistake_and_writes_nothing(
    tmp_path, capsys, pan_2026, arguments, message
):
    (tmp_path / "cut.jsonl.gz").write_bytes((tmp_path / "corpus.jsonl.gz").read_bytes()[:-20])
    twice = json_lines({"id": "a b", "text": ESSAY}, {"id": "a%20b", "text": OTHER})
    (tmp_path / "twice.jsonl").write_bytes(twice)
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.iterdir()}
    assert pan(f"retrieve {arguments}") == 2
    assert message in capsys.readouterr().err
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_index_of_a_killed_run_is_removed_by_the_next(tmp_path):
    left = tmp_path / "out/.plagscope-tmp-run-0123456789abcdef"
    left.mkdir(parents=True)
    (left / "texts").write_text(COPIED)
    assert pan("intrinsic susp out --method everything") == 0
    assert {path.name for path in left.parent.iterdir()} == {"copy.xml", "honest.xml"}
