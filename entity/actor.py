"""What players and entities have in common: a body, health and status effects."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wildrock.entity import riding
from wildrock.entity.appearance.reports import (
    Animated,
    Animation,
    HealthChanged,
    LookChanged,
    Pushed,
    Sounded,
    Teleported,
    Voiced,
)
from wildrock.entity.checks import check_sound
from wildrock.entity.combat import blows
from wildrock.entity.combat.damage import UNAVOIDABLE_CAUSES, Cause, Damage
from wildrock.entity.combat.effects import Effect, Effects, EffectType
from wildrock.entity.engine.bodies import Columns, Reading, Setting
from wildrock.entity.events import EntityDeath
from wildrock.entity.kernels import body
from wildrock.entity.kernels.physics import MAX_SPEED
from wildrock.entity.traits import Category, Dimensions
from wildrock.world.geometry import Box, Point, Vec3
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.host import Host

WORLD_LIMIT = 30_000_000
"""How far out players may go, and anything may be teleported."""
_COORDINATE_LIMIT = WORLD_LIMIT + 1_000_000
"""With room for what happens around a player at the edge: mobs stroll, aim and drop loot."""
ATTACKER_MEMORY_TICKS = 100
KNOCKBACK = 0.4
MAX_NAME_LENGTH = 4096
_MOST_HEALTH = 2**31 - 1
_new = tuple.__new__
"""Twice as quick as a named tuple's own constructor."""


def checked_position(position: Point, limit: float = _COORDINATE_LIMIT) -> Vec3:
    x, y, z = position
    # Written so that NaN fails too. Kernels trust every coordinate.
    if not (abs(x) <= limit and abs(y) <= limit and abs(z) <= limit):
        raise ValueError(f"position {x:g} {y:g} {z:g} is outside the world")
    return _new(Vec3, (float(x), float(y), float(z)))


def checked_velocity(velocity: Point) -> Vec3:
    x, y, z = velocity
    if not (abs(x) <= MAX_SPEED and abs(y) <= MAX_SPEED and abs(z) <= MAX_SPEED):
        raise ValueError(f"a velocity is at most {MAX_SPEED:g} on each axis, not {velocity}")
    return _new(Vec3, (x, y, z))


def _check_max_health(most: float) -> None:
    if not 0 < most <= _MOST_HEALTH:
        raise ValueError(f"max_health must be finite, above 0 and at most {_MOST_HEALTH}: {most}")


def check_actor(actor: object, what: str) -> None:
    if not (actor is None or isinstance(actor, Actor)):
        raise TypeError(f"{what} is an entity, a player's `actor` or None, not {actor!r}")


