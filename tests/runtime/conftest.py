"""A real Dask cluster on 127.0.0.1. Every listener is given its host, so none looks for one."""

import json
import subprocess
import sys
import time

import pytest

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# Loaded into a worker, which is then killed inside a task, as the named function returns.
DOOM = """
import os, threading

def watch(frame, event, _):
    if event == "return" and frame.f_code.co_qualname == {!r}:
        os._exit(9)

threading.setprofile(watch)
"""


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self._processes = []
        self._options = []

    def start_scheduler(self, *options):
        self._options = options
        contact = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", contact)
        self._await(self.scheduler, lambda: contact.exists() and "}" in contact.read_text()[-2:])
        self.address = json.loads(contact.read_text())["address"]

    def start_worker(self, dies_in=None):
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self._folder]
        if dies_in:
            (self._folder / "doom.py").write_text(DOOM.format(dies_in))
            options += ["--preload", "doom.py"]
        worker = self._start("worker", self.address, *options)
        self._await(worker, lambda: "Registered to" in self._log_of(worker).read_text())
        return worker

    def stop(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, *self._options]
        with (self._folder / f"{len(self._processes)}.log").open("w") as log:
            process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log)
        self._processes.append(process)
        return process

    def _log_of(self, process):
        return self._folder / f"{self._processes.index(process)}.log"

    def _await(self, process, is_ready):
        while not is_ready():
            assert process.poll() is None, self._log_of(process).read_text()
            time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path_factory):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.stop()
