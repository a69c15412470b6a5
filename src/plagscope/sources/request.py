"""One GET request, to an address that has been checked, within limits of size and time."""

import socket
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPException
from importlib.metadata import version
from typing import NamedTuple

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url

from plagscope.sources.protocol import Unavailable

MAX_BYTES = 50_000_000
MAX_SECONDS = 60.0
_SECONDS_TO_CONNECT = 10.0


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


def get(url: Url, addresses: Sequence[str], contact: str | None) -> Reply:
    agent = f"Plagscope/{version('plagscope')} ({contact or 'a plagiarism check run by its user'})"
    headers = {"Host": url.netloc or "", "User-Agent": agent, "Accept-Encoding": "gzip"}
    is_late = threading.Event()
    with closing(_connected(url, addresses)) as connection:
        link = connection.sock
        assert link is not None

        # A timeout alone would let a server go on for ever, a byte at a time.
        def hang_up() -> None:
            is_late.set()
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(MAX_SECONDS, hang_up)
        timer.start()
        try:
            connection.timeout = None
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with connection.getresponse() as response:
                body = response.read(MAX_BYTES + 1)
                reply = Reply(response.status, response.headers, body)
                is_whole = len(body) > MAX_BYTES or not response.read(1)
        except (OSError, HTTPError, HTTPException):
            is_whole = False
        finally:
            timer.cancel()
    if is_late.is_set():
        raise Unavailable(f"it took over {MAX_SECONDS:.0f} seconds")
    if not is_whole:
        raise Unavailable("the connection broke")
    if len(reply.body) > MAX_BYTES:
        raise Unavailable(f"it is over {MAX_BYTES // 10**6} MB")
    return reply


def _connected(url: Url, addresses: Sequence[str]) -> HTTPConnection:
    for address in addresses[:3]:
        connection = (
            HTTPSConnection(
                address, url.port, timeout=_SECONDS_TO_CONNECT, server_hostname=url.host
            )
            if url.scheme == "https"
            else HTTPConnection(address, url.port, timeout=_SECONDS_TO_CONNECT)
        )
        with suppress(OSError, HTTPError, ValueError):
            connection.connect()
            return connection
        connection.close()
    raise Unavailable(f"{url.host} did not answer, or has no valid certificate")
