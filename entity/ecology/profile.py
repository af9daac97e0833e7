"""Working out each species' profile from the layers that speak of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.profile_files import Layer
from wildrock.entity.ecology.profile_values import ProfileError, Section, hint

Versions = Sequence[Layer]
"""Of one layer, newest first. The first that has no mistake is used."""


class Profile(NamedTuple):
    values: Mapping[str, Mapping[str, object]]
    handles: Mapping[str, EcologyHandle]
    """Of the sections that are switched on, in the order in which handles were added."""


NO_PROFILE = Profile({}, {})


class Resolver:
    """One pass over all the layers. A layer with a mistake is left out whole."""

    def __init__(
        self, sections: Mapping[str, Section], stacks: Mapping[str, Sequence[Versions]]
    ) -> None:
        self.profiles: dict[str, Profile] = {}
        self.used: set[Layer] = set()
        self.mistakes: dict[Layer, str] = {}
        self._sections, self._stacks = sections, stacks
        self._under_way: list[str] = []
        for identifier in stacks:
            self._resolve(identifier)

    def _resolve(self, identifier: str) -> Profile:
        if identifier not in self.profiles:
            self._under_way.append(identifier)
            profile = NO_PROFILE
            for versions in self._stacks[identifier]:
                profile = self._cover_with_first_good(profile, versions)
            self.profiles[self._under_way.pop()] = profile
        return self.profiles[identifier]

    def _cover_with_first_good(self, profile: Profile, versions: Versions) -> Profile:
        for layer in versions:
            try:
                covered = self._cover(profile, layer)
            except ProfileError as error:
                self.mistakes[layer] = f"{layer.source}: {error}"
            else:
                self.used.add(layer)
                return covered
        return profile

    def _cover(self, below: Profile, layer: Layer) -> Profile:
        if layer.extends is not None:
            below = self._parent(layer.extends)
        values, handles = dict(below.values), dict[str, EcologyHandle | None](below.handles)
        for name, given in layer.sections.items():
            values[name] = {**values.get(name, {}), **given}
            if name in self._sections:
                handles[name] = self._sections[name].build(values[name])
            elif ":" not in name:  # A plugin's section waits for its plugin.
                raise ProfileError(f"{name}: no such section; {hint(name, self._sections)}")
        in_order = ((name, handles.get(name)) for name in self._sections)
        return Profile(values, {name: handle for name, handle in in_order if handle is not None})

    def _parent(self, identifier: str) -> Profile:
        if identifier in self._under_way:
            circle = " -> ".join((*self._under_way, identifier))
            raise ProfileError(f"extends: it goes in a circle: {circle}")
        if identifier not in self._stacks:
            advice = hint(identifier, sorted(self._stacks))
            raise ProfileError(f"extends: {identifier} has no profile; {advice}")
        return self._resolve(identifier)
