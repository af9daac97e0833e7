"""The `wildrock` command."""

import os
from pathlib import Path

import click

from wildrock.server.process.signals import on_stop_signal


@click.group()
@click.version_option(package_name="wildrock")
def main() -> None:
    """A Minecraft Bedrock server whose mobs are alive."""


@main.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="./data",
    show_default=True,
    help="The folder of settings, worlds and plugins.",
)
@click.option("--offline", is_flag=True, help="Admit players without checking who they are.")
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a key of server.properties.",
)
def serve(data: Path, offline: bool, assignments: tuple[str, ...]) -> None:
    """Run the server until `stop`, Ctrl-C or SIGTERM."""
    overrides = dict(map(_split_assignment, assignments))
    if offline:
        overrides["online-mode"] = "false"
    # Until the world runs there is nothing to save, so a signal simply ends start-up. SystemExit
    # would not do: the plugin loader and the compiler's callbacks both swallow it.
    on_stop_signal(lambda: os._exit(0))

    # Imported late, because Numba takes longer to load than --help should.
    from wildrock.server.config import ConfigError, load_settings
    from wildrock.server.network import NetworkError
    from wildrock.server.process import logs, runner
    from wildrock.world.storage import StorageError

    logs.set_up_logging()
    try:
        runner.serve(data, load_settings(data, os.environ, overrides))
    except (ConfigError, NetworkError, StorageError) as error:
        raise click.ClickException(str(error)) from error


def _split_assignment(assignment: str) -> tuple[str, str]:
    key, equals, value = assignment.partition("=")
    if not equals:
        raise click.BadParameter(f'expected KEY=VALUE, not "{assignment}"', param_hint="--set")
    return key, value
