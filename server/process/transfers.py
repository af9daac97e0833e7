"""Imports, exports and restores as the owner sees them: a bar on a terminal, or plain lines."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rich.progress
from nbtlib import Int
from rich.console import Console

from wildrock.server.backups.restoring import find_backup, restore
from wildrock.server.backups.shelf import Shelf
from wildrock.server.config import Settings
from wildrock.world import interchange
from wildrock.world.interchange import Progress, Summary

log = logging.getLogger(__name__)

_PERCENT_A_LINE = 20


def world_folder(data: Path, settings: Settings) -> Path:
    return data / "worlds" / settings.level_name


def import_world(source: Path, data: Path, settings: Settings) -> None:
    folder = world_folder(data, settings)
    with _progress() as progress:
        summary = interchange.import_world(source, folder, progress)
    _report("Imported", summary, folder)
    _note_overrides(summary, settings)


def import_if_found(folder: Path, settings: Settings) -> None:
    if interchange.awaits_import(folder):
        log.info("Importing the game's world in %s. Its own files stay as they are.", folder)
        with _progress() as progress:
            summary = interchange.import_in_place(folder, progress)
        _report("Imported", summary, folder)
        _note_overrides(summary, settings)


def export_world(out: Path, data: Path, settings: Settings, *, overwrite: bool) -> None:
    folder = world_folder(data, settings)
    import_if_found(folder, settings)
    with _progress() as progress:
        summary = interchange.export_world(folder, out, progress, overwrite=overwrite)
    _report("Exported", summary, out)


def restore_world(wanted: Path, data: Path, settings: Settings) -> None:
    shelf = Shelf(data, data / settings.backup_folder, settings.level_name)
    backup = find_backup(wanted, shelf)
    folder = world_folder(data, settings)
    replaced = restore(backup, folder)
    log.info("Restored %s to %s.", backup, folder)
    if replaced is not None:
        log.info("The world that was there is now %s.", replaced)


def _report(verb: str, summary: Summary, destination: Path) -> None:
    for link in summary.links:
        log.warning("%s is a link, and is left out.", link)
    counts = (
        f"{summary.chunks:,} chunks and {summary.actors:,} actors ({summary.records:,} records)"
    )
    log.info("%s %s to %s.", verb, counts, destination)


def _note_overrides(summary: Summary, settings: Settings) -> None:
    for field, key, ours in (
        ("GameType", "gamemode", settings.gamemode),
        ("Difficulty", "difficulty", settings.difficulty),
    ):
        saved = summary.level.get(field)
        theirs = next((m for m in type(ours) if isinstance(saved, Int) and m == saved), ours)
        if theirs is not ours:
            log.warning(
                "The world's %s was %s, but will be %s unless server.properties says %s=%s.",
                *(key, theirs.name.lower(), ours.name.lower(), key, theirs.name.lower()),
            )


@contextmanager
def _progress() -> Iterator[Progress]:
    console = Console()
    if not console.is_interactive:
        yield _lines()
        return
    tasks: dict[str, rich.progress.TaskID] = {}
    with rich.progress.Progress(console=console) as bars:

        def show(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = bars.add_task(step, total=total)
            bars.update(tasks[step], completed=done)

        yield show


def _lines() -> Progress:
    shown: dict[str, int] = {}

    def show(step: str, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1) // _PERCENT_A_LINE * _PERCENT_A_LINE
        if percent != shown.get(step):
            shown[step] = percent
            log.info("%s: %d%%", step, percent)

    return show
