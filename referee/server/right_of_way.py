"""Which request runs when. A change goes before the polls, which share the interpreter with it."""

import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

THREADS = 8  # for the polls, and as many for the rest
LONGEST_WAIT = 0.1  # seconds from a poll's arrival, so that nothing slow can starve it
_wait_for_changes: ContextVar[Callable[[], object]] = ContextVar("wait", default=lambda: None)


def give_way() -> None:
    """In a poll, pause for the changes under way. Anywhere else, do nothing."""
    _wait_for_changes.get()()


class _Task(NamedTuple):
    service: Callable[[], None]
    cancel: Callable[[], None]


def _threads(count: int) -> Any:
    """Untyped, as waitress's stubs are wrong about what a task is."""
    pool = ThreadedTaskDispatcher()
    pool.set_thread_count(count)
    return pool


class Dispatcher:
    """Polls take turns on threads of their own, so a change competes with one of them at most.

    A change counts from its arrival until its answer is sent.
    """

    def __init__(self) -> None:
        self._polls, self._others = _threads(THREADS), _threads(THREADS)
        self._turn = threading.Lock()
        self._changes = 0
        self._counting = threading.Condition()

    def add_task(self, connection: HTTPChannel) -> None:
        request: Any = connection.requests[0]
        method = None if request.error else request.command
        if method == "GET" and request.path.endswith("/live"):
            service = partial(self._serve_poll, connection, time.monotonic() + LONGEST_WAIT)
            self._polls.add_task(_Task(service, connection.cancel))
        elif method == "POST":
            self._count_changes(+1)
            self._others.add_task(_Task(partial(self._serve_change, connection), connection.cancel))
        else:
            self._others.add_task(connection)

    def shutdown(self) -> None:
        self._others.shutdown()
        self._polls.shutdown()

    def _serve_change(self, connection: HTTPChannel) -> None:
        try:
            connection.service()
        finally:
            self._count_changes(-1)

    def _serve_poll(self, connection: HTTPChannel, deadline: float) -> None:
        _wait_for_changes.set(partial(self._wait, deadline))
        has_turn = self._turn.acquire(timeout=max(0, deadline - time.monotonic()))
        try:
            give_way()
            connection.service()
        finally:
            if has_turn:
                self._turn.release()

    def _count_changes(self, step: int) -> None:
        with self._counting:
            self._changes += step
            if not self._changes:
                self._counting.notify_all()

    def _wait(self, deadline: float) -> None:
        with self._counting:
            self._counting.wait_for(lambda: not self._changes, deadline - time.monotonic())
