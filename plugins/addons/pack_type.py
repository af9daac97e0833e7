"""A MobType whose states are a pack's component groups.

The game keeps one of each component, by name. Adding a group overwrites those that it names, and
removing it takes them away, whoever gave them. So a removal can leave a mark: the state "-GROUP".
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nbtlib import Byte, Compound, List, String

from wildrock.entity import Category, Dimensions, MobType, State
from wildrock.entity.kernels.spatial import WIDEST_HALF
from wildrock.plugins.addons.parts import Part, members_of, settings_of

if TYPE_CHECKING:
    from wildrock.plugins.addons.properties import Property
    from wildrock.plugins.addons.runtime import Action

ADDED, REMOVED = "+", "-"
WIDEST, TALLEST, SMALLEST = 2 * WIDEST_HALF, 4 * WIDEST_HALF, 0.001
STATE_FIELDS = {"baby": "IsBaby", "tamed": "IsTamed", "saddled": "Saddled", "sheared": "Sheared"}
"""How the game saves the states that built-in mobs have too."""


@dataclass(frozen=True, kw_only=True)
class Group(State):
    parts: Mapping[str, Part] = field(default_factory=dict)
    removed: bool = False


@dataclass(frozen=True, kw_only=True)
class PackMobType(MobType):
    bare: MobType = field(compare=False, repr=False)
    """What it would be with no components at all."""
    parts: Mapping[str, Part] = field(default_factory=dict, compare=False, repr=False)
    """By the components' full names. Those that we cannot carry out are there, but empty."""
    events: Mapping[str, Action] = field(default_factory=dict, compare=False, repr=False)
    properties: Mapping[str, Property] = field(default_factory=dict, compare=False, repr=False)

    def with_parts(self, parts: Mapping[str, Part]) -> PackMobType:
        """What the swap does not touch is kept, so that plugins' changes to the type hold."""
        old, new = (settings_of(each.values(), self.bare) for each in (self.parts, parts))
        changes: dict[str, Any] = {}
        for name in old.keys() | new.keys():
            usual = getattr(self.bare, name)
            if old.get(name, usual) != new.get(name, usual):
                changes[name] = new.get(name, usual)
        for name in ("goals", "target_goals", "components"):
            before = {id(each) for each in members_of(self.parts.values(), name)}
            present = {id(each) for each in getattr(self, name)}
            others = [each for each in getattr(self, name) if id(each) not in before]
            ours = members_of(parts.values(), name)
            changes[name] = others + [e for e in ours if id(e) in present or id(e) not in before]
        return replace(self, parts=parts, states={}, spawn_rules=(), **changes)

    def after(self, states: Sequence[str], changes: Mapping[str, bool]) -> tuple[str, ...]:
        """A mob's states once the groups marked False have gone, and then the others have come."""
        added = [name for name, wanted in changes.items() if wanted and name in self.states]
        removed = [name for name, wanted in changes.items() if not wanted]
        marks = [REMOVED + name for name in removed if name in states]
        stale = {*removed, *added, *marks, *(REMOVED + name for name in added)}
        names = [*(name for name in states if name not in stale), *marks, *added]
        for mark in [name for name in names if getattr(self.states[name], "removed", False)]:
            fewer = [name for name in names if name != mark]
            if self._parts_in(map(self._state, fewer)) == self._parts_in(map(self._state, names)):
                names = fewer
        return tuple(names)

    @cached_property
    def _implied_states(self) -> frozenset[str]:
        return frozenset(part.state for part in self.parts.values() if part.state)

    @cached_property
    def _saved_flags(self) -> Mapping[str, str]:
        """A pig keeps its saddle in the save, even under a pack that knows nothing of saddles."""
        groups = (each.parts for each in self.states.values() if isinstance(each, Group))
        known = {part.state for parts in (self.parts, *groups) for part in parts.values()}
        return {state: key for state, key in STATE_FIELDS.items() if state in known}

    @cached_property
    def _families(self) -> frozenset[str]:
        """Only those that it names: a turret need not be a "mob"."""
        is_creature = self.category in (Category.ANIMAL, Category.MONSTER)
        return frozenset(self.families or (("mob",) if is_creature else ()))

    @cached_property
    def _dimensions(self) -> Dimensions:
        """A box and a scale from different groups may come to more than a body can be."""
        width, height = self.size.width * self.scale, self.size.height * self.scale
        return replace(self.size, width=min(width, WIDEST), height=min(height, TALLEST))

    def _parts_in(self, states: Iterable[State]) -> dict[str, Part]:
        parts = dict(self.parts)
        for group in states:
            if isinstance(group, Group) and not group.removed:
                parts |= group.parts
            elif isinstance(group, Group):
                for name, part in group.parts.items():
                    if part.lasting:
                        parts.setdefault(name, part)
                    else:
                        parts.pop(name, None)
        return parts

    def _combine(self, states: Sequence[State]) -> MobType:
        return MobType._combine(self.with_parts(self._parts_in(states)), states)

    def _state_fields(self, states: Sequence[str]) -> Mapping[str, Any]:
        groups = (name if name.startswith(REMOVED) else ADDED + name for name in states)
        held = self.in_states(*(name for name in states if name in self.states))._implied_states
        fields = {key: Byte(state in held) for state, key in self._saved_flags.items()}
        return fields | {"definitions": List[String](map(String, (ADDED + self.id, *groups)))}

    def _states_in(self, record: Compound) -> tuple[str, ...]:
        names = (str(entry).removeprefix(ADDED) for entry in record.get("definitions", ()))
        return tuple(dict.fromkeys(name for name in names if name not in ("", self.id)))
