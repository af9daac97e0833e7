"""One game's handles and profiles, and keeping its mob types in line with them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.handles import BUILT_IN
from wildrock.entity.ecology.profile import NO_PROFILE, Profile, Resolver, Versions
from wildrock.entity.ecology.profile_files import Layer, default_layers, read_folder
from wildrock.entity.ecology.profile_values import ProfileError, Section, hint
from wildrock.entity.ecology.species import Species
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import Registry
from wildrock.world.faults import PLUGIN_FAULTS, Faults

_H = TypeVar("_H", bound=EcologyHandle)

_SECTION_NAME = re.compile(r"[a-z0-9_.-]+:[a-z0-9_]+")


class ProfileBook:
    """Defaults lie under plugins' layers, and those under the owner's files.

    Nothing that is added, removed or read takes effect until `apply`. Live mobs then follow
    their types as they do when a plugin changes one.
    """

    def __init__(self, registry: Registry, faults: Faults, *, enabled: bool) -> None:
        self.enabled = enabled
        self.sections = dict(_built_in_sections())
        self.folder: Path | None = None
        """Where the owner's files are."""
        self.problems: list[str] = []
        """What `apply` last found wrong, a line for each mistake."""
        self._registry, self._faults = registry, faults
        self._added: list[tuple[str, Layer]] = []
        self._files: dict[str, Layer | ProfileError] = {}
        self._last_good: dict[str, Layer] = {}
        self._profiles: dict[str, Profile] = {}
        registry._finish = self._equip
        self.apply()

    @property
    def file_count(self) -> int:
        return len(self._files)

    def get(self, identifier: str, kind: type[_H]) -> _H | None:
        """One section of a species' profile, if it is in force."""
        handles = self._profiles.get(identifier, NO_PROFILE).handles.values()
        return next((handle for handle in handles if isinstance(handle, kind)), None)

    def add_handle(self, name: str, handle: type[EcologyHandle]) -> Callable[[], object]:
        """Returns what removes it."""
        section = Section(name, handle)
        if not _SECTION_NAME.fullmatch(name):
            raise ValueError(f'a section\'s name looks like "myplugin:basking", not "{name}"')
        if name in self.sections:
            raise ValueError(f"there is a section called {name} already")
        self.sections[name] = section
        return partial(self.sections.pop, name)

    def add_layer(self, identifier: str, layer: Layer) -> Callable[[], object]:
        """Returns what removes it."""
        self._added.append((identifier, layer))
        return partial(self._added.remove, (identifier, layer))

    def check_layer(self, identifier: str, layer: Layer) -> None:
        """Raise what is wrong with one that has been added."""
        mistakes = (self._resolve().mistakes.get(layer), *self._strays(identifier, layer))
        for mistake in filter(None, mistakes):
            raise ProfileError(mistake)

    def read_files(self) -> None:
        self._files = dict(read_folder(self.folder)) if self.folder and self.enabled else {}

    def apply(self) -> None:
        if not self.enabled:
            return
        found = self._resolve()
        before, self._profiles = self._profiles, found.profiles
        for identifier in before | self._profiles:
            old, new = (each.get(identifier, NO_PROFILE) for each in (before, self._profiles))
            if old.handles != new.handles:
                self._registry._apply_changes(identifier)
        self._last_good = {
            identifier: layer
            for identifier in self._files
            for layer in self._versions(identifier)
            if layer in found.used
        }
        self.problems = list(self._problems(found))

    def _versions(self, identifier: str) -> Versions:
        versions = (self._files[identifier], self._last_good.get(identifier))
        return [layer for layer in versions if isinstance(layer, Layer)]

    def _resolve(self) -> Resolver:
        stacks: dict[str, list[Versions]] = {}
        for identifier, layer in (*default_layers().items(), *self._added):
            stacks.setdefault(identifier, []).append([layer])
        for identifier in self._files:
            stacks.setdefault(identifier, []).append(self._versions(identifier))
        return Resolver(self.sections, stacks)

    def _problems(self, found: Resolver) -> Iterator[str]:
        for _, layer in (*default_layers().items(), *self._added):
            if layer in found.mistakes:
                yield found.mistakes[layer]
        for identifier, read in self._files.items():
            if isinstance(read, Layer) and read not in found.mistakes:
                yield from self._strays(identifier, read)
            else:
                mistake = found.mistakes[read] if isinstance(read, Layer) else str(read)
                stop = "" if mistake.endswith("?") else "."
                yield f"{mistake}{stop} {identifier} keeps its last good profile."

    def _strays(self, identifier: str, layer: Layer) -> Iterator[str]:
        """What does nothing for now, but may once a plugin is loaded."""
        if identifier not in self._registry._mobs:
            advice = hint(identifier, sorted(self._registry._mobs))
            yield f"{layer.source}: there is no mob {identifier}; {advice}"
        for name in layer.sections:
            if name not in self.sections:
                advice = hint(name, self.sections)
                yield f"{layer.source}: {name}: no running plugin has this section; {advice}"

    def _equip(self, kind: MobType) -> MobType:
        handles = self._profiles.get(kind.id, NO_PROFILE).handles
        if not handles:
            return kind
        for known, equipped in kind._equipped:
            if known == handles:
                return equipped
        plain, species = kind, Species(kind, handles.values())
        is_ours = handles.keys() <= BUILT_IN.keys()
        for name, handle in handles.items():
            try:
                handle.equip(species)
                if not isinstance(species.type, MobType) or species.type.id != kind.id:
                    raise TypeError(f"species.type must stay a MobType whose id is {kind.id}")
                kind = species.type
            except PLUGIN_FAULTS:
                self._faults.report(f"Handle {name} could not equip {kind.id}; left it out", handle)
                species.type, is_ours = kind, False
        if is_ours:
            plain._equipped[:] = [(handles, kind)]
        return kind


@cache
def _built_in_sections() -> dict[str, Section]:
    return {name: Section(name, handle) for name, handle in BUILT_IN.items()}
