"""A change to a match goes before the polls, which otherwise share the interpreter with it."""

import threading

from flask import Flask, request

_LONGEST_WAIT = 0.1  # seconds
_changing = threading.Condition()
_changes: set[int] = set()  # the threads that are making one


def install(app: Flask) -> None:
    """Install it after `access`, so that a stranger's request holds up nobody."""
    app.before_request(_begin)
    app.teardown_request(_end)


def give_way() -> None:
    """Wait a moment for the changes under way to be answered."""
    with _changing:
        _changing.wait_for(lambda: not _changes, _LONGEST_WAIT)


def _begin() -> None:
    if request.method == "POST" and "match_id" in (request.view_args or ()):
        with _changing:
            _changes.add(threading.get_ident())


def _end(_: BaseException | None) -> None:
    if (thread := threading.get_ident()) in _changes:
        with _changing:
            _changes.discard(thread)
            _changing.notify_all()
