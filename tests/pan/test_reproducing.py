import io
from zipfile import ZipFile

import pytest

from benchmarks import pan13
from plagscope.engine import Engine
from plagscope.engine.language_groups import LanguageGroup
from plagscope.pan.files import to_xml
from training.folds import FOLDS
from training.held_out import held_out

TRAINING = "pan13-text-alignment-training-corpus-2013-01-21"
TEST = "pan13-text-alignment-test-corpus2-2013-01-21"


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def corpus_zip(name, cases):
    features = [{"name": "plagiarism", "this_offset": n, "this_length": 1} for n in range(cases)]
    files = {"pairs": "a.txt b.txt", "susp/a.txt": "a", "02/a-b.xml": to_xml("a.txt", features)}
    return zipped({f"{name}/{path}": content for path, content in files.items()})


@pytest.mark.parametrize("given", [pan13.DOWNLOAD, f"unpacked/{TRAINING}.zip", "unpacked"])
def test_the_training_corpus_is_found_in_pans_zip_of_zips(tmp_path, given):
    inner = {f"{TEST}.zip": corpus_zip(TEST, 5), f"{TRAINING}.zip": corpus_zip(TRAINING, 4007)}
    (tmp_path / pan13.DOWNLOAD).write_bytes(zipped(inner))
    with ZipFile(tmp_path / pan13.DOWNLOAD) as archive:
        archive.extractall(tmp_path / "unpacked")
    assert pan13.training_corpus(tmp_path / given, tmp_path / "scratch").name == TRAINING


def test_another_corpus_is_refused(tmp_path):
    (tmp_path / "other.zip").write_bytes(corpus_zip(TEST, 5))
    with pytest.raises(SystemExit, match="does not hold PAN 2013's training corpus"):
        pan13.training_corpus(tmp_path / "other.zip", tmp_path / "scratch")


def test_each_folds_forests_are_committed_and_fit_todays_features():
    try:
        engines = [held_out(Engine(), fold) for fold in range(FOLDS)]
    except SystemExit as missing:
        pytest.skip(str(missing))
    for engine in engines:
        engine.aligner()
        engine.weigher(LanguageGroup.UNKNOWN)
    assert len({engine.signature() for engine in (*engines, Engine())}) == FOLDS + 1
