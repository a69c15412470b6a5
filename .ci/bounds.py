"""`bounds.py PYPROJECT PINS` fails unless the pins are the very lower bounds that are declared."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

project = tomllib.loads(Path(sys.argv[1]).read_text("utf-8"))["project"]
lines = Path(sys.argv[2]).read_text("utf-8").splitlines()
pins = dict(line.split("==") for line in lines if not line.startswith("#"))

untried = []
for group in (project["dependencies"], *project["optional-dependencies"].values()):
    for wanted in map(Requirement, group):
        bounds = [Version(each.version) for each in wanted.specifier if each.operator == ">="]
        if not wanted.marker and bounds != [Version(pins[wanted.name])]:
            untried.append(f"{wanted}: the lowest that installs is {pins[wanted.name]}")
sys.exit("\n".join(untried) or None)
