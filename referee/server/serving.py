"""waitress, set up for a house full of phones."""

import logging
import socket
import sys
import time
from functools import partial
from typing import Any, cast

from flask import Flask
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

from referee.server.right_of_way import Dispatcher
from referee.web.limits import LARGEST_REQUEST, LARGEST_UPLOAD

MOST_CONNECTIONS = 200  # macOS allows a process 256 open files
_CROWDED = MOST_CONNECTIONS - 20
_IDLE_SECONDS = 0.5


def make_server(app: Flask, listener: socket.socket) -> TcpWSGIServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("waitress").setLevel(logging.ERROR)
    options: dict[str, Any] = {
        "_sock": listener,
        "bind_socket": False,
        "sockinfo": (listener.family, listener.type, listener.proto, listener.getsockname()),
        "dispatcher": Dispatcher(),
        "connection_limit": MOST_CONNECTIONS,
        "channel_timeout": 10,  # every idle connection slows each turn of the main loop
        "cleanup_interval": 2,
        "max_request_header_size": 32 * 1024,
        "max_request_body_size": LARGEST_UPLOAD + LARGEST_REQUEST,  # for a body of unstated length
        "clear_untrusted_proxy_headers": False,  # local trust depends on seeing them
        "log_socket_errors": False,  # phones vanish all the time
    }
    return _Server(app, **options)


class _Request(HTTPRequestParser):
    """waitress stores a whole body before the app sees it. One that is too large is skipped.

    The app is called at once, and refuses by the stated length. The body is still read, and
    dropped, because closing on a sender in mid-flow would lose it the answer.
    """

    def __init__(self, connection: "_Connection", adjustments: Adjustments) -> None:
        super().__init__(adjustments)
        self.connection = connection

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        is_json = self.headers.get("CONTENT_TYPE", "").lower().startswith("application/json")
        if self.content_length <= (LARGEST_REQUEST if is_json else LARGEST_UPLOAD):
            return
        self.connection.unwanted = self.content_length
        # A sender that waits for leave to go on will send nothing more.
        self.headers["CONNECTION"] = "close" if self.expect_continue else "keep-alive"  # type: ignore[index]
        self.content_length, self.body_rcv, self.expect_continue = 0, None, False

    def received(self, data: bytes) -> int:
        dropped = min(len(data), self.connection.unwanted)
        if not dropped:
            return super().received(data)
        self.connection.unwanted -= dropped
        return dropped


class _Connection(HTTPChannel):
    unwanted = 0  # bytes still to come of a refused body

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.parser_class = partial(_Request, self)  # type: ignore[assignment]
        super().__init__(*arguments, **options)

    def writable(self) -> bool:
        """A thread sends its own answer. Offering to help meanwhile only spins the main loop."""
        if self.requests:
            return self.will_close or self.total_outbufs_len >= self.adj.outbuf_high_watermark
        return self.will_close or self.close_when_flushed or self.total_outbufs_len > 0


class _Server(TcpWSGIServer):
    channel_class = _Connection

    def run(self) -> None:
        # A write lets go of the interpreter at each statement, and must get it back promptly.
        sys.setswitchinterval(0.0005)
        super().run()

    def readable(self) -> bool:
        """A browser keeps six connections and polls on one, so the idlest make way for new ones."""
        connections = cast("dict[int, HTTPChannel]", self.active_channels).values()
        if len(connections) > _CROWDED:
            cutoff = time.time() - _IDLE_SECONDS
            idle = [c for c in connections if c.readable() and c.last_activity < cutoff]
            idle.sort(key=lambda connection: connection.last_activity)
            for connection in idle[: len(connections) - _CROWDED]:
                connection.will_close = True
        return super().readable()
