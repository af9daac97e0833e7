"""Firing a pack's events on live mobs.

An event's filters all see the mob as it was: its groups and properties change once the event, and
those that it triggers on the same mob, have run.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from wildrock.entity import Actor, Component, Entity, Host, Mob, MobBehaviour
from wildrock.entity.appearance.looks import PropertyValue
from wildrock.plugins.addons.pack_type import Group, PackMobType
from wildrock.plugins.addons.parts import Part
from wildrock.world.geometry import Point
from wildrock.world.items import full_name

log = logging.getLogger(__name__)

SPAWNED, BORN = "minecraft:entity_spawned", "minecraft:entity_born"
TRANSFORMED, PRIMED = "minecraft:entity_transformed", "minecraft:on_prime"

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
        action = _event(self.mob, name)
        return action is not None and _in_chain(self.mob, name, partial(action, self))


Action = Callable[[Firing], object]


def fire_event(
    actor: Actor | None, name: str, other: Actor | None = None, scene: Any = None
) -> bool:
    """Returns False if it has no such event, or the event is part of a loop that is cut short."""
    if not isinstance(actor, Mob) or actor.removed or (action := _event(actor, name)) is None:
        return False
    return _in_chain(actor, name, partial(_carry_out, Firing(actor, other, scene), action))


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


def change_groups(mob: Mob, groups: Mapping[str, bool]) -> None:
    """Add those of a pack's mob that are marked True, and remove the others."""
    kind = mob.type
    if not (groups and isinstance(kind, PackMobType)):
        return
    before = mob._components._copies
    if (states := kind.after(mob.states, groups)) != mob.states:
        mob._take_states(states)
    for group in (kind.states.get(name) for name, added in groups.items() if added):
        if isinstance(group, Group):
            _restart(mob, (before.get(id(c)) for p in group.parts.values() for c in p.components))
            gain(mob, group.parts)


def gain(mob: Mob, parts: Mapping[str, Part]) -> None:
    """Do what these parts do on arrival, bar those that the mob has lost again."""
    for name, part in parts.items():
        if part.on_gain and parts_of(mob).get(name) is part and mob.alive:
            _in_chain(mob, name, partial(part.on_gain, mob))


def parts_of(mob: Mob) -> Mapping[str, Part]:
    return mob._form.parts if isinstance(mob._form, PackMobType) else {}


def set_properties(mob: Mob, values: Mapping[str, PropertyValue]) -> None:
    if values:
        mob.set_looks(properties={**mob.looks.properties, **values})


def _event(mob: Mob, name: str) -> Action | None:
    return mob.type.events.get(name) if isinstance(mob.type, PackMobType) else None


def _in_chain(mob: Mob, name: str, act: Callable[[], object]) -> bool:
    """Act, unless that would make a chain of events too deep or too long."""
    chain = mob.host.entities._event_chain
    chain.length = chain.length + 1 if chain.depth else 1
    if chain.depth >= MOST_EVENT_DEPTH or chain.length > MOST_EVENTS_IN_A_CHAIN:
        chain.length = MOST_EVENTS_IN_A_CHAIN
        if mob.identifier not in chain.warned_of:
            chain.warned_of.add(mob.identifier)
            log.warning("%s sets off events without end; stopped at %s.", mob.identifier, name)
        return False
    chain.depth += 1
    try:
        act()
    finally:
        chain.depth -= 1
    return True


def _carry_out(firing: Firing, action: Action) -> None:
    action(firing)
    set_properties(firing.mob, firing.properties)
    change_groups(firing.mob, firing.groups)


def _restart(mob: Mob, kept: Iterable[Component | None]) -> None:
    """Adding a group that a mob has already starts its timers and the like again."""
    for component in kept:
        if component and hasattr(component, "restart") and _has(mob, component):
            mob._components.call(component, "restart")


def _has(mob: Mob, component: Component) -> bool:
    return any(component is each for each in mob._components)
