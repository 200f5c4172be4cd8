"""The `referee` command. Its subcommands are in the modules beside this one."""

import gc
import io
import sys
from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import click

from referee.errors import RefereeError

_PLACES = {
    "serve": "serve:serve",
    "demo": "demo:demo",
    "check": "check:check",
    "import": "files:import_file",
    "export": "files:export",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "rebuild": "backup:rebuild",
}


class _Commands(UserDict[str, Any]):
    """Imports a command when it is asked for, so that serving waits for none of the others."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"referee.cli.{self.data[name]}")


class _Referee(click.Group):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """With no command, or only options, serve."""
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> Any:
        """A refusal is one plain sentence, and exit status 2."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # some consoles have no ♥
        try:
            return super().invoke(context)
        except RefereeError as error:
            click.echo(error.message, err=True)
            context.exit(2)


@click.group(
    cls=_Referee,
    commands=_Commands(_PLACES),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rummy-referee")
@click.pass_context
def main(context: click.Context) -> None:
    """Keep score and settle disputes in Contract Rummy. With no command, serves the app."""
    if context.invoked_subcommand != "serve":  # which waits until it is ready
        gc.enable()
