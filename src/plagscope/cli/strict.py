"""Command lines that the parser would take in another sense than was meant."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from plagscope.cli.switches import Command
from plagscope.model import PlagscopeError


class StrictCommand(Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = {
            name: parameter
            for parameter in self.get_params(ctx)
            if parameter.param_type_name == "option" and not getattr(parameter, "is_flag", False)
            for name in parameter.opts
        }
        given = list(_split(args, set(options)))
        for name, parameter in options.items():
            values = list(dict.fromkeys(value for option, value in given if option == name))
            if len(values) > 1 and not parameter.multiple:
                raise PlagscopeError(
                    f"{name} takes one value, but was given {values[0]!r} and {values[1]!r}. "
                    "Leave one out."
                )
        if sum(option is None for option, _ in given) > 1:
            for (option, value), (next_option, following) in pairwise(given):
                if option and options[option].multiple and next_option is None:
                    _refuse_a_wildcard(option, Path(value), Path(following))
        return super().parse_args(ctx, args)


def _split(args: list[str], options: set[str]) -> Iterator[tuple[str | None, str]]:
    """Each option with its value, and each plain argument with None."""
    rest = iter(args)
    for argument in rest:
        name, has_value, value = argument.partition("=")
        if argument == "--":
            yield "", ""
            yield from ((None, plain) for plain in rest)
        elif name in options:
            yield name, value if has_value else next(rest, "")
        elif not argument.startswith("-"):
            yield None, argument


def _refuse_a_wildcard(option: str, value: Path, following: Path) -> None:
    """The shell turns `--sources *.pdf` into one source and any number of plain arguments."""
    are_siblings = value.parent == following.parent and value.is_file()
    if are_siblings and (value.suffix == following.suffix or value.parent != Path()):
        raise PlagscopeError(
            f"{option} takes one path, so {following} would be checked as a submission. Give "
            f"{option} a folder, or repeat it for each file. If {following} is a submission, put "
            "it before the options."
        )
