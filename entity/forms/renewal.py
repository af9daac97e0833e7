"""Giving a live entity another type or new code, in place, so that handles to it stay good."""

from __future__ import annotations

from typing import cast

from nbtlib import Compound

from wildrock.entity.appearance.reports import LookChanged
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.entity import Entity
from wildrock.entity.forms import shaping
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.registry import changed_by
from wildrock.entity.saves import mob_record
from wildrock.entity.saves.saving import SaveData


def fits(entity: Entity, behaviour: Behaviour) -> bool:
    """Whether `renew` can do it. If not, the entity has to be saved and loaded."""
    is_mob = isinstance(behaviour, MobBehaviour)
    return is_mob == isinstance(entity, Mob) and behaviour.category is entity.category


def renew(entity: Entity, behaviour: Behaviour, saved: SaveData) -> None:
    """Hand it to a new behaviour, which takes up what the old one saved. Its faults are raised."""
    old, record = entity.behaviour, saved._foreign or Compound()
    behaviour._check()
    behaviour.load_state(saved.state)
    behaviour.load_game_fields(record)
    entity.behaviour = behaviour
    entity._hook_faults.clear()
    if type(old) is not type(behaviour) and entity.boss_bar:
        entity.boss_bar = None  # The new `on_spawn` says whether it has one.
    columns, row = entity._columns, entity._row
    columns.takes_fall_damage[row] = behaviour.takes_fall_damage
    columns.hittable[row] = columns.targetable[row] = behaviour.hittable
    if isinstance(entity, Mob) and isinstance(behaviour, MobBehaviour):
        health = entity.health if entity.health < entity.max_health else None
        _take_type(entity, _own_type(entity), mob_record.saved_states(record, behaviour.type))
        if mob_record.GROUPED in record.get(mob_record.OUR_KEY, ()):
            mob_record.follow_game_fields(entity, record)
        entity._foreign_nbt = saved._foreign  # With what departed components may come back for.
        mob_record.resume(entity, record)
        entity._saved_facts = None  # They name its old type, which would keep the old code.
        entity.health = health or entity.max_health
        entity._components.start_newcomers()
    else:
        _swap_body(entity, old, behaviour)
    entity.wake()
    entity.host.entities._call_hook(entity, "on_spawn")
    if isinstance(old, ProjectileBehaviour) and isinstance(behaviour, ProjectileBehaviour):
        behaviour._take_over(old, entity)


def retype(mob: Mob, kind: MobType) -> None:
    """Components that are new to it begin as if a state had brought them."""
    _take_type(mob, kind, ())
    mob._components.start_newcomers()


def undo_changes(mob: Mob) -> None:
    """Make it what its behaviour says, with those of its own changes that remain."""
    retype(mob, _own_type(mob))


def _own_type(mob: Mob) -> MobType:
    kind = cast(MobBehaviour, mob.behaviour).type
    return changed_by((change for _, change in mob._changes), kind)


def _take_type(mob: Mob, kind: MobType, saved_states: tuple[str, ...]) -> None:
    old = mob.type
    gained = [name for name in kind.states if name not in old.states]
    kept = [name for name in mob.states if name in kind.states]
    kept += (name for name in saved_states if name in gained)
    excluded = {*kept, *(other for name in kept for other in kind.states[name].replaces)}
    initial = [name for name in gained if kind.states[name].initial and name not in excluded]
    mob.type, mob._states = kind, (*initial, *kept)
    shaping.refit(mob)


def _swap_body(entity: Entity, old: Behaviour, new: Behaviour) -> None:
    entities = entity.host.entities
    entity._columns.fireproof[entity._row] = new.fire_immune or new.invulnerable
    entity.families = frozenset(new.families)
    entities._resize(entity, new.dimensions)
    entity.looks = entity.looks._following(old.looks, new.looks)
    if new.dimensions != old.dimensions:
        entity.host._report(LookChanged(entity))
    if new.physics != old.physics:
        entities._set_physics(entity, new.physics, walks=False)
    if new.max_health != old.max_health:
        entity.max_health = new.max_health
    if new.despawn_policy != old.despawn_policy:
        entity.set_despawn_policy(new.despawn_policy)
