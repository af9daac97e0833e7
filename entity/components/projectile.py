"""Flight, for a projectile that also has states and events, as those of add-ons do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.behaviours.missiles import HOMING_TICKS, home_in
from wildrock.entity.combat.damage import Damage
from wildrock.entity.component import Component
from wildrock.entity.components.exploding import Explode
from wildrock.entity.events import ProjectileHit, RemovalReason
from wildrock.entity.kernels import body
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal
from wildrock.entity.traits import DespawnPolicy, Physics
from wildrock.world.geometry import Vec3

_LIFE_TICKS, _SPENT_TICKS = 1200, 100
_REBOUND = -0.1


@dataclass
class Hit:
    projectile: Mob
    shooter: Actor | None
    victim: Actor | None
    """None for a block."""
    aux: int | None
    """The potion that it was shot with."""
    spent: bool = False
    """An outcome sets this to have the projectile removed."""


Outcome = Callable[[Hit], object]


@dataclass(kw_only=True)
class Projectile(Component):
    """Fly until it hits something. Unless that spends it, it stays in a block or drops."""

    physics: Physics = Physics(gravity=0.05, drag=0.01)
    power: float = 1.3
    """Blocks per tick, unless its shooter says otherwise."""
    spreads: Sequence[float] = (0.0, 0.0, 0.0, 0.0)
    """The error of a shot in radians, on each difficulty."""
    anchor: float | None = None
    """The share of its shooter's height at which it starts. None is the eyes."""
    offset: Vec3 = Vec3(0.0, 0.0, 0.0)
    """From there: to the shooter's left, up and forwards."""
    homing: bool = False
    shoot_sound: str = ""
    on_hit: Sequence[Outcome] = ()

    aux: int | None = None
    """Its shooter sets this."""
    _expires_at = 0
    _flying = True

    def start(self, mob: Mob) -> None:
        columns, row, shooter = mob._columns, mob._row, mob._launched_by
        mob.host.entities._set_physics(mob, self.physics, walks=False)
        columns.motion[row], columns.owner_id[row] = (
            body.SWEEPING,
            shooter.runtime_id if shooter else 0,
        )
        columns.hittable[row] = columns.targetable[row] = columns.breathes[row] = False
        columns.fireproof[row], mob.behaviour.saved = True, False
        mob.persistent = False
        mob.set_despawn_policy(DespawnPolicy(distance=True, simulation_edge=True))
        if shooter and self.shoot_sound and not mob.age:
            shooter.make_sound(self.shoot_sound)
        self._expires_at = _LIFE_TICKS
        self._wait(mob)

    def adjust_damage(self, mob: Mob, damage: Damage) -> Damage | None:
        return None

    def on_timer(self, mob: Mob) -> None:
        if mob._senses(body.IMPACT):
            mob._columns.signals[mob._row] &= ~body.IMPACT
            victim = mob.host.entities.actor_by_runtime_id(mob._columns.struck_id[mob._row])
            if victim is not None or mob.hit_block:
                self._land(mob, victim)
        elif mob.age >= self._expires_at:
            mob.remove(RemovalReason.EXPIRED)
        elif self.homing and self._flying and isinstance(mob._launched_by, Mob):
            home_in(mob, mob._launched_by.target)
        if not mob.removed:
            self._wait(mob)

    def _wait(self, mob: Mob) -> None:
        ticks = HOMING_TICKS if self.homing and self._flying else self._expires_at - mob.age
        self.set_timer(mob, max(1, ticks), until=Signal.IMPACT)

    def _land(self, mob: Mob, victim: Actor | None) -> None:
        hit, self._flying = Hit(mob, mob._launched_by, victim, self.aux), False
        if not mob.host.events.publish(ProjectileHit(projectile=mob, victim=victim)):
            mob.remove(RemovalReason.SPENT)
        for outcome in self.on_hit:
            if not mob.removed:
                outcome(hit)
        if mob.removed:
            return
        if (charge := mob.get(Explode)) and charge.ticks_left(mob) == 0:
            charge.on_timer(mob)  # The hit has lit it, and being spent must not put it out.
        elif hit.spent:
            mob.remove(RemovalReason.SPENT)
        elif victim is None:
            mob.impulse((0.0, 0.0, 0.0))
            mob._columns.stuck[mob._row], self._expires_at = True, mob.age + _LIFE_TICKS
        else:
            mob._columns.motion[mob._row], self._expires_at = body.TUMBLING, mob.age + _SPENT_TICKS
            mob.impulse(mob.velocity * _REBOUND)
