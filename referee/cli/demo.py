"""`referee demo`."""

import tempfile

import click

from referee import create_app
from referee.cli.serve import browser_option, host_option, run_server

BANNER = "Demo: a made-up family. Nothing here is kept."


@click.command()
@host_option
# Its own port and cookie, so that phones keep the demo apart from the real app.
@click.option("--port", default=8571, type=click.IntRange(0, 65535), show_default=True)
@browser_option
def demo(host: str, port: int, no_browser: bool) -> None:
    """Serve a made-up family with a year of matches. Your own data is not touched."""
    from referee.services.demo import fill_with_demo

    click.echo(f"{BANNER} Dealing a year of matches…")
    with tempfile.TemporaryDirectory(prefix="referee-demo-", ignore_cleanup_errors=True) as folder:
        app = create_app(
            {
                "DATA_DIR": folder,
                "ALLOWED_HOSTS": [host],
                "TRUST_LOCAL": True,
                "BANNER": BANNER,
                "KEEP_TEMPLATES": False,
                "SESSION_COOKIE_NAME": "referee-demo",
            }
        )
        with app.app_context():
            fill_with_demo()
        run_server(app, host, port, open_browser=not no_browser)
    click.echo("Stopped. The demo has been thrown away.")
