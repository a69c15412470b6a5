"""The cross-validated PAN 2013 figures, from PAN's own download and no other corpus."""

import argparse
import tempfile
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from benchmarks import quality
from plagscope.engine import Engine
from plagscope.pan.files import files_below, read_annotations
from plagscope.runtime.executors import open_executor
from training import corpora
from training.held_out import held_out

DOWNLOAD = "pan13-text-alignment-test-and-training.zip"
CASES = 4007


def training_corpus(download: Path, scratch: Path) -> Path:
    """PAN's zip holds a zip of each corpus. Either will do, unpacked or not."""
    folder = download if download.is_dir() else _unpacked(download, scratch / "outer")
    for corpus in sorted(path.parent for path in folder.rglob("susp")):
        # The test corpora are laid out alike.
        if (corpus / "pairs").is_file() and len(read_annotations(corpus)) == CASES:
            return corpus
    for inner in files_below(folder, ".zip"):
        if "training" in inner.name:
            return training_corpus(inner, scratch / "inner")
    raise SystemExit(
        f"{download} does not hold PAN 2013's training corpus, of {CASES:,} cases. Name {DOWNLOAD}."
    )


def _unpacked(archive: Path, folder: Path) -> Path:
    try:
        with ZipFile(archive) as opened:
            # A Mac adds a binary namesake of each file under __MACOSX.
            opened.extractall(folder, [n for n in opened.namelist() if "__MACOSX" not in n])
    except (OSError, BadZipFile) as error:
        raise SystemExit(f"{archive} cannot be unpacked: {error}") from error
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("download", type=Path, help=f"{DOWNLOAD}, or its unpacked folder")
    parser.add_argument("--jobs", type=int, help="worker processes; all cores by default")
    arguments = parser.parse_args()
    if missing := held_out(Engine.open(), 0).without_encoder:
        raise SystemExit(missing)
    with tempfile.TemporaryDirectory() as scratch, open_executor(arguments.jobs) as executor:
        corpora.DOWNLOADED["pan13"] = training_corpus(arguments.download, Path(scratch))
        found = quality.detect_pairs("pan13", executor)
        print(quality.HEADER, *quality.pair_rows("pan13", found), sep="\n")


if __name__ == "__main__":
    main()
