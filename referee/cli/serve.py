"""`referee serve`."""

import errno
import gc
import re
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from referee import create_app
from referee.cli.options import data_option
from referee.cli.qr_code import terminal_code
from referee.errors import RefereeError
from referee.server.network import addresses_lost, home_addresses, web_address
from referee.store.files.folder import data_folder

if TYPE_CHECKING:
    from flask import Flask

EVERYWHERE = "0.0.0.0"
_LOOPBACK = {EVERYWHERE: "127.0.0.1", "::": "::1"}

host_option = click.option(
    "--host", default=EVERYWHERE, metavar="H", help="The address to listen on."
)
browser_option = click.option("--no-browser", is_flag=True, help="Don't open the browser.")


def _read_public_url(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    if not re.fullmatch(
        r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w-]+)*/?", typed, re.I | re.A
    ):
        message = "--public-url takes an address such as https://rummy.example.org."
        raise RefereeError("bad_address", message)
    scheme, _empty, name, *path = typed.removesuffix("/").split("/")
    return "/".join([f"{scheme}//{name}".lower(), *path])


@click.command()
@host_option
@click.option("--port", default=8570, type=click.IntRange(0, 65535), show_default=True)
@data_option
@browser_option
@click.option("--allow-host", multiple=True, metavar="NAME", help="Also answer to this name.")
@click.option("--no-local-trust", is_flag=True, help="Ask this computer for the join code too.")
@click.option(
    "--public-url",
    metavar="URL",
    callback=_read_public_url,
    help="The address of a proxy in front of the app. Implies --no-local-trust.",
)
def serve(
    host: str,
    port: int,
    data: Path | None,
    no_browser: bool,
    allow_host: tuple[str, ...],
    no_local_trust: bool,
    public_url: str | None,
) -> None:
    """Serve the app to this computer and the home network."""
    from referee.store.files.lock import lock_folder

    folder = data_folder(data)
    config = {
        "DATA_DIR": folder,
        "ALLOWED_HOSTS": [*allow_host, host],
        "TRUST_LOCAL": not no_local_trust,
        "PUBLIC_URL": public_url,
    }
    with lock_folder(folder):
        app = _open(config)
        run_server(app, host, port, open_browser=not no_browser)
    fault = app.extensions["open_file"].fault
    click.echo(f"Stopped. {fault.message if fault else 'Every score is saved.'}")


def _open(config: dict[str, Any]) -> "Flask":
    """Make the app, offering a restore if its data is missing."""
    try:
        return create_app(config)
    except RefereeError as error:
        if "backup" not in error.details or not sys.stdin.isatty():
            raise
        if not click.confirm(f"{error.message}\nRestore it now?", default=True):
            raise click.exceptions.Exit(2) from None
        from referee.cli.backup import restore

        click.get_current_context().invoke(
            restore, file=Path(error.details["backup"]), data=config["DATA_DIR"]
        )
        return create_app(config)


def run_server(app: "Flask", host: str, port: int, *, open_browser: bool) -> None:
    """Print how to join, and serve and make backups until Ctrl-C."""
    from referee.server.backup_timer import automatic_backups
    from referee.server.serving import make_server
    from referee.store.database import disconnect, open_file
    from referee.store.files.lock import lock_folder, note_address

    folder, public_url = app.config["DATA_DIR"], app.config["PUBLIC_URL"]
    host = host or EVERYWHERE
    with lock_folder(folder), _listen(host, port) as listener, ExitStack() as running:
        running.callback(disconnect, app)
        running.enter_context(automatic_backups(open_file(app)))
        port = listener.getsockname()[1]
        local = web_address(_LOOPBACK.get(host, host), port)
        for_phones = [public_url] if public_url else _home_urls(host, port)
        app.config["HOME_URL"] = next(iter(for_phones), None)
        note_address(folder, public_url or local)
        server = make_server(app, listener)
        with suppress(KeyboardInterrupt):
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, signal.default_int_handler)
            _announce(app, local, for_phones)
            if open_browser:
                import webbrowser

                threading.Thread(
                    target=webbrowser.open, args=[public_url or local], daemon=True
                ).start()
            gc.freeze()  # what was made while starting is never searched for garbage
            # Lower slows the first page, which imports modules. Higher makes writes wait longer.
            gc.set_threshold(10_000)
            gc.enable()
            server.run()
        server.close()


def _home_urls(host: str, port: int) -> list[str]:
    from referee.web.security.hosts import is_loopback

    hosts = home_addresses() if host == EVERYWHERE else [host]
    return [web_address(h, port) for h in hosts if not is_loopback(_LOOPBACK.get(h, h))]


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError, UnicodeError) as error:  # the last two are for a malformed name
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is already in use; choose another with --port."
        else:
            cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
            message = f"Can't listen on {host} port {port} ({cause}); check --host and --port."
        raise RefereeError("cannot_listen", message) from None


def _announce(app: "Flask", local: str, for_phones: list[str]) -> None:
    code, folder = app.extensions["keys"].join_code, app.config["DATA_DIR"]
    label = "Through the proxy:" if app.config["PUBLIC_URL"] else "On the home network:"
    click.echo("Rummy Referee is running.\n")
    click.echo(f"  On this computer:     {local}")
    for address in for_phones:
        click.echo(f"  {label:22}{address}")
    click.echo(f"  Join code:            {code}")
    click.echo(f"  Data:                 {folder}\n")
    if for_phones:
        click.echo("Scan this with a phone on the same Wi-Fi:")
    else:
        click.echo("Phones can't reach this address: it needs a home network, and no --host.")
    link = f"{next(iter(for_phones), local)}/join?code={code}"
    click.echo(terminal_code(link, has_blocks="utf" in (sys.stdout.encoding or "").lower()))
    if lost := addresses_lost(folder, for_phones):
        click.echo(
            f"The address has changed: last time it was {' and '.join(lost)}. Phones must scan "
            "again, and scores still waiting on one can't arrive here: enter those again."
        )
    click.echo("Keep this computer awake while you play. Press Ctrl-C to stop.")
