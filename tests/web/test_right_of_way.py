import threading

import pytest
from waitress.adjustments import Adjustments
from waitress.parser import HTTPRequestParser

from referee.server import right_of_way
from referee.server.right_of_way import THREADS, Dispatcher, give_way

POLL, ENTRY = "GET /matches/abc/live?revision=3", "POST /api/v1/matches/abc/entries"
PATIENCE = 30  # seconds; reached only when a test fails


class Connection:
    """Holds one request, whose work is done when `finish` is set."""

    def __init__(self, line, then=give_way):
        request = HTTPRequestParser(Adjustments())
        request.received(f"{line} HTTP/1.1\r\n\r\n".encode())
        self.requests, self.then = [request], then
        self.begun, self.finish, self.answered = (threading.Event() for _ in range(3))

    def service(self):
        self.begun.set()
        self.finish.wait(PATIENCE)
        self.then()
        self.answered.set()

    def cancel(self):
        pass


@pytest.fixture
def send(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 2 * PATIENCE)
    dispatcher, sent = Dispatcher(), []

    def send(line, *, held=False, **more):
        sent.append(connection := Connection(line, **more))
        if not held:
            connection.finish.set()
        dispatcher.add_task(connection)
        return connection

    yield send
    for connection in sent:
        connection.finish.set()
    dispatcher.shutdown()


def test_a_poll_waits_for_every_change_under_way_and_a_page_does_not(send):
    changes = [send(ENTRY, held=True) for _ in range(2)]
    poll = send(POLL)
    for change in changes:
        assert send("GET /history").answered.wait(PATIENCE)
        assert not poll.begun.wait(0.05)
        change.finish.set()
    assert poll.answered.wait(PATIENCE)


def test_a_poll_already_running_stops_where_it_gives_way(send):
    poll = send(POLL, held=True)
    assert poll.begun.wait(PATIENCE)
    change = send(ENTRY, held=True)
    poll.finish.set()
    assert not poll.answered.wait(0.05)
    change.finish.set()
    assert poll.answered.wait(PATIENCE)


def test_however_many_polls_wait_a_change_finds_a_thread(send):
    polls = [send(POLL, held=True) for _ in range(5 * THREADS)]
    assert send(ENTRY).answered.wait(PATIENCE)
    assert sum(poll.begun.is_set() for poll in polls) <= 1


def test_a_change_that_never_ends_does_not_starve_the_polls(send, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 0.01)
    change = send(ENTRY, held=True)
    assert all(poll.answered.wait(PATIENCE) for poll in [send(POLL) for _ in range(20)])
    assert not change.answered.is_set()


def test_a_slow_poll_does_not_starve_the_others(send, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 0.01)
    slow = send(POLL, held=True)
    assert slow.begun.wait(PATIENCE)
    assert all(poll.answered.wait(PATIENCE) for poll in [send(POLL) for _ in range(20)])
    assert not slow.answered.is_set()


def test_a_request_that_fails_holds_up_nothing(send):
    for line in (ENTRY, POLL):
        send(line, then=lambda: 1 / 0)
    assert send(POLL).answered.wait(PATIENCE)


def test_a_request_that_cannot_be_read_is_still_answered(send):
    garbled = send("not a request line")
    assert garbled.requests[0].error
    assert garbled.answered.wait(PATIENCE)
