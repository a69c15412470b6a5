"""A workspace at work: its two lanes, and the changes that must keep in step with them."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from plagscope.app.records import assignments, erasure, uploads
from plagscope.app.records.assignments import Lookups
from plagscope.app.records.workspace import Database, Workspace
from plagscope.app.work.lane import Lane, Task
from plagscope.model import PlagscopeError

_READING = Task("reading:read_upload", uploads.queued, uploads.fail)
_CHECKING = Task(
    "checking:check_assignment",
    assignments.queued_checks,
    assignments.fail_check,
    preparation="warm_up:warm_up",
)


class Service:
    """Reading has a lane of its own, so that an upload need not wait for another's check."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.reader, self.checker = Lane(workspace, _READING), Lane(workspace, _CHECKING)
        self.reader.on_finish = self.checker.wake
        self._arriving: set[str] = set()

    @contextmanager
    def running(self) -> Iterator[None]:
        lock = FileLock(self.workspace.folder / "server.lock", mode=0o600)
        try:
            lock.acquire(timeout=2)
        except Timeout:
            raise PlagscopeError(
                f"Plagscope is already running on the workspace in {self.workspace.folder}. "
                "Use the address that it printed, or stop it first."
            ) from None
        shutil.rmtree(self.workspace.scratch, ignore_errors=True)
        erasure.clear_traces(self.workspace)
        for lane in (self.reader, self.checker):
            lane.start()
        try:
            yield
        finally:
            for lane in (self.reader, self.checker):
                lane.close()
            shutil.rmtree(self.workspace.scratch, ignore_errors=True)
            lock.release()

    @contextmanager
    def receiving(self) -> Iterator[Callable[[], Path]]:
        """Gives new files, which are removed unless the block ends well and has recorded them."""
        made: list[Path] = []

        def new_file() -> Path:
            made.append(self.workspace.new_file())
            self._arriving.add(made[-1].name)
            return made[-1]

        try:
            yield new_file
        except Exception:
            for path in made:
                path.unlink(missing_ok=True)
            raise
        finally:
            self._arriving.difference_update(path.name for path in made)
            self.reader.wake()

    def request_check(self, assignment: int, everything: bool, lookups: Lookups) -> None:
        with self.workspace.writing() as database:
            assignments.request_check(database, assignment, everything, lookups)
        for lane in (self.reader, self.checker):
            lane.unrecorded.clear()
            lane.wake()

    def cancel_check(self, assignment: int) -> None:
        with self.checker.held(), self.workspace.writing() as database:
            assignments.cancel_check(database, assignment)
            self.checker.cut_off(only=assignment)

    def erase(self, change: Callable[[Database], None]) -> None:
        """Work that this cuts off begins again afterwards."""
        with self.reader.held(), self.checker.held():
            with self.workspace.writing() as database:
                change(database)
                self.reader.cut_off()
                self.checker.cut_off()
            erasure.clear_traces(self.workspace, self._arriving)
