import json
import os
import subprocess
import sys
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent
from threading import Thread

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save


def tiny_model(seed):
    pieces = [mark + letter for letter in "abcdefghijklmnopqrstuvwxyz" for mark in ("", "##")]
    model = {"vocab": {p: n for n, p in enumerate(pieces)}, "continuing_subword_prefix": "##"}
    table = np.random.default_rng(seed).normal(size=(len(pieces), 16)).astype(np.float32)
    return {
        "tokenizer.json": json.dumps({"model": model}).encode(),
        "model.safetensors": save({"embeddings.word_embeddings.weight": table}),
    }


@pytest.fixture
def model_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    (folder := tmp_path / "tiny").mkdir()
    for name, data in tiny_model(0).items():
        (folder / name).write_bytes(data)
    return folder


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
