"""What the first start must do, so that the first check need not."""

from plagscope.api import compile_kernels
from plagscope.engine import Engine


def warm_up() -> None:
    Engine.open()
    compile_kernels()
