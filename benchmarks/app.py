"""The app's cost for a late essay, and how quick its pages and the viewer stay."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import psutil

from plagscope import check_submissions, write_report
from plagscope.model import Report
from tests.app.serving import Assignment, Server, zipped
from tests.browser import Page, open_chromium
from training.corpora import corpus

CLASS_SIZE, LATE_ESSAYS = 300, 5


def _cpu_seconds(server: Server) -> float:
    parent = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:4]) for each in (parent, *parent.children(recursive=True)))


def _checking(assignment: Assignment, files: dict[str, bytes]) -> tuple[float, float]:
    """CPU and wall seconds from the upload to the finished check."""
    cpu, start = _cpu_seconds(assignment.server), time.perf_counter()
    assignment.send(files).raise_for_status()
    assignment.start()
    while assignment.server.get("/assignments")[0]["state"] == "checking":
        time.sleep(0.25)
    return _cpu_seconds(assignment.server) - cpu, time.perf_counter() - start


def _milliseconds(action: Callable[[], object], times: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)

    return statistics.median(once() for _ in range(times))


def late_essay(scratch: Path) -> Iterator[str]:
    """No real class is so large, so this one is several. Every second late essay is planted."""
    folder = corpus("classes")
    essays = sorted(folder.glob("university-*/essays/*"))
    planted = sorted(folder.glob("university-*/planted/*"))
    files = {f"{path.parts[-3]}-{path.name}": path.read_bytes() for path in essays[:CLASS_SIZE]}
    with Server(scratch / "workspace") as server:
        while server.get("/status")["preparing"]:
            time.sleep(0.2)
        assignment = server.assignment()
        cpu, wall = _checking(assignment, {"class.zip": zipped(files)})
        yield f"| The class of {CLASS_SIZE} | {cpu:.1f} | | {wall:.1f} | |"
        for n in range(LATE_ESSAYS):
            path = planted[n] if n % 2 else essays[CLASS_SIZE + n]
            own = _checking(assignment, {f"late-{n}.txt": path.read_bytes()})
            ratios = f"{own[0]:.1f} | {own[0] / cpu:.3f} | {own[1]:.1f} | {own[1] / wall:.3f}"
            yield f"| Late essay {n + 1} | {ratios} |"

        pages = "/assignments", assignment.path, f"{assignment.path}/viewer-data"
        idle = [_milliseconds(lambda page=page: server.api.get(page), 9) for page in pages]
        assignment.start(everything=True)
        assignment.when(lambda state: state["progress"]["step"] == "Pairing")
        for page, before in zip(pages, idle, strict=True):
            busy = _milliseconds(lambda page=page: server.api.get(page), 9)
            yield f"| `{page}` | {before:.0f} ms | {busy:.0f} ms | {busy / before:.1f} |"
        if assignment.state()["state"] != "checking":
            raise SystemExit("The check ended before the pages were timed.")


def _copies(report: Report, size: int) -> Report:
    """The class over and over, each time in a folder of its own."""
    documents = []
    for n in range(size):
        turn, own = divmod(n, len(report.documents))
        item = report.documents[own]
        matches = tuple(
            replace(m, source=f"{turn}/{m.source}", id=f"{turn}-{m.id}", also_in=())
            for m in item.matches
        )
        document = replace(item.document, name=f"{turn}/{item.name}")
        documents.append(replace(item, document=document, matches=matches, id=f"{turn}-{item.id}"))
    return replace(report, documents=tuple(documents))


def large_report(scratch: Path) -> Iterator[str]:
    """Each action is timed until the browser has drawn its next frame."""
    folder = corpus("classes") / "university-a4-term0"
    report = check_submissions([folder / "essays", folder / "planted"])
    drawn = "requestAnimationFrame(() => setTimeout(arguments[0]))"
    actions = {
        "Search": "const box = document.getElementById('search'); box.value = 'student7';"
        "box.dispatchEvent(new Event('input'))",
        "Open a comparison": "document.querySelector('td a').click()",
        "Dismiss a match": "document.querySelector('[name=dismissed]').click()",
        "Pairs": "location.hash = 'pairs'",
    }
    yield f"| Essays | MB | Open | {' | '.join(actions)} |"
    with open_chromium() as driver:
        page = Page(driver)
        page.resize(1366, 650)
        for size in (100, 1000):
            file = write_report(_copies(report, size), scratch / str(size))
            times = [_milliseconds(lambda file=file: page.open(file.as_uri()), 3)]
            for script in actions.values():
                whole = f"{script}; setTimeout(() => {drawn})"
                times.append(
                    _milliseconds(lambda whole=whole: driver.execute_async_script(whole), 1)
                )
            cells = " | ".join(f"{each:.0f} ms" for each in times)
            yield f"| {size:,} | {file.stat().st_size / 1e6:.1f} | {cells} |"
