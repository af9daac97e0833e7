"""How a pack's mob begins: new, or from a save that another version of its type wrote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

from nbtlib import Compound

from wildrock.entity import Component, Mob
from wildrock.entity.appearance.looks import PropertyValue
from wildrock.entity.saves import mob_record
from wildrock.entity.saves.saving import read_vitals
from wildrock.entity.state import BABY
from wildrock.plugins.addons.pack_type import STATE_FIELDS, Group, PackMobType
from wildrock.plugins.addons.runtime import (
    BORN,
    SPAWNED,
    Firing,
    fire_event,
    gain,
    parts_of,
    set_properties,
)

_DRAWS = 32
"""How often the spawn event is tried, to find groups that suit a mob's age."""
_COAT = ("variant", "mark_variant", "skin_id", "colour")


class Beginning(Component):
    """The first component of every pack's mob."""

    _misfits: Mapping[str, tuple[PropertyValue, PropertyValue]] = {}
    """Saved values that its properties cannot hold at present, and what stands in for each."""
    _spare_health = 0.0
    """What it had from groups that its type lacks at present."""
    _lacks_groups = False
    _stakes = ("_misfits", "_spare_health")

    def on_spawn(self, mob: Mob) -> None:
        _begin(mob, SPAWNED, None)

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        _begin(mob, BORN, parents[0])

    def _on_name_tag(self, mob: Mob, name: str) -> bool:
        return "minecraft:nameable" not in parts_of(mob)

    def start(self, mob: Mob) -> None:
        if self._spare_health and not self._lacks_groups:
            mob.heal(self._spare_health)
            self._spare_health = 0.0

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        kind, ours = _type_of(mob), record.get(mob_record.OUR_KEY)
        if "definitions" not in record or (ours and mob_record.GROUPED not in ours):
            _adopt(mob, record)
        self._lacks_groups = any(name not in kind.states for name in kind._states_in(record))
        if self._lacks_groups:
            self._spare_health = max(0.0, (read_vitals(record)[0] or 0) - mob.max_health)
        held, saved = mob.looks.properties, record.get("properties", {})
        values, misfits = {}, {}
        for name, declared in kind.properties.items():
            fitted = declared.fit(held.get(name)) if name in saved else None
            values[name] = declared.first_value(mob) if fitted is None else fitted
            if name in saved and name in held and values[name] != held[name]:
                misfits[name] = (held[name], values[name])
        self._misfits = misfits
        set_properties(mob, values)

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        state = {"misfits": self._misfits, "spare_health": self._spare_health}
        return {key: value for key, value in state.items() if value}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self._spare_health += state.get("spare_health", 0.0)
        declared, misfits = _type_of(mob).properties, dict(self._misfits)
        for name, (value, stand_in) in state.get("misfits", {}).items():
            if misfits.get(name, (mob.looks.properties.get(name),))[0] != stand_in:
                continue  # An event has set it since.
            if name in declared and declared[name].fit(value) == value:
                mob.set_property(name, value)
                misfits.pop(name, None)
            else:
                misfits[name] = (value, mob.looks.properties[name])
        self._misfits = misfits


def _type_of(mob: Mob) -> PackMobType:
    return cast(PackMobType, mob.type)


def _begin(mob: Mob, usual_event: str, parent: Mob | None) -> None:
    declared, parts = _type_of(mob).properties.items(), parts_of(mob)
    set_properties(mob, {name: each.first_value(mob) for name, each in declared if each.computed})
    fire_event(mob, getattr(mob.behaviour, "_first_event", None) or usual_event, parent)
    gain(mob, parts)


def _adopt(mob: Mob, record: Compound) -> None:
    """Find the groups for one that lived as a built-in mob, before its pack took the id over."""
    kind = _type_of(mob)
    coat = {name: value for name in _COAT if (value := getattr(mob.looks, name)) is not None}
    is_young = bool(record.get(STATE_FIELDS[BABY]))
    states = mob.states
    if "definitions" not in record or mob.is_baby != is_young:
        for draw in range(_DRAWS):
            firing = Firing(mob, None, None)
            firing.run(BORN if is_young and draw % 2 else SPAWNED)
            states = kind.after((), firing.groups)
            if (BABY in kind.in_states(*states)._implied_states) == is_young:
                break
    for state, field in STATE_FIELDS.items():
        if record.get(field) and state not in kind.in_states(*states)._implied_states:
            states = kind.after(states, _way_into(mob, states, state))
    mob._take_states(states)
    mob.set_looks(**coat)


def _way_into(mob: Mob, states: Sequence[str], state: str) -> Mapping[str, bool]:
    """The changes of the event that tames it, or else just the first group that gives the state."""
    kind = _type_of(mob)
    form = kind.in_states(*states)
    firing = Firing(mob, None, None)
    for component in form.components if state == "tamed" else ():
        for case in getattr(getattr(component, "tame_event", None), "cases", ()):
            firing.run(case.event or "")
    if state in kind.in_states(*kind.after(states, firing.groups))._implied_states:
        return firing.groups
    for name, group in kind.states.items():
        if isinstance(group, Group) and any(part.state == state for part in group.parts.values()):
            return {name: True}
    return {}
