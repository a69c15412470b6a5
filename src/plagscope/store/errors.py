"""The failure that every reader of an index's files shares."""

from pathlib import Path

from plagscope.model import PlagscopeError


class Damaged(PlagscopeError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(path, problem)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return (
            f"The index file {self.path} is damaged: {self.problem}. Run `plagscope index verify "
            "--repair` on its folder, or restore the folder from a backup."
        )
