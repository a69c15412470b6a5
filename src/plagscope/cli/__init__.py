"""Arguments in, one API call, result out. Nothing heavy is imported before a command runs."""

import io
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from types import FrameType
from typing import NoReturn

from plagscope.model import PlagscopeError
from plagscope.runtime.garbage import collect_garbage_seldom
from plagscope.runtime.threads import ONE_THREAD

COULD_NOT_RUN = 2
_SIGNALLED = 128


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line and exit with its status."""
    if arguments is None:  # Then the process is ours alone.
        os.environ.update(ONE_THREAD)
        collect_garbage_seldom()
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _unwind)
    # A student's name must not stop the run on a terminal that cannot show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from plagscope.cli.app import app

        app(arguments, prog_name="plagscope")
    except KeyboardInterrupt:
        sys.exit(_SIGNALLED + signal.SIGINT)
    except Exception as error:
        if os.environ.get("PLAGSCOPE_DEBUG"):
            traceback.print_exc()
        print(f"plagscope: {printable(_explain(error))}", file=sys.stderr)
        sys.exit(COULD_NOT_RUN)


def printable(message: str) -> str:
    """The message with control characters spelt out, as file names in it may hold any."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)


def _explain(error: Exception) -> str:
    if isinstance(error, PlagscopeError):
        return str(error)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return (
            f"{place}{error.strerror or error}. "
            "Check the path, its permissions and the free space, then run the command again."
        )
    if isinstance(error, MemoryError):
        return "Out of memory. Try again with --jobs 1, or with fewer documents at a time."
    return (
        f"Unexpected {type(error).__name__}: {error}\nThis is a fault in Plagscope. Run the "
        "command again with PLAGSCOPE_DEBUG=1 set, and report what it prints."
    )


def _unwind(number: int, _frame: FrameType | None) -> NoReturn:
    """Leave as Ctrl-C does, so that workers stop and temporary copies of texts are removed."""
    sys.exit(_SIGNALLED + number)
