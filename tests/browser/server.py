"""The real `svm-playground` command, on a free loopback port."""

import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

COMMAND = [sys.executable, "-c", "from svm_playground.web.command import main; main()"]


class Server:
    def __init__(self, *arguments, command=COMMAND):
        self.command, self.arguments = command, arguments
        self.port = 0

    def start(self):
        """After a kill, it starts again on the same port."""
        self.process = subprocess.Popen(
            [*self.command, "--no-browser", "--port", str(self.port), *self.arguments],
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}/"
        build_opener(ProxyHandler({})).open(f"{self.url}healthz", timeout=60).close()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.terminate()  # unlike a kill, this ends its workers too
            self.process.communicate()