class Actor:
    """A player or an entity. A handle stays safe after removal, and keeps its last values."""

    # With so many attributes each would get a large dict of its own. Others may still be added.
    __slots__ = (
        "__dict__", "__weakref__", "_asking_about_a_blow", "_attacker", "_base_max_health",
        "_columns", "_effects", "_health", "_last_blow", "_name", "_row", "category", "dead",
        "dimensions", "families", "host", "hurt_at", "identifier", "last_victim", "removed",
        "runtime_id", "struck_at",
    )  # fmt: skip

    yaw = Setting[float]("yaw")
    pitch = Setting[float]("pitch")
    head_yaw = Setting[float]("head_yaw")
    on_ground = Reading[bool]("on_ground")
    fall_distance = Setting[float]("fall_distance")
    fire_ticks = Setting[int]("fire_ticks")
    """How much longer it will burn. Set it to light or put out the fire."""
    air = Setting[int]("air")
    """For how many more ticks it can stay under water unharmed, out of 300."""
    absorption = Setting[float]("absorption")
    """Extra health, which damage takes first."""
    age = Reading[int]("age")
    """How many ticks it has been simulated for."""
    _hittable = Reading[bool]("hittable")
    targetable = Reading[bool]("targetable")
    """Whether mobs may attack it: not if it is dead, an item, or a player in creative mode."""
    _variables: dict[str, float | str] | None = None
    """Molang's, once an add-on has set any. As in the game, they are not saved."""

    def __init__(
        self,
        host: Host,
        identifier: str,
        position: Point,
        *,
        category: Category,
        dimensions: Dimensions,
        families: Iterable[str],
        max_health: float,
    ) -> None:
        _check_max_health(max_health)
        self.host = host
        self.identifier = identifier
        self.category = category
        self.dimensions = dimensions
        self.families = frozenset(families)
        self.dead = False
        self.removed = False
        self.hurt_at: int | None = None
        """The tick of the last blow from an `attacker`."""
        self.last_victim: Actor | None = None
        """Whom it last hurt, in the tick `struck_at`."""
        self.struck_at: int | None = None
        self._health = self._base_max_health = float(max_health)
        self._name = ""
        self._attacker: Actor | None = None
        self._last_blow = 0.0
        self._asking_about_a_blow = False
        self._effects: Effects | None = None
        self._columns: Columns
        self._row: int
        self.runtime_id: int = host.entities._admit(self, checked_position(position))

    def __repr__(self) -> str:
        x, y, z = self.position
        return f"<{self._name or self.identifier} #{self.runtime_id} at {x:.2f} {y:.2f} {z:.2f}>"

    @property
    def now(self) -> int:
        """The world's clock, in ticks."""
        return self.host.entities.now

    @property
    def alive(self) -> bool:
        return not (self.dead or self.removed)

    @property
    def name(self) -> str:
        """What is shown above its head. Empty for most mobs."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self.host._check_thread()
        if not (isinstance(name, str) and len(name) <= MAX_NAME_LENGTH):
            raise ValueError(f"a name is text of at most {MAX_NAME_LENGTH} characters")
        name.encode()  # Half of a surrogate pair cannot be saved.
        self._name = name
        self.host._report(LookChanged(self))

    @property
    def position(self) -> Vec3:
        """Where its feet are."""
        columns, row = self._columns, self._row
        return _new(Vec3, (columns.x[row], columns.y[row], columns.z[row]))

    @property
    def _feet(self) -> Point:
        """Its position as kernels take it, and quicker to make."""
        columns, row = self._columns, self._row
        return columns.x[row], columns.y[row], columns.z[row]

    @property
    def eye_position(self) -> Vec3:
        columns, row = self._columns, self._row
        y = columns.y[row] + columns.eye_height[row]
        return _new(Vec3, (columns.x[row], y, columns.z[row]))

    @property
    def box(self) -> Box:
        return Box.standing_at(self.position, self.dimensions.width, self.dimensions.height)

    @property
    def velocity(self) -> Vec3:
        """Blocks per tick. Always zero for a player, whose client moves them."""
        columns, row = self._columns, self._row
        return Vec3(columns.vx[row], columns.vy[row], columns.vz[row])

    @property
    def in_water(self) -> bool:
        return self._senses(body.IN_WATER)

    @property
    def in_lava(self) -> bool:
        return self._senses(body.IN_LAVA)

    @property
    def on_fire(self) -> bool:
        return self._senses(body.ON_FIRE)

    def distance_to(self, other: Actor | Point) -> float:
        """From feet to feet, or to a point."""
        return math.dist(self._feet, other._feet if isinstance(other, Actor) else other)

    def teleport(self, position: Point) -> None:
        """Move at once, ending any fall and any ride."""
        self.host._check_thread()
        position = checked_position(position, WORLD_LIMIT)
        if not self.removed:
            riding.part(self)
            self.host.entities._relocate(self, position)
            self.host._report(Teleported(self))

    @property
    def vehicle(self) -> Actor | None:
        """What it rides."""
        return self.host.entities._vehicle_of(self)

    @property
    def riders(self) -> list[Actor]:
        """In the order in which they got on. The first one steers."""
        return self.host.entities._riders_of(self)

    def mount(self, vehicle: Actor, seat: Point) -> bool:
        """Sit to the left of, above and ahead of a vehicle's feet. False if that is cancelled."""
        self.host._check_thread()
        return riding.mount(self, vehicle, checked_position(seat))

    def dismount(self) -> None:
        """Get off, onto safe ground beside the vehicle if there is any."""
        self.host._check_thread()
        riding.dismount(self)

    def impulse(self, velocity: Point) -> None:
        """Throw it: replace its velocity. A mob cannot steer until it lands."""
        self.host._check_thread()
        velocity = checked_velocity(velocity)
        columns, row = self._columns, self._row
        if columns.motion[row] == body.FIXED:
            return
        if columns.motion[row] != body.CLIENT_DRIVEN:
            columns.vx[row], columns.vy[row], columns.vz[row] = velocity
            columns.flung[row], columns.stuck[row] = True, False
        self.host._report(Pushed(self, velocity))

    def animate(self, animation: Animation, data: int | ItemStack = 0) -> None:
        self.host._report(Animated(self, animation, data))

    def play_sound(self, sound: str, *, volume: float = 1.0, pitch: float = 1.0) -> None:
        """Play one of the game's sounds, such as "random.bow", to those who see it."""
        check_sound(volume, pitch)
        self.host._report(Sounded(self, sound, volume, pitch))

    def make_sound(self, occasion: str) -> None:
        """Have clients pick the sound that suits its kind and age: "ambient", "eat", "shoot"."""
        self.host._report(Voiced(self, occasion))

    @property
    def max_health(self) -> float:
        """Setting it keeps an unhurt actor unhurt."""
        return self._base_max_health + 4 * self.effect_level(EffectType.HEALTH_BOOST)

    @max_health.setter
    def max_health(self, most: float) -> None:
        self.host._check_thread()
        _check_max_health(most)
        unhurt = self._health >= self.max_health
        self._base_max_health = float(most)
        self.health = self.max_health if unhurt else self._health

    @property
    def health(self) -> float:
        """Setting it is silent, and cannot kill: use `hurt` or `kill` for that."""
        return self._health

    @health.setter
    def health(self, health: float) -> None:
        self.host._check_thread()
        if self.dead:
            return
        if not health > 0:
            raise ValueError(f"health must be above 0, not {health}; kill() is the way to die")
        self._health = min(float(health), self.max_health)
        self.host._report(HealthChanged(self))

    @property
    def attacker(self) -> Actor | None:
        """Whoever hurt it last, for 100 ticks."""
        return self._attacker if self._senses(body.HURT) else None

    def heal(self, amount: float) -> None:
        self.host._check_thread()
        if amount > 0 and self._health < self.max_health:  # Or regeneration would keep sending it.
            self.health += amount

    def kill(self) -> None:
        """Die, with loot and the animation."""
        self.hurt(Damage(math.inf, Cause.SELF_DESTRUCT))

    def hurt(self, damage: Damage) -> bool:
        """Take damage, and die of it if it is enough. Returns whether the blow landed.

        For 10 ticks after a blow only a harder one counts, and only by the difference.
        """
        self.host._check_thread()
        if not isinstance(damage, Damage):
            raise TypeError(f"expected Damage(amount, cause), not {damage!r}")
        check_actor(damage.attacker, "an attacker")
        inescapable = damage.cause in UNAVOIDABLE_CAUSES or damage.cause is Cause.VOID
        blow = damage if inescapable or not self.alive else self._adjusted(damage)
        return blow is not None and self.alive and blows.land(self, blow)

    def strike(self, victim: Actor, amount: float) -> bool:
        """Deal a melee blow, with strength, weakness and knockback. Returns whether it landed."""
        if self._effects:
            amount = self._effects.strengthen(amount)
        blow = Damage(amount, Cause.ENTITY_ATTACK, attacker=self, knockback_from=self.position)
        return victim.hurt(blow)

    def add_effect(self, effect: Effect, *, source: Actor | None = None) -> bool:
        """Returns False if it is immune, or has the effect already, stronger or for longer.

        The source is blamed for instant harm.
        """
        self.host._check_thread()
        if not isinstance(effect, Effect):
            raise TypeError(f"expected Effect(EffectType.SPEED, ticks), not {effect!r}")
        if self._effects is None:
            self._effects = Effects(self)
        takes = self.alive and not self._shrugs_off(effect.type)
        return takes and self._effects.add(effect, source)

    def remove_effect(self, effect_type: EffectType) -> bool:
        self.host._check_thread()
        return self._effects is not None and self._effects.remove(effect_type)

    def active_effects(self) -> list[Effect]:
        return list(self._effects or ())

    def effect_level(self, effect_type: EffectType) -> int:
        """The effect's level, or 0 without it."""
        return self._effects.level(effect_type) if self._effects else 0

    def _senses(self, signals: int) -> bool:
        return self._columns.signals[self._row] & signals != 0

    def _adjusted(self, damage: Damage) -> Damage | None:
        """The blow as its behaviour and components would have it, or None to ignore it."""
        return damage

    def _vulnerability_to(self, damage: Damage) -> float | None:
        """How hard the damage hits this actor, or None if it does not touch it."""
        if not self._effects or damage.cause in UNAVOIDABLE_CAUSES or damage.amount == 0:
            return damage.amount
        return self._effects.soften(damage.amount, damage.cause) or None

    def _shrugs_off(self, effect_type: EffectType) -> bool:
        return False

    def _blame(self, attacker: Actor) -> None:
        columns, row = self._columns, self._row
        self._attacker, self.hurt_at = attacker, self.now
        columns.hurt_until[row] = self.now + ATTACKER_MEMORY_TICKS
        columns.signals[row] |= body.HURT

    def _rise(self) -> None:
        """Stop whatever cannot be done from a saddle."""

    def _struck(self, damage: Damage) -> None:
        """React to a blow that is about to land."""

    def _knockback(self) -> float:
        return KNOCKBACK

    def _survived(self, damage: Damage) -> None:
        """React to a blow that did not kill."""

    def _shut_down(self) -> None:
        """Stop thinking, at death or removal. It may be called twice."""

    def _drops(self, damage: Damage) -> list[ItemStack]:
        """Give up what falls from it at death."""
        return []

    def _die(self, damage: Damage) -> None:
        self.dead = True
        self._shut_down()
        columns, row = self._columns, self._row
        if self._hittable:
            self.animate(Animation.DEATH)
        columns.hittable[row] = columns.targetable[row] = False
        for effect in self.active_effects():
            self.remove_effect(effect.type)
        event = EntityDeath(victim=self, damage=damage, drops=self._drops(damage))
        riding.part(self)
        self.host.events.publish(event)
        for stack in event.drops:
            self.host.entities.drop_item(stack, self.position)
