"""The real server, killed or backed up while several phones write."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.support.data import opened, run
from tests.support.server import Server

PHONES, EACH = 6, 20


class Phones:
    """Each sends its entries in order, repeating one until it is answered, as the outbox does."""

    def __init__(self, server):
        self.server = server
        self.matches = [server.new_match() for _ in range(2)]
        self.answered = threading.Semaphore(0)
        self.unanswered = set()
        self.over = threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(PHONES)
        self.work = self.pool.map(self.send_all, range(PHONES))
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.over.set()
        with self.pool:
            list(self.work)

    def wait_for(self, answers):
        for _ in range(answers):
            assert self.answered.acquire(timeout=60)

    def send_all(self, phone):
        path = f"/api/v1/matches/{self.matches[phone % 2]}/entries"
        for number in range(EACH):
            key = f"{phone}:{number}"
            entry = {"type": "adjust", "key": key, "round": 1, "player": "Bob"}
            while not self.over.is_set():
                try:
                    status, answer = self.server.request(path, entry | {"points": 1, "note": key})
                except (OSError, HTTPException):
                    self.unanswered.add(key)
                    self.over.wait(0.05)
                else:
                    assert status == 200, answer
                    self.answered.release()
                    break


def bobs_total(sheet):
    return next(row["total"] for row in sheet["standings"] if row["player"] == "Bob")


def test_after_kills_and_retries_every_entry_is_there_once_and_in_order(tmp_path):
    with Server(tmp_path) as server:
        with Phones(server) as phones:
            for _ in range(3):
                phones.wait_for(20)
                server.kill()
                server.start()
        assert len(phones.unanswered) >= 3
        for side, match in enumerate(phones.matches):
            keys = [entry["key"] for entry in server.api(f"/matches/{match}/entries")["entries"]]
            assert len(keys) == bobs_total(server.api(f"/matches/{match}")) == PHONES // 2 * EACH
            for phone in range(side, PHONES, 2):
                own = [key for key in keys if key.startswith(f"{phone}:")]
                assert own == [f"{phone}:{number}" for number in range(EACH)]


def test_a_backup_taken_during_writes_restores_to_the_same_sheets(tmp_path):
    served = {}
    with Server(tmp_path / "data") as server:
        request = server.request

        def remember(*arguments):
            status, answer = request(*arguments)
            sheet = json.loads(answer)
            served[sheet["id"], sheet["version"]] = sheet
            return status, answer

        server.request = remember
        with Phones(server) as phones:
            phones.wait_for(20)
            assert run("backup", tmp_path / "by-command", "--data", server.data).exit_code == 0
            phones.wait_for(20)
            (tmp_path / "downloaded").write_bytes(request("/backups/download")[1])
    for file, least in (("by-command", 20), ("downloaded", 40)):
        assert run("restore", tmp_path / file, "--data", tmp_path / "new").exit_code == 0
        with opened(tmp_path / "new") as client:
            restored = [client.get(f"/api/v1/matches/{match}").json for match in phones.matches]
        assert restored == [served[sheet["id"], sheet["version"]] for sheet in restored]
        assert sum(sheet["version"] for sheet in restored) >= least
