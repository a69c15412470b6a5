"""The folder into which a detector's run is written."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from plagscope.model import PlagscopeError
from plagscope.pan.files import read_file


@contextmanager
def staged_run(out: Path, names: Sequence[str]) -> Iterator[Path]:
    """Yield a hidden folder whose files of these names move into `out` if the block succeeds.

    An earlier run's file goes even if this run has none in its place: it would pass for a result.
    `out` itself stays, because PAN's harness mounts it.
    """
    _refuse_clashes(names)
    try:
        out.mkdir(parents=True, exist_ok=True)
        earlier = {path.name for path in out.iterdir()}.intersection(names)
        _refuse_truth(out / name for name in sorted(earlier))
        with TemporaryDirectory(prefix=".plagscope-tmp-", dir=out.resolve()) as staging:
            yield Path(staging)
            written = {path.name for path in Path(staging).iterdir()}.intersection(names)
            for name in written:
                Path(staging, name).replace(out / name)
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


def _refuse_truth(paths: Iterable[Path]) -> None:
    for path in paths:
        found = read_file(path)
        if len(found.cases) > len(found.detections):
            raise PlagscopeError(
                f"{path} holds true cases and will not be overwritten. Name another output folder."
            )
