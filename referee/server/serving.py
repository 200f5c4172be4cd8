"""waitress, set up for a house full of phones."""

import logging
import socket
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from waitress.server import create_server

from referee.web.host import LARGEST_REQUEST, LARGEST_UPLOAD

_GIVE_WAY = 0.02  # seconds; the most that a read waits for a write


def make_server(app: Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # A write releases the GIL at each SQL statement, and must get it back promptly.
    sys.setswitchinterval(0.0005)
    return create_server(
        writes_first(app),
        sockets=[listener],
        url_prefix=urlsplit(app.config["PUBLIC_URL"] or "").path,
        threads=8,
        connection_limit=_most_connections(),
        asyncore_use_poll=True,
        max_request_header_size=32 * 1024,
        max_request_body_size=LARGEST_UPLOAD + LARGEST_REQUEST,
        clear_untrusted_proxy_headers=False,  # local trust depends on seeing them
        log_socket_errors=False,  # phones vanish all the time
    )


def writes_first(app: WSGIApplication) -> WSGIApplication:
    """Threads share one core, so a read waits a moment for a write. See `docs/figures.md`."""
    free = threading.Event()
    free.set()

    def answer(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "GET":
            free.wait(_GIVE_WAY)
            return app(environ, respond)
        free.clear()
        try:
            return app(environ, respond)
        finally:
            free.set()

    return answer


def _most_connections() -> int:
    """How many connections to allow. Each browser holds six, so raise macOS's 256 open files."""
    if sys.platform == "win32":
        return 500  # the most that its `select` can watch is 512
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 1024), most))
    return min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], 1024) - 100
