"""A thrown potion, which shares its effects among those near where it breaks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.metadata import Data
from wildrock.entity.behaviours.missiles import impact_point
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.potions import Potion, colour_of, effects_of
from wildrock.entity.entity import Entity
from wildrock.entity.traits import Physics
from wildrock.world.geometry import Face, Vec3

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_RADIUS = 4.0
_SHORTEST_EFFECT_TICKS = 20
_SPLASH_EVENT = 2002
_OPAQUE = -1 << 24
"""Full alpha, in a signed ARGB colour."""


@dataclass(kw_only=True, eq=False)
class SplashPotionBehaviour(ProjectileBehaviour):
    identifier: str = "minecraft:splash_potion"
    potion: int = Potion.WATER
    physics: Physics = Physics(gravity=0.05, drag=0.01)
    strikes: bool = False
    hit_sound: str | None = "random.glass"

    def on_spawn(self, entity: Entity, host: Host) -> None:
        super().on_spawn(entity, host)
        entity.set_data(Data.AUX_VALUE, int(self.potion))

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        at = impact_point(entity)
        host.level_event(_SPLASH_EVENT, at, _OPAQUE | colour_of(self.potion))
        for actor in host.entities.actors_near(at, _RADIUS, ("mob", "player")):
            if actor is not victim:
                self._soak(actor, 1 - actor.distance_to(at) / _RADIUS)
        if victim is not None:
            self._soak(victim, 1.0)
        if self.potion == Potion.WATER:
            _douse(host, at)

    def _soak(self, actor: Actor, share: float) -> None:
        if self.potion == Potion.WATER:
            actor.fire_ticks = 0
        for effect in effects_of(self.potion):
            ticks = round(effect.ticks * share)
            if ticks >= _SHORTEST_EFFECT_TICKS or (share > 0 and not effect.ticks):
                actor.add_effect(replace(effect, ticks=ticks, potency=share), source=self.owner)


def _douse(host: Host, at: Vec3) -> None:
    for pos in (at.block, *map(at.block.beside, Face)):
        if host.get_block(pos).name in ("minecraft:fire", "minecraft:soul_fire"):
            host.set_block(pos, "minecraft:air")
