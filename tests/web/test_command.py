import os
import socket
import subprocess

import httpx2

from svm_playground.web.schemas import XOR
from tests.browser.server import COMMAND, Server


def complaint(*arguments, **environment):
    ended = subprocess.run(
        [*COMMAND, *arguments], env=os.environ | environment, capture_output=True, timeout=120
    )
    assert ended.returncode == 1
    (line,) = ended.stderr.decode().splitlines()
    return line


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in complaint("--port", str(taken.getsockname()[1]))


def test_a_mistyped_limit_is_named():
    assert complaint("--port", "0", SVM_PLAYGROUND_MAX_POINTS="many").startswith(
        "SVM_PLAYGROUND_MAX_POINTS"
    )


def test_several_workers_answer():
    with Server("--workers", "2") as server:
        reply = httpx2.post(f"{server.url}api/v1/fit", json=XOR, trust_env=False, timeout=60)
    assert reply.json()["status"] == "optimal"
