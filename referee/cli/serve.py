"""`referee serve`."""

import errno
import logging
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee import create_app
from referee.cli.network import home_addresses, web_address
from referee.cli.options import data_option
from referee.rules.errors import RefereeError

if TYPE_CHECKING:
    from flask import Flask

EVERYWHERE = "0.0.0.0"

host_option = click.option(
    "--host", default=EVERYWHERE, metavar="H", help="The address to listen on."
)
port_option = click.option("--port", default=8570, type=click.IntRange(0, 65535), show_default=True)
browser_option = click.option("--no-browser", is_flag=True, help="Don't open the browser.")


@click.command()
@host_option
@port_option
@data_option
@browser_option
@click.option("--allow-host", multiple=True, metavar="NAME", help="Also answer to this name.")
@click.option("--no-local-trust", is_flag=True, help="Ask this computer for the join code too.")
def serve(
    host: str,
    port: int,
    data: Path | None,
    no_browser: bool,
    allow_host: tuple[str, ...],
    no_local_trust: bool,
) -> None:
    """Serve the app to this computer and the home network."""
    app = create_app(
        {"DATA_DIR": data, "ALLOWED_HOSTS": [*allow_host, host], "TRUST_LOCAL": not no_local_trust}
    )
    run_server(app, host, port, open_browser=not no_browser)


def run_server(app: "Flask", host: str, port: int, *, open_browser: bool) -> None:
    """Print how to join, and serve until Ctrl-C."""
    from waitress.server import create_server

    from referee.web.limits import LARGEST_UPLOAD

    listener = _listen(host, port)
    port = listener.getsockname()[1]
    local = web_address("127.0.0.1" if host == EVERYWHERE else host, port)
    others = [web_address(address, port) for address in home_addresses() if host == EVERYWHERE]
    app.config["HOME_URL"] = next(iter(others), None)
    server = create_server(
        app,
        sockets=[listener],
        threads=8,
        connection_limit=200,
        max_request_body_size=2 * LARGEST_UPLOAD,
        clear_untrusted_proxy_headers=False,  # local trust depends on seeing them
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _announce(app, local, others)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[local], daemon=True).start()
        server.run()
    except KeyboardInterrupt:
        pass
    server.close()
    click.echo("Stopped. Every score is saved.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use; choose another with --port."
        else:
            cause = str(error.strerror).partition(" (")[0].lower()
            message = f"Can't listen on {host} port {port} ({cause}); check --host and --port."
        raise RefereeError("cannot_listen", message) from None


def _announce(app: "Flask", local: str, others: list[str]) -> None:
    import segno

    code = app.extensions["door"].keys.join_code
    address = app.config["PUBLIC_URL"] or next(iter(others), local)
    click.echo("Rummy Referee is running.\n")
    click.echo(f"  On this computer:     {local}")
    for other in others:
        click.echo(f"  On the home network:  {other}")
    click.echo(f"  Join code:            {code}")
    click.echo(f"  Data:                 {app.config['DATA_DIR']}\n")
    click.echo("Scan this with a phone on the same Wi-Fi:")
    can_draw = "utf" in (sys.stdout.encoding or "").lower()
    segno.make(f"{address}/join?code={code}", micro=False).terminal(compact=can_draw, border=2)
    click.echo("Keep this computer awake while you play. Press Ctrl-C to stop.")
