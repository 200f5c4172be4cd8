"""A real `referee serve` process on loopback, for the tests and benchmarks that need one."""

import json
import re
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
PHONE_HOST = "kitchen.test"


class Server:
    """Use it as a context manager. After `stop` or `kill`, `start` comes back on the same port."""

    def __init__(self, data, *flags, command=(sys.executable, "-m", "referee", "serve"), **popen):
        self.data = data
        self.port = 0
        self.command = [*command, "--host", "127.0.0.1", "--no-browser", *flags]
        self.command += ["--data", str(data)] if data else []
        self.popen = popen

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()

    def start(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "output.txt"
        with self._log.open("wb") as log:
            command = [*self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.popen)
        deadline = time.monotonic() + 90
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.002)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.code = re.search(r"Join code: +(\w+)", self.output)[1]
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    @property
    def output(self):
        return self._log.read_text("utf-8", errors="replace")

    def request(self, path, body=None, headers=None):
        """The status and the bytes of the answer. A body makes it a JSON POST."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        try:
            with DIRECT.open(
                urllib.request.Request(self.url + path, data, headers), timeout=30
            ) as r:
                return r.status, r.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def api(self, path, body=None):
        status, answer = self.request("/api/v1" + path, body)
        assert status < 300, answer
        return json.loads(answer)

    def new_match(self, players=("Ann", "Bob", "Cy"), profile="liverpool", **more):
        return self.api("/matches", {"profile": profile, "players": list(players), **more})["id"]

    def record(self, match, type, **fields):
        entry = {"type": type, "key": f"key-{time.monotonic_ns()}", **fields}
        return self.api(f"/matches/{match}/entries", entry)

    def score(self, match, round, **points):
        hands = {name: {"points": value} for name, value in points.items()}
        return self.record(match, "scores", round=round, hands=hands)
