"""No request that the OpenAPI description suggests, valid or not, makes the server fail."""

import os
import subprocess
import sys

from tests.app.serving import TOKEN, Server
from tests.check.prose import PASSAGES, essay

THOROUGH = bool(os.environ.get("PLAGSCOPE_THOROUGH"))
# A request that is valid would have the server go online, so each such one is made invalid.
STAY_OFFLINE = """
import schemathesis

@schemathesis.hook
def before_call(context, case, kwargs):
    if isinstance(case.body, dict):
        for name in ("pages", "online"):
            if isinstance(case.body.get(name), list) and case.body[name]:
                case.body[name] = [*case.body[name], "no address"]
"""


def test_schemathesis_finds_no_server_error(engine, tmp_path):
    with Server(tmp_path / "workspace") as server:
        assignment = server.assignment()
        assignment.add({"ann.txt": essay(0, PASSAGES[0]), "bob.txt": essay(1, PASSAGES[0])})
        ann = assignment.check()["documents"][0]
        # Left to chance, it would never name a match.
        known = f'match = "{ann["matches"][0]["id"]}"\nsubmission = "{ann["id"]}"'
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{known}\n")
        (tmp_path / "offline.py").write_text(STAY_OFFLINE)
        hooks = os.environ | {"SCHEMATHESIS_HOOKS": "offline"}
        options = {
            "--header": f"Authorization: Bearer {TOKEN}",
            "--checks": "not_a_server_error,status_code_conformance,response_schema_conformance",
            "--phases": "coverage,fuzzing,stateful" if THOROUGH else "fuzzing",
            "--max-examples": "60" if THOROUGH else "8",
            "--seed": "1",
        }
        command = [
            sys.executable,
            "-Xutf8",
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.origin}/openapi.json",
        ]
        # Erasures come last, so that the rest has something to work on.
        for methods in ("--exclude-method", "--include-method"):
            given = [part for pair in {**options, methods: "DELETE"}.items() for part in pair]
            result = subprocess.run(
                [*command, *given], cwd=tmp_path, env=hooks, capture_output=True, encoding="utf-8"
            )
            assert result.returncode == 0, result.stdout
