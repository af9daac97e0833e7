"""Looking for plugins in folders and among installed distributions. It runs none of their code."""

import logging
import tomllib
from collections.abc import Iterable
from importlib.metadata import entry_points
from pathlib import Path

from wildrock.plugins.info import PluginInfo
from wildrock.plugins.loading.sources import BrokenSource, FolderSource, InstalledSource, Source

log = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "wildrock.plugins"
_PACKAGE_PARENTS = (".", "src")


def discover(folders: Iterable[Path], *, installed: bool) -> dict[str, Source]:
    """By name. Of two with one name the first is taken, and folders come first."""
    found: list[Source] = []
    for folder in folders:
        for path in sorted(folder.glob("[!_.]*")):
            sources = sources_at(path)
            if not sources and (path.is_dir() or path.suffix in (".whl", ".zip")):
                log.warning(
                    "%s is skipped: a plugin is a .py file, or a folder that has an __init__.py "
                    "or a pyproject.toml. Install a wheel with pip.",
                    path,
                )
            found += sources
    if installed:
        found += map(InstalledSource, entry_points(group=ENTRY_POINT_GROUP))
    chosen: dict[str, Source] = {}
    for source in found:
        first = chosen.setdefault(source.name, source)
        if first is not source:
            log.warning("Plugin %s: using %s, not %s.", source.name, first.origin, source.origin)
            if isinstance(first, FolderSource) and isinstance(source, InstalledSource):
                first.may_have_own_name = first.own_name == source.root or None
    _keep_namesakes_apart(chosen.values())
    return chosen


def sources_at(path: Path) -> list[Source]:
    try:
        if (path / "__init__.py").is_file():
            return [FolderSource(path.name, path)]
        if (path / "pyproject.toml").is_file():
            return _project_or_broken(path)
        return [FolderSource(path.stem, path)] if path.suffix == ".py" and path.is_file() else []
    except OSError as error:  # Such as a folder that belongs to another user.
        name = path.name.removesuffix(".py")
        return [BrokenSource(name, path.name, f"{path}: {error.strerror}")]


def _project_or_broken(folder: Path) -> list[Source]:
    try:
        return _project(folder)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        return [BrokenSource(folder.name, folder.name, f"{folder / 'pyproject.toml'}: {error}")]


def _project(folder: Path) -> list[Source]:
    text = (folder / "pyproject.toml").read_text(encoding="utf-8-sig")
    project = tomllib.loads(text).get("project", {})
    packaged = PluginInfo(
        version=project.get("version", ""), description=project.get("description", "")
    )
    entries = project.get("entry-points", {}).get(ENTRY_POINT_GROUP)
    if not entries:
        raise ValueError(f'expected [project.entry-points."{ENTRY_POINT_GROUP}"] NAME = "package"')
    return [
        FolderSource(name, _locate(folder, entry), entry=entry, packaged=packaged)
        for name, entry in entries.items()
    ]


def _locate(folder: Path, entry: str) -> Path:
    top = entry.partition(":")[0].partition(".")[0].strip()
    for parent in _PACKAGE_PARENTS:
        if (folder / parent / top / "__init__.py").is_file():
            return folder / parent / top
        if (folder / parent / f"{top}.py").is_file():
            return folder / parent / f"{top}.py"
    raise ValueError(f"expected {top}/__init__.py or {top}.py beside it, or in src/")


def _keep_namesakes_apart(sources: Iterable[Source]) -> None:
    """Two projects may both call their package "plugin"."""
    owners: dict[str, Path] = {}
    for source in (each for each in sources if isinstance(each, FolderSource)):
        if owners.setdefault(source.own_name, source.location) != source.location:
            source.may_have_own_name = False
