"""The `wildrock` command. It imports late, as Numba takes longer to load than --help should."""

import json
import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from wildrock.server.process.signals import on_stop_signal

_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="./data",
    envvar="WILDROCK_DATA",
    show_envvar=True,
    show_default=True,
    help="The folder of settings, worlds and plugins.",
)
_set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a key of server.properties.",
)


@click.group()
@click.version_option(package_name="wildrock")
def main() -> None:
    """A Minecraft Bedrock server whose mobs are alive."""


@main.command()
@_data_option
@click.option("--offline", is_flag=True, help="Admit players without checking who they are.")
@_set_option
def serve(data: Path, offline: bool, assignments: tuple[str, ...]) -> None:
    """Run the server until `stop`, Ctrl-C or SIGTERM."""
    overrides = dict(map(_split_assignment, assignments))
    if offline:
        overrides["online-mode"] = "false"
    # Until the world runs there is nothing to save, so a signal simply ends start-up. SystemExit
    # would not do: the plugin loader and the compiler's callbacks both swallow it.
    on_stop_signal(lambda: os._exit(0))

    from wildrock.server.config import ConfigError, load_settings
    from wildrock.server.network import NetworkError
    from wildrock.server.process import logs, runner
    from wildrock.world.storage import StorageError

    log_files = logs.set_up_logging()
    try:
        runner.serve(data, load_settings(data, os.environ, overrides), log_files)
    except (ConfigError, NetworkError, StorageError) as error:
        raise click.ClickException(str(error)) from error


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=19134, show_default=True)
def demo(port: int) -> None:
    """Run a lively throwaway world, to watch in a browser. It needs no game."""
    click.echo("Making a world. The first start compiles for a minute or so.")

    from wildrock.server.config import ConfigError
    from wildrock.server.demo import scene
    from wildrock.server.network import NetworkError
    from wildrock.server.process import logs, runner

    log_files = logs.set_up_logging()
    with tempfile.TemporaryDirectory(prefix="wildrock-demo-") as folder:
        scene.write_profiles(Path(folder))
        try:
            runner.serve(Path(folder), scene.demo_settings(port), log_files, scene.set_scene)
        except NetworkError as error:
            raise click.ClickException(f"{error} For the demo, that is --port.") from error
        except ConfigError as error:
            raise click.ClickException(str(error)) from error


@main.command()
@click.argument("address", metavar="HOST[:PORT]", default="localhost")
@click.option(
    "--require",
    type=click.Choice(["any", "both", "raknet", "nethernet"], case_sensitive=False),
    default="any",
    show_default=True,
    help="Which transports must answer, or it exits with 1.",
)
@click.option("--timeout", type=click.FloatRange(0.01, 600), default=3.0, help="Seconds for each.")
def ping(address: str, require: str, timeout: float) -> None:
    """Ask a server for its status over RakNet and NetherNet."""
    from wildrock.server.process.logs import printable
    from wildrock.server.process.ping import TRANSPORTS, NoAnswer, split_address

    try:
        host, port = split_address(address)
    except ValueError:
        raise click.BadParameter(f"expected HOST or HOST:PORT, not {address!r}") from None
    answered = set()
    for name, ask in TRANSPORTS.items():
        try:
            click.echo(printable(f"{name}: {ask(host, port, timeout)}"))
            answered |= {"any", name.lower()}
        except NoAnswer as reason:
            click.echo(printable(f"{name}: no answer ({reason})"))
    if not ({"raknet", "nethernet"} if require == "both" else {require}) <= answered:
        raise SystemExit(1)


@main.command(context_settings={"ignore_unknown_options": True})  # Such as the -60 of a position.
@click.argument("words", metavar="COMMAND", nargs=-1, required=True)
@_data_option
def send(words: tuple[str, ...], data: Path) -> None:
    """Run a command on the server in a data folder, and print its reply."""
    from wildrock.server.console import sender

    succeeded = True
    try:
        for line in sender.send(" ".join(words), data):
            click.echo(line.text)
            succeeded &= line.success
    except sender.SendError as error:
        raise click.ClickException(str(error)) from error
    if not succeeded:
        raise SystemExit(1)


