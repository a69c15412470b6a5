import shutil
import subprocess
import time
from pathlib import Path

import pytest

from plagscope.model import PlagscopeError
from plagscope.runtime.cluster import Scheduler, checked_address
from plagscope.runtime.executors import map_ordered, open_executor

A_FILE = Path(__file__)


@pytest.mark.parametrize(
    ("scheduler", "address"),
    [
        (Scheduler("127.0.0.1:8786"), "tcp://127.0.0.1:8786"),
        (Scheduler("tcp://LOCALHOST:8786"), "tcp://localhost:8786"),
        (Scheduler("tcp://[::1]:8786"), "tcp://[::1]:8786"),
        (Scheduler("head.example:8786", A_FILE, A_FILE), "tls://head.example:8786"),
    ],
)
def test_loopback_and_tls_addresses_pass(scheduler, address):
    assert checked_address(scheduler) == address


@pytest.mark.parametrize(
    ("scheduler", "message"),
    [
        (Scheduler("tcp://192.0.2.1:8786"), "unencrypted"),
        (Scheduler("127.0.0.1.example:8786"), "unencrypted"),
        (Scheduler("tcp://127.0.0.1@head.example:8786"), "unencrypted"),
        (Scheduler("tcp://127.0.0.1:8786", A_FILE, A_FILE), "unencrypted"),
        (Scheduler("tls://head.example:8786"), "needs --tls-ca"),
        (Scheduler("tls://head.example:8786", A_FILE, Path("absent.pem")), "absent.pem"),
        (Scheduler("ws://127.0.0.1:8786"), "not a scheduler's address"),
        (Scheduler("tcp://:8786"), "not a scheduler's address"),
        (Scheduler("localhost:port"), "not a scheduler's address"),
    ],
)
def test_other_addresses_are_refused_without_connecting(scheduler, message):
    with pytest.raises(PlagscopeError, match=message):
        checked_address(scheduler)


def _certificate(folder, name):
    """Self-signed, so that it is its own authority."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj"
    command = ["openssl", *options.split(), f"/CN={name}", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


@pytest.mark.skipif(not shutil.which("openssl"), reason="Install openssl.")
def test_a_tls_cluster_serves_only_a_client_that_trusts_it(cluster, tmp_path):
    ours, key = _certificate(tmp_path, "ours")
    cluster.start_scheduler("--tls-ca-file", ours, "--tls-cert", ours, "--tls-key", key)
    cluster.start_worker()
    assert cluster.address.startswith("tls://127.0.0.1:")
    with open_executor(None, Scheduler(cluster.address, ours, ours, key)) as executor:
        # Dask itself would take the second item for a call of len.
        assert list(map_ordered(executor, len, ["abc", (len, "a")])) == [3, 2]
    other, other_key = _certificate(tmp_path, "other")
    stranger = Scheduler(cluster.address, other, other, other_key)
    with pytest.raises(PlagscopeError, match="Cannot connect"), open_executor(None, stranger):
        pass


def test_a_lost_scheduler_is_a_clear_error(cluster):
    cluster.start_scheduler()
    cluster.start_worker()
    with open_executor(None, Scheduler(cluster.address)) as executor:
        waiting = executor.submit(time.sleep, 600)
        cluster.scheduler.kill()
        with pytest.raises(PlagscopeError, match="scheduler was lost"):
            waiting.result()
        with pytest.raises(PlagscopeError, match="scheduler was lost"):
            executor.submit(abs, 1).result()
