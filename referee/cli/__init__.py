"""The `referee` command. Its subcommands are in the modules beside this one."""

import io
import sys
from typing import Any

import click

from referee.cli import backup, check, demo, files, serve
from referee.errors import RefereeError

COMMANDS = (
    serve.serve,
    demo.demo,
    check.check,
    files.import_file,
    files.export,
    backup.backup,
    backup.restore,
    backup.rebuild,
)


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
    cls=_Referee, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="rummy-referee")
def main() -> None:
    """Keep score and settle disputes in Contract Rummy. With no command, serves the app."""
