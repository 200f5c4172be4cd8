"""The server lets a write go before the reads that arrive during it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.server import serving


@pytest.mark.parametrize(("patience", "order"), [(60, ["POST", "GET"]), (0, ["GET", "POST"])])
def test_a_read_waits_for_a_write_even_one_that_fails_but_not_for_long(
    monkeypatch, patience, order
):
    monkeypatch.setattr(serving, "_GIVE_WAY", patience)
    writing, read, ended = threading.Event(), threading.Event(), []

    def app(environ, _respond):
        if environ["REQUEST_METHOD"] == "GET":
            ended.append("GET")
            return read.set()
        writing.set()
        read.wait(0.1 if patience else 60)
        ended.append("POST")
        raise OSError

    answer = serving.writes_first(app)
    with ThreadPoolExecutor() as pool:
        write = pool.submit(answer, {"REQUEST_METHOD": "POST"}, None)
        assert writing.wait(60)
        pool.submit(answer, {"REQUEST_METHOD": "GET"}, None).result(30)
    assert isinstance(write.exception(), OSError)
    assert ended == order
