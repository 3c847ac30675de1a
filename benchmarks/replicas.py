"""Two servers behind nginx as docs/deployment.md sets them up, and one killed in mid-run."""

import re
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

from benchmarks.browser import open_page
from benchmarks.load import describe, run_clients
from benchmarks.server import drags
from tests.browser.server import Server

DOCS = Path(__file__).parents[1] / "docs" / "deployment.md"


@contextmanager
def nginx(first, second):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = site.replace(":8001", f":{first.port}").replace(":8002", f":{second.port}")
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port}; access_log off;")
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "nginx.conf")
        settings.write_text(f"daemon off; pid {folder}/pid; events {{}} http {{ {site} }}")
        with subprocess.Popen(["nginx", "-e", f"{folder}/log", "-c", settings]) as process:
            time.sleep(1)
            try:
                yield port
            finally:
                process.terminate()


def replicas(seed):
    requests = drags(seed)
    with Server() as first, Server() as second, nginx(first, second) as port:
        Timer(5, first.kill).start()
        answers = run_clients(port, 20, 10, requests, every=0.1, prefix="/svm/")
        print(f"\nBehind nginx, one of two servers killed: {describe(answers)}")

        first.start()
        with open_page(f"http://127.0.0.1:{port}/svm/") as playground:
            before = len(playground.scene["points"])
            for click in range(20):
                if click == 10:
                    second.kill()
                playground.click(-3 + 0.3 * click, 2.4)
            fitted = len(playground.result["alpha"]) - before
            print(
                f"\nThe page under /svm/: {fitted} of 20 clicks fitted; errors {playground.errors}"
            )
