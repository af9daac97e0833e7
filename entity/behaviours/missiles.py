"""The game's projectiles that no built-in mob shoots, but that add-ons' mobs count on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Sleep
from wildrock.entity.traits import Physics
from wildrock.world.geometry import Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host

HOMING_TICKS = 2
"""How often a projectile that homes corrects its course."""
_TURN = 0.5
_STEP_BACK = 0.1
_STRAIGHT = Physics(gravity=0, drag=0)
_BURN_TICKS, _LEVITATION_TICKS = 100, 200


def impact_point(entity: Entity) -> Vec3:
    """Just short of what it struck, and so not inside a block."""
    return entity.position - entity.velocity.normalized() * _STEP_BACK


def home_in(entity: Entity, quarry: Actor | None) -> bool:
    """Turn towards it at the same speed. False if there is nobody left to follow."""
    if quarry is None or not quarry.alive:
        return False
    velocity = entity.velocity
    wanted = (quarry.position + (0.0, quarry.dimensions.height / 2, 0.0)) - entity.position
    heading = velocity.normalized() * (1 - _TURN) + wanted.normalized() * _TURN
    entity.impulse(heading.normalized() * velocity.length)
    return True


def kindle(entity: Entity) -> None:
    """Light a fire where it struck a block."""
    at = impact_point(entity)
    if entity.host.get_block(at).is_air:
        entity.host.set_block(at, "minecraft:fire")


@dataclass(kw_only=True, eq=False)
class LlamaSpit(ProjectileBehaviour):
    identifier: str = "minecraft:llama_spit"
    damage: float = 1.0
    physics: Physics = Physics(gravity=0.06, drag=0)
    launch_sound: str | None = "mob.llama.spit"

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        """It leaves no trace."""


@dataclass(kw_only=True, eq=False)
class SmallFireball(ProjectileBehaviour):
    identifier: str = "minecraft:small_fireball"
    damage: float = 5.0
    physics: Physics = _STRAIGHT
    max_flight_ticks: int = 200
    launch_sound: str | None = "mob.blaze.shoot"

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        if victim is not None:
            victim.fire_ticks = max(victim.fire_ticks, _BURN_TICKS)
        elif host.rules.mob_griefing:
            kindle(entity)


@dataclass(kw_only=True, eq=False)
class Fireball(SmallFireball):
    identifier: str = "minecraft:fireball"
    damage: float = 6.0
    launch_sound: str | None = "mob.ghast.fireball"

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        griefs, at = host.rules.mob_griefing, impact_point(entity)
        host.explode(at, 1.0, source=self.owner, breaks_blocks=griefs, causes_fire=griefs)


@dataclass(kw_only=True, eq=False)
class ShulkerBullet(ProjectileBehaviour):
    """It follows its shooter's target, and lifts whom it strikes."""

    identifier: str = "minecraft:shulker_bullet"
    damage: float = 4.0
    physics: Physics = _STRAIGHT
    max_flight_ticks: int = 200
    launch_sound: str | None = "mob.shulker.shoot"
    hit_sound: str | None = "mob.shulker.bullet.hit"

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        sleep = super().tick(entity, host)
        quarry = self.owner.target if isinstance(self.owner, Mob) else None
        if sleep is None or entity.removed or not home_in(entity, quarry):
            return sleep
        return Sleep(min(HOMING_TICKS, sleep.ticks), sleep.until)

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        if victim is not None and victim.targetable:
            victim.add_effect(Effect(EffectType.LEVITATION, _LEVITATION_TICKS))


MISSILES = (LlamaSpit, SmallFireball, Fireball, ShulkerBullet)
