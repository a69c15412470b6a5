"""Checking submissions, and comparing two strings."""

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
    index: StrPath | None = None,
    templates: Paths = (),
    peers: bool = True,
    model: str | None = None,
    encoder: StrPath | None = None,
    jobs: int | None = None,
    scheduler: Scheduler | None = None,
    scratch: StrPath | None = None,
    output: StrPath | None = None,
) -> Report:
    """Compare files, folders or zips with the sources, the index and, with `peers`, each other.

    Input that cannot be read raises nothing: it is listed in the report, which is then not
    `complete`. Temporary indexes go in a private folder under `scratch`, which a cluster's
    workers must share. `output` is where you will write the report; it is not read as input.
    """
    job = Job(
        listed(submissions),
        listed(sources),
        None if index is None else Path(index).absolute(),
        listed(templates),
        peers,
        None if output is None else Path(output),
    )
    if not job.submissions:
        raise PlagscopeError("There is nothing to check. Give a file, a folder or a zip.")
    if not (job.sources or job.index or peers):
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
