"""Phones follow matches on loopback while scores are entered: a family's 8, then a club's 100.

A phone polls as static/js/live.js does: after the wait that each answer names, on one kept-alive
connection, with two more left idle. Each match gets an entry about every two seconds. An update's
delay runs from sending the entry until a phone holds a sheet that includes it.
"""

import gzip
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

import psutil

from tests.support.server import PHONE_HOST, Server

# Phones, matches and seconds; then the targets for an update's delay in seconds and a write in ms.
# The family plays for longer, as a 95th percentile needs a hundred entries.
LOADS = ((8, 2, 110, 0.4, 25), (100, 20, 30, 1.5, 100))
# A start is measured against the time to import the stack alone, as the machine's speed wanders.
# The targets are two thirds of what the first release took, measured in the same way.
START_NEW, START_USED = 1.58, 1.35
STARTS = 120  # with 45, chance moved a figure by as much as its margin
_STACK_ALONE = [sys.executable, "-c", "import os, flask_sqlalchemy; os._exit(0)"]
PLAYERS = ("Ann", "Bob", "Cy", "Dee")


class Phone:
    def __init__(self, server, failures):
        self.server, self.failures = server, failures
        self.headers = {
            "Host": f"{PHONE_HOST}:{server.port}",
            "Accept": "application/json",
            "Accept-Encoding": "gzip",
            "Content-Type": "application/json",
        }
        self.connections = [HTTPConnection("127.0.0.1", server.port, timeout=5) for _ in range(3)]
        for connection in self.connections:
            connection.request("GET", f"/join?code={server.code}", headers=self.headers)
            with connection.getresponse() as response:
                response.read()
                cookie = response.headers["Set-Cookie"].partition(";")[0]
        self.headers["Cookie"] = f"{cookie}; zone=Europe/London"

    def ask(self, path, body=None):
        """Like a browser, reconnects once if the server had closed an idle connection."""
        connection = self.connections[-1]
        for last_try in (False, True):
            try:
                connection.request(
                    "POST" if body else "GET", path, body and json.dumps(body), self.headers
                )
                response = connection.getresponse()
                data = response.read()
            except (OSError, HTTPException) as error:
                connection.close()
                if last_try or not isinstance(error, ConnectionError):
                    return self.failures.append(repr(error))
            else:
                break
        if response.status != 200:
            return self.failures.append(response.status)
        return json.loads(gzip.decompress(data) if response.headers["Content-Encoding"] else data)


def watch(phone, match, seed, stop):
    """When this phone first held each version of the sheet."""
    seen, revision = {}, None
    stop.wait(random.Random(seed).random())
    while not stop.is_set():
        answer = phone.ask(f"/matches/{match}/live?revision={revision}") or {}
        if "html" in answer:
            revision = answer["revision"]
            seen[answer["state"]["version"]] = time.perf_counter()
        stop.wait(answer.get("wait", 1000) / 1000)
    return seen


def score(phone, match, seed, seconds):
    """Each entry's version, when it was sent, and how long its answer took."""
    rng, written, end = random.Random(seed), [], time.perf_counter() + seconds
    time.sleep(1 + 4 * rng.random())
    while time.perf_counter() < end:
        round, seat = divmod(len(written), len(PLAYERS))
        # After round 14 the entries correct earlier rounds, so that the match never ends.
        hands = {PLAYERS[seat]: {"points": 5 * rng.randint(1, 20) if seat else 0}}
        entry = {"type": "scores", "key": str(len(written)), "round": 6 + round % 9, "hands": hands}
        sent = time.perf_counter()
        if answer := phone.ask(f"/api/v1/matches/{match}/entries", entry):
            written.append((answer["version"], sent, time.perf_counter() - sent))
        time.sleep(rng.uniform(1, 3))
    return written


def under_load(server, watchers, tables, seconds):
    matches = [server.new_match(PLAYERS, "progressive") for _ in range(tables)]
    for match in matches:
        for round in range(1, 6):
            server.score(match, round, Ann=0, Bob=35, Cy=10, Dee=60)
    failures, stop, process = [], threading.Event(), psutil.Process(server.process.pid)
    phones = [Phone(server, failures) for _ in range(watchers + tables)]
    assert server.request(f"/matches/{matches[0]}")[0] == 200  # polling starts from the page
    busy_before, memory = sum(process.cpu_times()[:2]), 0
    with ThreadPoolExecutor(len(phones)) as pool:
        watching = [
            pool.submit(watch, phones[n], matches[n % tables], n, stop) for n in range(watchers)
        ]
        scoring = [
            pool.submit(score, phones[watchers + n], m, -n, seconds) for n, m in enumerate(matches)
        ]
        for _ in range(seconds + 3):
            time.sleep(1)
            memory = max(memory, process.memory_info().rss)
        stop.set()
    busy = (sum(process.cpu_times()[:2]) - busy_before) / (seconds + 3)
    writes = [took for scorer in scoring for _, _, took in scorer.result()]
    delays = [
        min((at for v, at in watcher.result().items() if v >= version), default=sent + 60) - sent
        for n, watcher in enumerate(watching)
        for version, sent, _ in scoring[n % tables].result()
    ]
    print(f"{len(writes)} entries, {len(delays)} updates, server busy {busy:.0%} of one core")
    return failures, delays, writes, memory


def start_to_first_page(folder):
    """In seconds, and as a multiple of the time to import the stack."""
    before = time.perf_counter()
    subprocess.run(_STACK_ALONE, check=True)
    begun = time.perf_counter()
    with Server(folder) as server:
        assert server.request("/")[0] == 200
        took = time.perf_counter() - begun
    return took, took / (begun - before)


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def main():
    sys.setswitchinterval(0.0005)  # or these 120 threads add their own waits to each timing
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed app starts from bytecode
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        for phones, matches, seconds, most_delay, most_write in LOADS:
            with Server(f"{folder}/used", "--allow-host", PHONE_HOST) as server:
                failures, delays, writes, memory = under_load(server, phones, matches, seconds)
            figures += [
                (f"{phones} phones: failed requests", len(failures), 0),
                (f"{phones} phones: update delay, 95th percentile (s)", p95(delays), most_delay),
                (f"{phones} phones: write, 95th percentile (ms)", p95(writes) * 1000, most_write),
                (f"{phones} phones: server memory, peak resident (MB)", memory / 1e6, 120),
            ]
        for name, folders, most in (
            ("new", [f"{folder}/{n}" for n in range(STARTS)], START_NEW),
            ("used", [server.data] * STARTS, START_USED),
        ):
            starts = zip(*map(start_to_first_page, folders), strict=True)
            seconds, times = map(statistics.median, starts)
            figures.append((f"start, {name} folder: {seconds:.2f} s; times the stack", times, most))
    for name, value, most in figures:
        print(f"{name}: {value:.3g} (at most {most}){'' if value <= most else ' MISSED'}")
    return 0 if all(value <= most for _, value, most in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