@main.command()
@_data_option
@click.option("--timeout", type=click.FloatRange(2, 600), default=5.0, help="Seconds to wait.")
def health(data: Path, timeout: float) -> None:
    """Exit with 0 if the server in a data folder is ticking, or else with 1."""
    from wildrock.server.console import pulse

    trouble = pulse.trouble(data, timeout)
    click.echo(trouble or "The world is ticking.")
    if trouble:
        raise SystemExit(1)


@main.command()
@click.argument("backup", type=click.Path(path_type=Path))
@_data_option
@_set_option
def restore(backup: Path, data: Path, assignments: tuple[str, ...]) -> None:
    """Put a backup in the world's place, and keep that world beside it.

    BACKUP is a zip, the name of one in the backup folder, a copied world folder or
    world.sqlite, or `latest`.
    """
    from wildrock.server.config import load_settings
    from wildrock.server.process import transfers

    with _transferring():
        settings = load_settings(data, os.environ, dict(map(_split_assignment, assignments)))
        transfers.restore_world(backup, data, settings)


@main.command("import")
@click.argument("world", type=click.Path(path_type=Path))
@_data_option
@_set_option
def import_(world: Path, data: Path, assignments: tuple[str, ...]) -> None:
    """Make the world that level-name names from a game's world folder or .mcworld."""
    from wildrock.server.config import load_settings
    from wildrock.server.process import transfers

    with _transferring():
        settings = load_settings(data, os.environ, dict(map(_split_assignment, assignments)))
        transfers.import_world(world, data, settings)


@main.command()
@click.argument("out", metavar="OUT.mcworld", type=click.Path(dir_okay=False, path_type=Path))
@_data_option
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@_set_option
def export(out: Path, data: Path, force: bool, assignments: tuple[str, ...]) -> None:
    """Write the world's last save in the game's format. The server may be running."""
    from wildrock.server.config import load_settings
    from wildrock.server.process import transfers

    with _transferring():
        settings = load_settings(data, os.environ, dict(map(_split_assignment, assignments)))
        transfers.export_world(out, data, settings, overwrite=force)


@main.command("check-pack")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--coverage", is_flag=True, help="Print totals, and what is most often missing.")
@click.option(
    "--run",
    "ticks",
    type=click.IntRange(1, 100_000),
    metavar="TICKS",
    help="Also run every entity in a throwaway world, and exit 1 if that meets a fault.",
)
def check_pack(path: Path, as_json: bool, coverage: bool, ticks: int | None) -> None:
    """Say what is supported of a pack folder, .mcpack or .mcaddon."""
    from wildrock.server.addons import checking
    from wildrock.server.process.logs import printable

    if as_json and (coverage or ticks):
        raise click.UsageError(f"Give --json or {'--coverage' if coverage else '--run'}, not both.")
    report, loaded = checking.check_pack(path)
    if as_json:
        click.echo(json.dumps(report.to_json(), indent=2))
    elif loaded is not None:
        lines = checking.coverage(report, loaded) if coverage else checking.describe(report)
        for line in lines:
            click.echo(printable(line))
    if loaded is None:
        raise click.ClickException(printable("; ".join(report.errors)))
    if ticks:
        from wildrock.server.addons.trial import run_trial

        trial = run_trial(path, ticks, loaded.withheld)
        for line in trial.describe():
            click.echo(printable(line))
        if trial.faults:
            raise SystemExit(1)


@main.command("new-plugin")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new_plugin(folder: Path) -> None:
    """Start a plugin in a new folder, with a custom mob and its tests."""
    from wildrock.server.kit.new_plugin import NewPluginError, write_plugin

    try:
        name = write_plugin(folder)
    except NewPluginError as error:
        raise click.ClickException(str(error)) from error
    shown = click.format_filename(folder)
    click.echo(f"Wrote the plugin {name}, whose mob is {name}:example, in {shown}.")
    click.echo("Run pytest there to test it. To play it, copy the folder into data/plugins/.")


@contextmanager
def _transferring() -> Iterator[None]:
    from wildrock.server.config import ConfigError
    from wildrock.server.process import logs
    from wildrock.world.storage import StorageError

    logs.set_up_logging()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that drafts are cleared away.
    try:
        yield
    except (ConfigError, StorageError) as error:
        raise click.ClickException(logs.printable(str(error))) from error


def _split_assignment(assignment: str) -> tuple[str, str]:
    key, equals, value = assignment.partition("=")
    if not equals:
        raise click.BadParameter(f'expected KEY=VALUE, not "{assignment}"', param_hint="--set")
    return key, value
