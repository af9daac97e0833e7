"""Things that are shot or thrown. A kernel sweeps their path; this decides what a hit does."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.entity import Entity
from wildrock.entity.events import ProjectileHit, RemovalReason
from wildrock.entity.kernels import body
from wildrock.entity.signals import Signal, Sleep
from wildrock.entity.traits import Category, DespawnPolicy, Dimensions, Physics

if TYPE_CHECKING:
    from wildrock.entity.host import Host

_IN_FLIGHT = DespawnPolicy(distance=True, simulation_edge=True)


@dataclass(kw_only=True, eq=False)
class ProjectileBehaviour(Behaviour):
    identifier: str
    looks_like: str | None = None
    damage: float = 0.0
    strikes: bool = True
    """False deals no blow at all, not even the knockback of a snowball."""
    sticks: bool = False
    """Whether it stays in a block that it hits, like an arrow, or bursts, like a snowball."""
    physics: Physics = Physics(gravity=0.03, drag=0.01)
    dimensions: Dimensions = Dimensions(width=0.25, height=0.25)
    despawn_policy: DespawnPolicy = _IN_FLIGHT
    """Applies in flight only."""
    max_flight_ticks: int = 1200
    max_stuck_ticks: int = 1200
    launch_sound: str | None = "random.bow"
    hit_sound: str | None = None
    owner: Actor | None = None
    """Who is blamed for the hit. It passes through them for its first 5 ticks."""
    _expires_at: int = field(default=0, init=False)

    category = Category.PROJECTILE
    families = frozenset({"projectile"})
    hittable = False
    saved = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # The inherited __init__ would put the parent's default straight back.
        if "__init__" not in vars(cls):
            plain = vars(cls).keys() - inspect.get_annotations(cls).keys()
            for name in sorted(plain & cls.__dataclass_fields__.keys()):
                raise TypeError(
                    f"{name} is a parameter of the projectile that {cls.__name__} extends: "
                    "annotate it and make the class a @dataclass(kw_only=True, eq=False)"
                )

    def on_spawn(self, entity: Entity, host: Host) -> None:
        columns, row = entity._columns, entity._row
        columns.motion[row], columns.fireproof[row] = body.SWEEPING, True
        columns.owner_id[row] = self.owner.runtime_id if self.owner else 0
        self._expires_at = self.max_flight_ticks
        if self.owner and self.launch_sound:
            self.owner.play_sound(self.launch_sound)

    def tick(self, entity: Entity, host: Host) -> Sleep | None:
        if entity._senses(body.IMPACT):
            self._hit(entity, host)
        elif entity.age >= self._expires_at:
            entity.remove(RemovalReason.EXPIRED)
        return Sleep(self._expires_at - entity.age, Signal.IMPACT)

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        """Run when it has struck an actor, or else a block. By default a snowball bursts."""
        if not self.sticks:
            entity.animate(Animation.BURST)

    def _hit(self, entity: Entity, host: Host) -> None:
        columns, row = entity._columns, entity._row
        columns.signals[row] &= ~body.IMPACT
        victim = host.entities.actor_by_runtime_id(columns.struck_id[row])
        if victim is None and not entity.hit_block:
            return  # What it struck has just gone, so it flies on.
        event = ProjectileHit(projectile=entity, victim=victim)
        if host.events.publish(event) and not entity.removed:
            self._take_effect(entity, host, victim)
        if self.sticks and victim is None:
            self._stick(entity)
        else:
            entity.remove(RemovalReason.SPENT)

    def _take_effect(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        if self.hit_sound:
            entity.play_sound(self.hit_sound)
        if victim is not None and self.strikes:
            behind, amount = victim.position - entity.velocity, self._damage_of(entity)
            blow = Damage(
                amount,
                Cause.PROJECTILE,
                attacker=self.owner,
                projectile=entity,
                knockback_from=behind,
            )
            victim.hurt(blow)
        host.entities._call_hook(entity, "on_impact", victim)

    def _take_over(self, old: ProjectileBehaviour, entity: Entity) -> None:
        """Go on with the flight that the old code of a plugin began."""
        self.owner, self._expires_at = old.owner, old._expires_at
        entity._columns.owner_id[entity._row] = old.owner.runtime_id if old.owner else 0

    def _damage_of(self, entity: Entity) -> float:
        return self.damage

    def _stick(self, entity: Entity) -> None:
        entity.impulse((0.0, 0.0, 0.0))
        entity._columns.stuck[entity._row] = True
        entity.set_despawn_policy(DespawnPolicy())
        entity.animate(Animation.QUIVER)
        self._expires_at = entity.age + self.max_stuck_ticks
