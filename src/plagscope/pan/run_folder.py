"""The folder into which a detector's run is written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from plagscope.model import PlagscopeError
from plagscope.pan.files import read_file
from plagscope.runtime.scratch import scratch_folder


@contextmanager
def staged_run(
    out: Path, names: Sequence[str], require_a_result: Callable[[Path], None] | None = None
) -> Iterator[Path]:
    """Yield a hidden folder whose files of these names move into `out` if the block succeeds.

    An earlier run's file goes even if this run has none in its place: it would pass for a result.
    `out` itself stays, because PAN's harness mounts it. `require_a_result` refuses a file that
    is not to be replaced; by default, XML with true cases.
    """
    _refuse_clashes(names)
    try:
        out.mkdir(parents=True, exist_ok=True)
        earlier = {path.name for path in out.iterdir()}.intersection(names)
        for name in sorted(earlier):
            (require_a_result or _refuse_truth)(out / name)
        with scratch_folder(out) as staging:
            yield staging
            written = {path.name for path in staging.iterdir()}.intersection(names)
            for name in written:
                (staging / name).replace(out / name)
            for name in earlier - written:
                (out / name).unlink()
    except OSError as error:
        raise PlagscopeError(
            f"Cannot write into {out}: {error.strerror}. Name a writable folder with free space."
        ) from error


def _refuse_clashes(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise PlagscopeError(f"Two inputs would both be reported in {name}. Rename one.")
        seen.add(name)


def _refuse_truth(path: Path) -> None:
    found = read_file(path)
    if len(found.cases) > len(found.detections):
        raise PlagscopeError(
            f"{path} holds true cases and will not be overwritten. Name another output folder."
        )
