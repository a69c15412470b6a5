import os
import subprocess
import sys
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent
from threading import Thread

import pytest
from huggingface_hub import constants

from tests.learned.tiny import tiny_model, write_tiny_model


@pytest.fixture
def model_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return write_tiny_model(tmp_path / "tiny")


class Hub(ThreadingHTTPServer):
    """Has a tiny model under every name and commit. A branch moves on with each request."""

    def __init__(self, home):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.home, self.requests, self.refusals = home, [], 0

    def run(self, script):
        """In a process of a user who is logged in, as the client reads its settings on import."""
        environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HOME": str(self.home / "hf"),
            "HF_TOKEN": "hf_made_up",
            # Wine claims to make links, and makes none.
            "HF_HUB_DISABLE_SYMLINKS": os.environ.get("HF_HUB_DISABLE_SYMLINKS", ""),
        }
        imports = "from plagscope.engine import Engine, translation\n"
        command = [sys.executable, "-c", imports + dedent(script)]
        done = subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        if self.server.refusals or "/resolve/" not in self.path:
            self.server.refusals = max(self.server.refusals - 1, 0)
            self.send_error(403)
            return b""
        revision, name = self.path.partition("/resolve/")[2].split("/", 1)
        commit = revision if len(revision) == 40 else f"{len(self.server.requests):040x}"
        data = tiny_model(int(commit, 16)).get(name, b"A network")
        self.send_response(200)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", sha1(data).hexdigest())
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with Hub(tmp_path) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
