"""The `staffroom` program. It imports only the command that is called, so that queries start quickly."""

import atexit
import gc
import io
import pkgutil
import sys
from importlib import import_module

import click

from staffroom.cli import commands


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="staffroom")
def staffroom() -> None:
    """Who should take a class, who may fail, and where staffing is short. Start with `staffroom demo`."""


def main() -> None:
    # Imports and dbt make millions of small objects. Sweeping them often, and again on exit, is a tenth of a command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that lacks Chinese must not crash the command
            stream.reconfigure(errors="replace")
    staffroom(prog_name="staffroom")
