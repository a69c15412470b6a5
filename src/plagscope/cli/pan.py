"""`plagscope pan`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagscope.cli import options, printable
from plagscope.cli.strict import StrictCommand
from plagscope.cli.switches import Group

if TYPE_CHECKING:
    from plagscope.api.pan import Run

app = typer.Typer(
    cls=Group, help="Run a PAN task and write its detections or its ranking.", no_args_is_help=True
)

Sources = Annotated[Path, typer.Argument(help="The folder of source texts.")]
Suspicious = Annotated[Path, typer.Argument(help="The folder of suspicious texts.")]
Out = Annotated[Path, typer.Argument(help="The folder for the XML files.")]
ExternalMethod = Annotated[str, typer.Option(metavar="NAME", help="plagscope, grozea or kasprzak.")]
IntrinsicMethod = Annotated[
    str, typer.Option(metavar="NAME", help="plagscope, stamatatos or everything.")
]


@app.command(cls=StrictCommand)
def align(
    pairs: Annotated[Path, typer.Argument(help="One 'suspicious source' pair of names a line.")],
    src_dir: Sources,
    susp_dir: Suspicious,
    out_dir: Out,
    method: ExternalMethod = "plagscope",
    jobs: options.Jobs = None,
    model: options.Model = None,
    encoder: options.Encoder = None,
) -> None:
    """Find the reused passages in given pairs of texts."""
    from plagscope.api import pan

    run = pan.align(
        pairs, src_dir, susp_dir, out_dir, method=method, jobs=jobs, model=model, encoder=encoder
    )
    _finish(run, out_dir)


@app.command(cls=StrictCommand)
def external(
    src_dir: Sources,
    susp_dir: Suspicious,
    out_dir: Out,
    method: ExternalMethod = "plagscope",
    intrinsic: Annotated[
        bool, typer.Option("--intrinsic", help="Add passages in another voice that have no source.")
    ] = False,
    jobs: options.Jobs = None,
    model: options.Model = None,
    encoder: options.Encoder = None,
    scheduler: options.SchedulerAddress = None,
    tls_ca: options.TlsCa = None,
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
) -> None:
    """Find the reused passages and their sources in a collection."""
    from plagscope.api import pan

    run = pan.external(
        src_dir,
        susp_dir,
        out_dir,
        method=method,
        intrinsic=intrinsic,
        jobs=jobs,
        model=model,
        encoder=encoder,
        scheduler=options.scheduler_from(scheduler, tls_ca, tls_cert, tls_key),
    )
    _finish(run, out_dir)


@app.command(cls=StrictCommand)
def retrieve(
    sources: Annotated[
        Path, typer.Argument(help="The folder of source texts, or corpus.jsonl.gz.")
    ],
    suspicious: Annotated[
        Path, typer.Argument(help="The folder of suspicious texts, or queries.jsonl.")
    ],
    # A Path would lose the slash that marks a new folder.
    run: Annotated[str, typer.Argument(help="The file to write, or a folder for run.txt.")],
    depth: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most sources for one text.")
    ] = 1000,
    jobs: options.Jobs = None,
    model: options.Model = None,
    encoder: options.Encoder = None,
    scheduler: options.SchedulerAddress = None,
    tls_ca: options.TlsCa = None,
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
) -> None:
    """Rank the likely sources of each text, as a TREC run."""
    from plagscope.api import pan

    found = pan.retrieve(
        sources,
        suspicious,
        run,
        depth=depth,
        jobs=jobs,
        model=model,
        encoder=encoder,
        scheduler=options.scheduler_from(scheduler, tls_ca, tls_cert, tls_key),
    )
    _say(
        f"Wrote {found.results} results for {found.queries} texts to {found.path}.", found.problems
    )


@app.command(cls=StrictCommand)
def intrinsic(
    susp_dir: Suspicious,
    out_dir: Out,
    method: IntrinsicMethod = "plagscope",
    jobs: options.Jobs = None,
) -> None:
    """Find passages in another voice, with no sources."""
    from plagscope.api import pan

    _finish(pan.intrinsic(susp_dir, out_dir, method=method, jobs=jobs), out_dir)


def _finish(run: "Run", out: Path) -> None:
    _say(f"Wrote {run.detections} detections in {run.files} files to {out}.", run.problems)


def _say(summary: str, problems: Sequence[str]) -> None:
    for problem in problems:
        typer.echo(printable(problem), err=True)
    typer.echo(printable(summary))
    if problems:
        raise typer.Exit(1)
