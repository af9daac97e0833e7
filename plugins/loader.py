"""Setting plugins up, swapping them and unloading them. They are trusted: nothing confines them."""

import logging
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

from wildrock.plugins.info import LoadError
from wildrock.plugins.loading.discovery import discover, sources_at
from wildrock.plugins.loading.entry import Entry
from wildrock.plugins.loading.order import load_order
from wildrock.plugins.loading.sources import GivenSource, Source
from wildrock.plugins.plugin import Plugin
from wildrock.plugins.services import Services
from wildrock.plugins.tasks.task import Task
from wildrock.world.faults import PLUGIN_FAULTS

log = logging.getLogger(__name__)

Setup = Callable[[Plugin], object]


class Outcome(NamedTuple):
    """What a reload did to one plugin."""

    name: str
    succeeded: bool
    message: str


class PluginLoader:
    def __init__(self, services: Services) -> None:
        self.entries: dict[str, Entry] = {}
        """In the order in which they were set up, with those that failed."""
        self.data_root: Path | None = None
        """Holds each plugin's data folder. If it is left unset, a temporary folder does."""
        self.on_settled: list[Callable[[], object]] = []
        """Called when plugins have come or gone, but not when the server stops."""
        self.scheduler, self.background = services.scheduler, services.background
        self._services, self._faults = services, services.server._faults
        self._folders: list[Path] = []
        self._with_installed = False
        self._given: dict[str, Source] = {}
        self._temporary: TemporaryDirectory[str] | None = None

    @property
    def tasks(self) -> list[Task]:
        return [*self.scheduler.tasks, *self.background.tasks]

    def load_folder(self, folder: Path, *, with_installed: bool = False) -> None:
        """Load all that is in it. One that fails is logged, and leaves nothing behind."""
        self._folders = [*(known for known in self._folders if known != folder), folder]
        self._with_installed |= with_installed
        found = self._discover()
        for entry in self._load(found[name] for name in found if not self._is_running(name)):
            if entry.plugin:
                log.info("Loaded plugin %s.", f"{entry.name} {entry.info.version}".strip())
            else:
                _log_failure(entry)

    def load_path(self, path: Path) -> Plugin:
        """Load one file, package or project, or raise what stopped it."""
        sources = sources_at(path)
        if not sources:
            raise LoadError(f"{path} is not a .py file, a package or a project folder")
        return self._load_or_raise(sources)

    def install(self, name: str, setup: Setup | ModuleType) -> Plugin:
        """Load a `setup` function or its module, or raise what stopped it."""
        return self._load_or_raise([GivenSource(name, setup)])

    def reload(self, name: str | None = None) -> list[Outcome]:
        """Bring one plugin, or all, into line with the files: changed, new or deleted."""
        found = self._discover()
        known = list({**self.entries, **found})
        if name is not None:
            matching = [name] if name in known else [n for n in known if n.lower() == name.lower()]
            if not matching:
                there_are = (
                    f"There are: {', '.join(sorted(known))}." if known else "There are none."
                )
                return [Outcome(name, False, f'No plugin is called "{name}". {there_are}')]
            known = matching
        outcomes: dict[str, Outcome] = {}
        for each in known:
            if each not in outcomes:
                outcomes.update((outcome.name, outcome) for outcome in self._swap(each, found))
        self._settle()
        return list(outcomes.values())

    def close(self) -> None:
        self._stop(self.entries.values())
        self.background.close()
        if self._temporary:
            self._temporary.cleanup()

    def _discover(self) -> dict[str, Source]:
        return discover(self._folders, installed=self._with_installed) | self._given

    def _is_running(self, name: str) -> bool:
        return name in self.entries and self.entries[name].plugin is not None

    def _load(self, sources: Iterable[Source]) -> list[Entry]:
        batch = list(sources)
        for source in batch:
            source.prepare()
        entries = self._start(self._read(batch, {}))
        self._settle()
        return entries

    def _load_or_raise(self, sources: list[Source]) -> Plugin:
        if taken := [source.name for source in sources if self._is_running(source.name)]:
            raise LoadError(f"a plugin called {taken[0]} is loaded already")
        self._given.update((source.name, source) for source in sources)
        entries = self._load(sources)
        for entry in entries:
            if entry.error:
                raise entry.error
        assert entries[0].plugin is not None
        return entries[0].plugin

    def _read(self, batch: list[Source], found: Mapping[str, Source]) -> list[Entry]:
        """Import these, and what they need from `found` that is not running."""
        entries = {source.name: Entry(source) for source in batch}
        idle = {name: found[name] for name in found if not self._is_running(name)}
        idle = {name: source for name, source in idle.items() if name not in entries}
        for source in idle.values():
            source.prepare()
        unread = list(entries.values())
        for entry in unread:
            entry.read([*batch, *idle.values()], self._faults)
            for name in entry.info.depends:
                if name in idle and name not in entries:
                    entries[name] = Entry(idle[name])
                    unread.append(entries[name])
        return unread

    def _start(self, entries: list[Entry]) -> list[Entry]:
        """Returns them in the order in which they were tried."""
        by_name = {entry.name: entry for entry in entries}
        order, circles = load_order({entry.name: entry.info for entry in entries})
        for name in order:
            self.entries.pop(name, None)
            entry = self.entries[name] = by_name[name]
            try:
                if name in circles:
                    raise LoadError(f"it depends on itself: {' -> '.join(circles[name])}")
                if entry.error is None:
                    self._set_up(entry)
            except PLUGIN_FAULTS as error:
                entry.fail(error, self._faults)
        return [by_name[name] for name in order]

    def _set_up(self, entry: Entry) -> None:
        assert entry.code is not None
        for name in entry.info.depends:
            if not self._is_running(name):
                state = "failed to load" if name in self.entries else "is not there"
                raise LoadError(f"it needs the plugin {name}, which {state}")
        plugin = Plugin(entry.name, self._services)
        plugin._folder, plugin._data_root = entry.code.folder, self._data_root
        plugin._inherited_configs = entry.configs
        for name in entry.needs:
            code = self.entries[name].code if self._is_running(name) else None
            plugin._dependencies[name] = code.module if code else None
        if entry.code.module:
            self._faults.claim(entry.code.module.__name__, entry.name)
        try:
            entry.code.setup(plugin)
            plugin._commit()
        except BaseException:
            plugin._unload()
            raise
        entry.plugin = plugin

    def _stop(self, entries: Iterable[Entry]) -> None:
        stopping = set(entries)
        for entry in reversed(list(self.entries.values())):
            if entry in stopping:
                if entry.plugin:
                    entry.plugin._unload()
                del self.entries[entry.name]

    def _swap(self, name: str, found: Mapping[str, Source]) -> list[Outcome]:
        """Replace a plugin and its dependents together: all that were running, or none."""
        old = self._with_dependents(name)
        running = {entry.name for entry in old if entry.plugin}
        names = dict.fromkeys([name, *(entry.name for entry in old)])
        batch = [found[each] for each in names if each in found]
        old_modules: dict[str, ModuleType] = {}
        for source in (*(entry.source for entry in old), *batch):
            old_modules |= source.forget()
        new = self._read(batch, found)
        # Whoever deletes a plugin means it to go, whatever becomes of its dependents.
        vital = [entry for entry in new if entry.name in running and name in found]

        imported = not any(entry.error for entry in vital)
        if imported:
            self._stop(old)
            new = self._start(new)
        failed = [entry for entry in new if entry.error]
        for entry in failed:
            _log_failure(entry)
        if not any(entry.error for entry in vital):
            gone = [Outcome(each, True, f"Unloaded {each}.") for each in names if each not in found]
            return gone + [_outcome(entry, entry.name in running) for entry in new]

        self._stop(new)
        for entry in new:
            entry.source.forget()
        sys.modules.update(old_modules)
        if imported:
            self._revive(old)
        return self._explain_retreat(name, failed)

    def _with_dependents(self, name: str) -> list[Entry]:
        """Also those that share a package with one of them, as all its modules are replaced."""
        names = {name}
        while True:
            group = [entry for entry in self.entries.values() if entry.name in names]
            roots = {entry.source.root for entry in group} - {""}
            joining = {
                entry.name
                for entry in self.entries.values()
                if not names.isdisjoint(entry.needs) or entry.source.root in roots
            }
            if joining <= names:
                return group
            names |= joining

    def _revive(self, old: list[Entry]) -> None:
        again = [Entry(e.source, e.code, configs=e.plugin._configs) for e in old if e.plugin]
        self.entries.update((entry.name, entry) for entry in old if not entry.plugin)
        for entry in self._start(again):
            if entry.error:
                _log_failure(entry)

    def _explain_retreat(self, name: str, failed: list[Entry]) -> list[Outcome]:
        problems = {entry.name: entry.problem for entry in failed}
        problems.setdefault(name, f"{failed[0].name} must be reloaded with it, and failed")
        outcomes = []
        for each, problem in problems.items():
            state = "It is not running."
            if self._is_running(each):
                self.entries[each].problem, state = problem, "Its previous version is running."
            outcomes.append(Outcome(each, False, f"Could not reload {each}: {problem}. {state}"))
        return outcomes

    def _settle(self) -> None:
        for settle in self.on_settled:
            settle()

    def _data_root(self) -> Path:
        if self.data_root is None:
            self._temporary = TemporaryDirectory(prefix="wildrock-", ignore_cleanup_errors=True)
            self.data_root = Path(self._temporary.name)
        return self.data_root


def _outcome(entry: Entry, was_running: bool) -> Outcome:
    if entry.error:
        return Outcome(entry.name, False, f"Could not load {entry.name}: {entry.problem}.")
    return Outcome(entry.name, True, f"{'Reloaded' if was_running else 'Loaded'} {entry.name}.")


def _log_failure(entry: Entry) -> None:
    trace = None if isinstance(entry.error, LoadError) else entry.error
    log.error("Plugin %s failed to load: %s", entry.name, entry.problem, exc_info=trace)
