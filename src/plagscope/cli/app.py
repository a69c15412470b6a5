"""The tree of commands."""

from typing import Annotated

import typer

import plagscope
from plagscope.cli import check, decide, evaluate, generate, index, model, pan, serve, style
from plagscope.cli.strict import StrictCommand
from plagscope.cli.switches import Group

app = typer.Typer(
    cls=Group,
    help="Find reused passages and show the evidence. Your texts stay on your machine.",
    epilog="Exit status: 0 done, whatever was found; 1 done, but some input could not be read "
    "or fully checked; 2 could not run.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"plagscope {plagscope.__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


app.command(cls=StrictCommand)(serve.serve)
app.command(cls=StrictCommand)(check.check)
app.command(cls=StrictCommand)(decide.decide)
app.add_typer(index.app, name="index")
app.command(cls=StrictCommand)(style.style)
app.add_typer(pan.app, name="pan")
app.command(cls=StrictCommand)(evaluate.evaluate)
app.add_typer(generate.app, name="generate")
app.add_typer(model.app, name="model")
app.add_typer(serve.people, name="people")
