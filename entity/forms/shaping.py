"""Making a live mob what its states say that it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import LookChanged
from wildrock.entity.mob_type import MobType
from wildrock.entity.saves import mob_record

if TYPE_CHECKING:
    from wildrock.entity.mob import Mob


def reshape(mob: Mob) -> None:
    refit(mob)
    mob._components.start_newcomers()


def refit(mob: Mob) -> None:
    """Only what the change of states touches is set, so a mob keeps values of its own."""
    old, new = mob._form, mob.type.in_states(*mob.states)
    mob._form = new
    if new is not old:
        _swap_numbers(mob, old, new)
        _swap_body(mob, old, new)
    # Everything is in place before any goal or component runs, since that may change states again.
    dismissed = mob._components.match(new.components)
    entries = new._goal_entries
    dropped = [(key[0], mob._handles.pop(key)) for key in list(mob._handles) if key not in entries]
    for key, (priority, goal, *hold) in entries.items():
        if key not in mob._handles:
            selector = mob.target_goals if key[0] else mob.goals
            mob._handles[key] = selector.add(
                priority, goal.copy(), hold_priority=hold[0] if hold else None
            )
    for targets, handle in dropped:
        (mob.target_goals if targets else mob.goals).remove(handle)
    for component in dismissed:
        if mob._foreign_nbt:
            mob._foreign_nbt = mob_record.without(component, mob, mob._foreign_nbt)
        mob._components.dismiss(component)


def _swap_numbers(mob: Mob, old: MobType, new: MobType) -> None:
    if new.health != old.health:
        mob.max_health = new.health
    for name in ("speed", "attack_damage", "follow_range"):
        if getattr(new, name) != getattr(old, name):
            setattr(mob, name, getattr(new, name))
    if new.despawn_policy != old.despawn_policy:
        mob.set_despawn_policy(new.despawn_policy)


def _swap_body(mob: Mob, old: MobType, new: MobType) -> None:
    columns, row = mob._columns, mob._row
    mob._expose_to_sun()
    columns.fireproof[row] = new.fire_immune or mob.behaviour.invulnerable
    columns.has_gills[row], columns.needs_water[row] = new.breathes_water, not new.breathes_air
    if new.takes_fall_damage != old.takes_fall_damage:
        columns.takes_fall_damage[row] = new.takes_fall_damage
    if new.immune_to != old.immune_to:
        mob.behaviour.immune_to = new.immune_to
    resized = new._dimensions != old._dimensions
    if resized or new._families != old._families:
        mob.families = new._families
        mob.host.entities._resize(mob, new._dimensions)
    if new.physics != old.physics:
        mob.host.entities._set_physics(mob, new.physics, walks=True)
    mob.navigator._configure(new.navigation)
    looks = mob.looks._following(old._looks, new._looks)
    # Viewers are told its size, and by its gait whether it falls.
    if (resized or new.navigation.gait is not old.navigation.gait) and looks == mob.looks:
        mob.host._report(LookChanged(mob))
    mob.looks = looks
