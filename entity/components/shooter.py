"""What a mob shoots, for goals that decide only when."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.behaviours.arrow import ArrowBehaviour
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.behaviours.splash_potion import SplashPotionBehaviour
from wildrock.entity.combat.ballistics import aim
from wildrock.entity.component import Component
from wildrock.entity.components.projectile import Projectile
from wildrock.entity.entity import Entity
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.entity.mob import Mob
from wildrock.world.geometry import Point, Vec3
from wildrock.world.items import full_name

_BUILT_IN_POWER = 1.6
_BUILT_IN_SPREADS = (0.04, 0.03, 0.02, 0.01)
_FASTEST = MAX_SPEED * 0.99
"""With room for rounding."""


@dataclass(frozen=True, kw_only=True)
class Shot:
    projectile: str
    power: float = 0.0
    """Blocks per tick. 0 leaves it to the projectile."""
    aux: int | None = None
    """The data value of the potion, or of the tipped arrow."""
    where: Callable[[Mob, Actor | None], bool] | None = None
    """Whether it suits a target."""
    chance: float = 1.0
    lose_target: bool = False

    def fire(self, mob: Mob, at: Actor | Point, start: Point | None = None) -> Entity | None:
        """None if there is no such projectile."""
        entities = mob.host.entities
        behaviour = entities.registry.create(full_name(self.projectile))
        if behaviour is None:
            return None
        flight = self._prepare(behaviour)
        if isinstance(at, Actor):
            at = at.position + (0.0, at.dimensions.height / 2, 0.0)
        start, speed = start or _muzzle(mob, flight), min(self.power or flight.power, _FASTEST)
        x, y, z = (mob.random.gauss(0.0, flight.spreads[mob.host.difficulty]) for _ in "xyz")
        heading = aim(Vec3(*at) - start, speed, flight.physics) + (x, y, z)
        shot = entities.launch(behaviour, start, heading.normalized() * speed, owner=mob)
        if isinstance(shot, Mob) and (in_flight := shot.get(Projectile)):
            in_flight.aux = self.aux
        if self.lose_target:
            mob.target = None
        return shot

    def _prepare(self, behaviour: Behaviour) -> Projectile:
        """Returns how it flies."""
        if isinstance(behaviour, MobBehaviour):
            for component in behaviour.type.components:
                if isinstance(component, Projectile):
                    return component
        elif isinstance(behaviour, ArrowBehaviour):
            behaviour.by_speed = self.power > 0
            behaviour.potion = self.aux - 1 if self.aux else None
        elif isinstance(behaviour, SplashPotionBehaviour):
            behaviour.potion = self.aux or 0
        return Projectile(
            physics=behaviour.physics, power=_BUILT_IN_POWER, spreads=_BUILT_IN_SPREADS
        )


@dataclass(kw_only=True)
class Shooter(Component):
    """Shoot the first of its shots that suits the target."""

    shots: Sequence[Shot] = ()
    sound: str = ""

    def fire(self, mob: Mob, at: Actor | Point, start: Point | None = None) -> Entity | None:
        target = at if isinstance(at, Actor) else None
        for shot in self.shots:
            if (
                shot.where is None or shot.where(mob, target)
            ) and mob.random.random() < shot.chance:
                if self.sound:
                    mob.make_sound(self.sound)
                return shot.fire(mob, at, start)
        return None


def _muzzle(mob: Mob, flight: Projectile) -> Vec3:
    base = mob.eye_position
    if flight.anchor is not None:
        base = mob.position + (0.0, mob.dimensions.height * flight.anchor, 0.0)
    left, up, ahead = flight.offset
    sin, cos = math.sin(math.radians(mob.head_yaw)), math.cos(math.radians(mob.head_yaw))
    return base + (left * cos - ahead * sin, up, left * sin + ahead * cos)
