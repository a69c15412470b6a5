"""`plagscope model`: the translation model."""

import typer

from plagscope.cli import options

app = typer.Typer(help="Manage the model that finds translations.", no_args_is_help=True)


@app.command()
def fetch(model: options.Model = None) -> None:
    """Download the translation model now, so that later checks need no network."""
    from plagscope.learned import multilingual

    print(f"The translation model is ready in {multilingual.fetch(model)}")
