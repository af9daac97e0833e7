"""The one behaviour of every mob. Passive and hostile differ only in their goals."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from wildrock.entity.behaviour import Behaviour
from wildrock.entity.combat.damage import Damage
from wildrock.entity.entity import Entity
from wildrock.entity.goals import (
    Float,
    HurtByTarget,
    LookAtPlayer,
    MeleeAttack,
    NearestAttackableTarget,
    Panic,
    RandomLookAround,
    RandomStroll,
)
from wildrock.entity.loot import LootContext
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.signals import Sleep
from wildrock.entity.traits import Category
from wildrock.world.geometry import Point
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_IDLING = ((6, RandomStroll()), (7, LookAtPlayer()), (8, RandomLookAround()))
_PASSIVE_GOALS = ((0, Float()), (1, Panic()), *_IDLING)
_HOSTILE_GOALS = ((0, Float()), (3, MeleeAttack()), *_IDLING)
_HOSTILE_TARGET_GOALS = ((1, HurtByTarget()), (2, NearestAttackableTarget()))


class MobBehaviour(Behaviour):
    """Runs a MobType's goals and drops its loot. Its entity is a Mob."""

    _first_event: str | None = None
    """For a pack's mob, what to fire in place of the usual event as it spawns."""

    def __init__(self, mob_type: MobType) -> None:
        self.type = mob_type
        self.identifier = mob_type.id
        self.looks_like = mob_type.looks_like
        self.category = mob_type.category
        self.families = mob_type._families
        self.dimensions = mob_type._dimensions
        self.looks = mob_type._looks
        self.physics = mob_type.physics
        self.despawn_policy = mob_type.despawn_policy
        self.max_health = mob_type.health
        self.fire_immune = mob_type.fire_immune
        self.immune_to = mob_type.immune_to
        self.takes_fall_damage = mob_type.takes_fall_damage

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        return entity._think(host.entities.now)  # type: ignore[attr-defined]

    def on_death(self, entity: Entity, host: Host, damage: Damage) -> list[ItemStack]:
        if not host.rules.do_mob_loot:
            return []
        form = cast(Mob, entity)._form
        context = LootContext(victim=entity, damage=damage, random=host.random)
        if context.killed_by_player:
            host.entities.drop_experience(host.random.randint(*form.experience), entity.position)
        return [stack for line in form.loot for stack in line.roll(context)]

    def _embody(self, host: Host, position: Point, unique_id: int) -> Mob:
        return Mob(host, self, position, unique_id)


class PassiveBehaviour(MobBehaviour):
    """An animal. If its type lists no goals, it swims, flees when hurt, strolls and looks about."""

    def __init__(self, mob_type: MobType) -> None:
        super().__init__(replace(mob_type, goals=mob_type.goals or _PASSIVE_GOALS))


class HostileBehaviour(MobBehaviour):
    """A monster. Where its type lists no goals, it hunts players and attackers hand to hand."""

    def __init__(self, mob_type: MobType) -> None:
        goals = mob_type.goals or _HOSTILE_GOALS
        targets = mob_type.target_goals or _HOSTILE_TARGET_GOALS
        super().__init__(
            replace(mob_type, category=Category.MONSTER, goals=goals, target_goals=targets)
        )
