"""`first_use.py ENVIRONMENT` runs the `check` and `serve` that are installed there."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from plagscope.learned import encoder
from tests.app.serving import Server

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "class"
ENVIRONMENT = Path(sys.argv[1])


class Installed(Server):
    program = (ENVIRONMENT / "bin" / "plagscope",)


def copies_in(report):
    assert all(document["status"] == "checked" for document in report["documents"])
    assert not any(document["unchecked"] for document in report["documents"])
    return [m for each in report["documents"] for m in each["matches"] if m["kind"] == "verbatim"]


assert not any(ENVIRONMENT.glob("lib/*/site-packages/torch"))
folder = Path(tempfile.mkdtemp(dir="."))
packed = Path(shutil.make_archive(folder / "class", "zip", EXAMPLE / "submissions"))
# The checkout must not stand in for what the install lacks.
del os.environ["PYTHONPATH"]

options = ["--sources", EXAMPLE / "readings", "--encoder", encoder.fetch(), "--jobs", "1"]
subprocess.run(
    [*Installed.program, "check", packed, *options, "--out", folder / "report"],
    env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(folder / "no-models")},
    stdout=subprocess.DEVNULL,
    check=True,
)
assert copies_in(json.loads((folder / "report" / "report.json").read_bytes()))
assert "<script" in (folder / "report" / "report.html").read_text("utf-8")

with Installed(folder / "workspace") as server:
    assignment = server.assignment()
    assignment.add({"class.zip": packed.read_bytes()})
    readings = {path.name: path.read_bytes() for path in (EXAMPLE / "readings").iterdir()}
    assignment.add(readings, "sources")
    assert copies_in(assignment.check())
    for page in ("/", "/report"):
        assert "<script" in server.api.get(server.origin + page).raise_for_status().text
