"""`plagscope model`: the models that are downloaded."""

from typing import Annotated

import typer

from plagscope.cli import options
from plagscope.cli.strict import StrictCommand
from plagscope.cli.switches import Group

app = typer.Typer(
    cls=Group, help="Manage the models that find rewrites and translations.", no_args_is_help=True
)


@app.command(cls=StrictCommand)
def fetch(
    model: options.Model = None,
    no_translation: Annotated[
        bool, typer.Option("--no-translation", help="Fetch only the English encoder, a small part.")
    ] = False,
) -> None:
    """Download the sentence encoder and the multilingual model, so that checks need no network."""
    from plagscope.learned import encoder, multilingual

    # The translation model may be a folder, which a machine with no network must still prepare.
    if not no_translation:
        print(f"The translation model is ready in {multilingual.fetch(model)}")
        if multilingual.is_default(model) or multilingual.is_a_copy_of_the_default(model):
            print(f"The multilingual encoder is ready in {multilingual.fetch_encoder(model)}")
    print(f"The sentence encoder is ready in {encoder.fetch()}")
