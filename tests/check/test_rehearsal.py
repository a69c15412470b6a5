import subprocess
import sys
import tempfile
from pathlib import Path

from plagscope.check.rehearsal import rehearse
from tests.systems import refuse_to_delete_mapped_files

ROOT = Path(__file__).parents[2]

# In a process of its own, where no other test has called a kernel.
REAL_WORK = """
import random, sys
from pathlib import Path
import plagscope
from plagscope.check.rehearsal import rehearse
from plagscope.runtime.kernels import KERNELS
from tests.check.prose import PASSAGES

def compiled():
    return {f"{k.__module__}.{k.__name__}{types}" for k in KERNELS for types in k.signatures}

rehearse()
before = compiled()
assert len(before) > 30
example, scratch = Path("examples/class"), Path(sys.argv[1])
book = " ".join(random.Random(0).choices(PASSAGES, k=200))
(scratch / "book.txt").write_text(book, "utf-8")
german = "Die Mühle stand am Ufer und wurde von der Flut getrieben. "
(scratch / "de.txt").write_text(german * 9, "utf-8")
plagscope.index.add(scratch / "index", list(scratch.glob("*.txt")), jobs=1)
report = plagscope.check_submissions(
    example / "submissions",
    sources=example / "readings",
    templates=example / "template.txt",
    index=scratch / "index",
    jobs=1,
)
assert report.complete
plagscope.compare(book, book[::-1] + book)
plagscope.style_of(book)
print(*sorted(compiled() - before), sep="\\n", end="")
"""


def test_real_work_needs_no_kernel_that_the_rehearsal_left_out(engine, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", REAL_WORK, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_the_rehearsal_clears_up_where_mapped_files_cannot_be_deleted(tmp_path, monkeypatch):
    refuse_to_delete_mapped_files(monkeypatch)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    rehearse()
    assert not any(tmp_path.iterdir())
