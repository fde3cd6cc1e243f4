"""`staffroom init`."""

from pathlib import Path

import click

from staffroom.cli.options import PATH, in_a_language
from staffroom.wording import UserError, Wording


@click.command(short_help="Write blank templates and settings.")
@click.argument("folder", type=PATH, metavar="DIR")
@in_a_language
def init(folder: Path, say: Wording) -> None:
    """Write blank input templates and a commented settings.toml into DIR. Nothing there is overwritten."""
    from staffroom.inputs.templates import templates

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in templates(say).items():
            if any(path.name.lower() == name for path in folder.iterdir()):
                click.echo(say("init.kept", file=folder / name))
                continue
            with (folder / name).open("xb") as file:
                file.write(content)
            click.echo(say("init.written", file=folder / name))
    except OSError as error:
        raise UserError("build.cannot_write", file=folder, reason=error.strerror) from error
    click.echo(say("init.next", data=f'"{folder}"' if " " in str(folder) else folder))
