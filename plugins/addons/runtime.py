"""Firing a pack's events on live mobs.

An event's filters all see the mob as it was: its groups and properties change once the event, and
those that it triggers on the same mob, have run.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wildrock.entity import Actor, Component, Entity, Host, Mob, MobBehaviour
from wildrock.entity.looks import PropertyValue
from wildrock.plugins.addons.pack_type import Group, PackMobType
from wildrock.world.geometry import Point
from wildrock.world.items import full_name

log = logging.getLogger(__name__)

SPAWNED, BORN = "minecraft:entity_spawned", "minecraft:entity_born"
TRANSFORMED = "minecraft:entity_transformed"

MOST_EVENT_DEPTH = 16
"""Events that set each other off, on one mob or across several."""
MOST_EVENTS_IN_A_CHAIN = 1024
"""All that one event sets off."""


@dataclass(slots=True)
class Firing:
    """One event on one mob, and the changes that it has asked for so far."""

    mob: Mob
    other: Actor | None
    scene: Any
    groups: dict[str, bool] = field(default_factory=dict)
    """Whether each is to be added or removed."""
    properties: dict[str, PropertyValue] = field(default_factory=dict)

    def run(self, name: str) -> bool:
        """Run another of the mob's events as part of this one."""
        kind, chain = self.mob.type, self.mob.host.entities._event_chain
        action = kind.events.get(name) if isinstance(kind, PackMobType) else None
        if action is None or not _may_go_on(self.mob, name):
            return False
        chain.depth += 1
        try:
            action(self)
        finally:
            chain.depth -= 1
        return True


Action = Callable[[Firing], object]


def has_event(actor: Actor | None, name: str) -> bool:
    return (
        isinstance(actor, Mob) and isinstance(actor.type, PackMobType) and name in actor.type.events
    )


def fire_event(
    actor: Actor | None, name: str, other: Actor | None = None, scene: Any = None
) -> bool:
    """Returns False if it has no such event, or the event is part of a loop that is cut short."""
    if not (isinstance(actor, Mob) and has_event(actor, name)) or actor.removed:
        return False
    firing, chain = Firing(actor, other, scene), actor.host.entities._event_chain
    if not firing.run(name):
        return False
    chain.depth += 1  # Components that arrive may fire events in turn.
    try:
        _carry_out(firing)
    finally:
        chain.depth -= 1
    return True


def has_component(actor: Actor | None, name: str) -> bool:
    """Built-in mobs answer for the components that stand for their states and flags."""
    if not isinstance(actor, Mob):
        return False
    name, form = full_name(name), actor._form
    if isinstance(form, PackMobType):
        return name in form.parts
    short = name.removeprefix("minecraft:")
    if short.startswith("is_"):
        return short.removeprefix("is_") in actor.states
    return any(type(each).__name__.lower() == short.replace("_", "") for each in form.components)


def spawn_with_event(
    host: Host, identifier: str, at: Point, event: str | None = None, **options: Any
) -> Entity:
    """`Manager.spawn`, with an event in place of "minecraft:entity_spawned" if one is named.

    The id may carry the event, as packs write it: "minecraft:pig<minecraft:entity_born>".
    """
    identifier, _, named = identifier.partition("<")
    behaviour = host.entities.registry.require(identifier)
    if isinstance(behaviour, MobBehaviour):
        behaviour._first_event = event or named.removesuffix(">") or None
    return host.entities.spawn(behaviour, at, **options)


class Beginning(Component):
    """The first component of every pack's mob: it sets properties and fires the first event."""

    def on_spawn(self, mob: Mob) -> None:
        self._begin(mob, SPAWNED, None)

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        self._begin(mob, BORN, parents[0])

    def _begin(self, mob: Mob, usual: str, parent: Mob | None) -> None:
        if isinstance(mob.type, PackMobType):
            declared = mob.type.properties.items()
            _set_properties(mob, {name: p.first_value(mob) for name, p in declared if p.computed})
        fire_event(mob, getattr(mob.behaviour, "_first_event", None) or usual, parent)


def _may_go_on(mob: Mob, name: str) -> bool:
    chain = mob.host.entities._event_chain
    chain.length = chain.length + 1 if chain.depth else 1
    if chain.depth < MOST_EVENT_DEPTH and chain.length <= MOST_EVENTS_IN_A_CHAIN:
        return True
    chain.length = MOST_EVENTS_IN_A_CHAIN
    if mob.identifier not in chain.warned_of:
        chain.warned_of.add(mob.identifier)
        log.warning(
            "The events of %s set each other off without end; stopped at %s.", mob.identifier, name
        )
    return False


def _carry_out(firing: Firing) -> None:
    mob, kind = firing.mob, firing.mob.type
    _set_properties(mob, firing.properties)
    if not (firing.groups and isinstance(kind, PackMobType)):
        return
    added = [name for name, wanted in firing.groups.items() if wanted and name in kind.states]
    removed = [name for name, wanted in firing.groups.items() if not wanted]
    before = mob._components._copies
    mob._take_states(kind.after(mob.states, removed, added))
    for group in map(kind._state, added):
        for part in group.parts.values() if isinstance(group, Group) else ():
            for original in part.components:
                kept = before.get(id(original))
                if hasattr(kept, "restart") and any(kept is each for each in mob._components):
                    mob._components.call(kept, "restart")  # type: ignore[arg-type]


def _set_properties(mob: Mob, values: Mapping[str, PropertyValue]) -> None:
    if values:
        mob.set_looks(properties={**mob.looks.properties, **values})
