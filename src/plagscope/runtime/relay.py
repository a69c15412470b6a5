"""Futures that fail with a message for the user instead of a library's exception."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TypeVar

R = TypeVar("R")


def relay(task: Future[R], explain: Callable[[BaseException], BaseException]) -> Future[R]:
    """A future with `task`'s outcome, any failure passed through `explain`.

    Cancelling it only discards the outcome: the executor's shutdown stops the work.
    """
    outcome: Future[R] = Future()

    def settle(_: Future[R]) -> None:
        with suppress(InvalidStateError):
            try:
                outcome.set_result(task.result())
            except BaseException as error:
                outcome.set_exception(explain(error))

    task.add_done_callback(settle)
    return outcome
