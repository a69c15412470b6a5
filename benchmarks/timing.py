"""CPU time and peak memory of commands, children included."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# A child inherits its parent's peak memory, so commands start from a small process.
_LAUNCHER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Of the largest process."""


def cost(command: Sequence[object], folder: Path | None = None, **environment: str) -> Cost:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    result = subprocess.run(
        launch, cwd=folder, env=os.environ | environment, capture_output=True, text=True, check=True
    )
    status, seconds, megabytes = result.stdout.split()
    if int(status) not in (0, 1) or "Traceback" in result.stderr:
        raise SystemExit(f"{command[:6]} failed:\n{result.stderr}")
    return Cost(float(seconds), float(megabytes))


def plagscope(*arguments: object, folder: Path | None = None, **environment: str) -> Cost:
    return cost([sys.executable, "-m", "plagscope", *arguments], folder, **environment)


def row(label: str, measured: Cost, reference: Cost | None = None) -> str:
    ratio = f"{measured.seconds / reference.seconds:.2f}" if reference else ""
    return f"| {label} | {measured.seconds:.1f} | {ratio} | {measured.megabytes:.0f} |"


HEADER = "| Job | CPU seconds | Ratio | Peak MB |"
