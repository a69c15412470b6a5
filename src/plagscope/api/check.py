"""Checking submissions, and comparing two strings."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from plagscope import engine
from plagscope.api import Paths, StrPath, listed
from plagscope.check.run import Job, run
from plagscope.engine import Comparison, Engine
from plagscope.model import PlagscopeError, Report
from plagscope.runtime.executors import Scheduler, open_executor


def check_submissions(
    submissions: Paths,
    *,
    sources: Paths = (),
    index: Paths | None = None,
    templates: Paths = (),
    peers: bool = True,
    leave_out: str | Iterable[str] = (),
    min_words: int | None = None,
    model: str | None = None,
    encoder: StrPath | None = None,
    jobs: int | None = None,
    scheduler: Scheduler | None = None,
    scratch: StrPath | None = None,
    output: StrPath | None = None,
) -> Report:
    """Compare files, folders or zips with the sources, indexes and, with `peers`, each other.

    Input that cannot be read raises nothing: it is listed in the report, which is then not
    `complete`. Temporary indexes go in a private folder under `scratch`, which a cluster's
    workers must share. `output` is where you will write the report; it is not read as input.
    """
    job = Job(
        listed(submissions),
        listed(sources),
        listed(templates),
        None if output is None else Path(output),
        indexes=list(dict.fromkeys(path.resolve() for path in listed(index or ()))),
        peers=peers,
        leave_out=[leave_out] if isinstance(leave_out, str) else list(leave_out),
        min_words=min_words,
    )
    if not job.submissions:
        raise PlagscopeError("There is nothing to check. Give a file, a folder or a zip.")
    if not (job.sources or job.indexes or peers):
        raise PlagscopeError(
            "There is nothing to compare with. Give --sources or --index, or drop --no-peers."
        )
    if scheduler is not None and scratch is None:
        raise PlagscopeError("A cluster needs `scratch`: a folder that all its workers share.")
    # The workers stop before the folder that they write to is removed.
    with (
        TemporaryDirectory(prefix=".plagscope-tmp-", dir=scratch) as workspace,
        open_executor(jobs, scheduler) as executor,
    ):
        return run(job, Engine.open(model, encoder), Path(workspace).absolute(), executor)


def compare(
    text: str, source: str, *, model: str | None = None, encoder: StrPath | None = None
) -> Comparison:
    """The passages of `text` that `source` explains, before any exclusion."""
    return engine.compare(Engine.open(model, encoder), text, source)
