"""Status effects and what they do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import EffectEnded, EffectStarted
from wildrock.entity.combat.damage import FIRE_CAUSES, Cause, Damage

if TYPE_CHECKING:
    from wildrock.entity.actor import Actor

MAX_LEVEL = 256
MAX_TICKS = 2**31 - 1


class EffectType(IntEnum):
    """Numbered as the game stores and sends them."""

    SPEED = 1
    SLOWNESS = 2
    HASTE = 3
    MINING_FATIGUE = 4
    STRENGTH = 5
    INSTANT_HEALTH = 6
    INSTANT_DAMAGE = 7
    JUMP_BOOST = 8
    NAUSEA = 9
    REGENERATION = 10
    RESISTANCE = 11
    FIRE_RESISTANCE = 12
    WATER_BREATHING = 13
    INVISIBILITY = 14
    BLINDNESS = 15
    NIGHT_VISION = 16
    HUNGER = 17
    WEAKNESS = 18
    POISON = 19
    WITHER = 20
    HEALTH_BOOST = 21
    ABSORPTION = 22
    SATURATION = 23
    LEVITATION = 24
    FATAL_POISON = 25
    CONDUIT_POWER = 26
    SLOW_FALLING = 27
    BAD_OMEN = 28
    VILLAGE_HERO = 29
    DARKNESS = 30


_INSTANT = (EffectType.INSTANT_HEALTH, EffectType.INSTANT_DAMAGE)
_LOST_ON_THE_UNDEAD = (EffectType.REGENERATION, EffectType.POISON, EffectType.FATAL_POISON)
_GILLS = (EffectType.WATER_BREATHING, EffectType.CONDUIT_POWER)
_PULSE_TICKS = {
    EffectType.REGENERATION: 50,
    EffectType.POISON: 50,
    EffectType.FATAL_POISON: 50,
    EffectType.WITHER: 40,
}
"""The time between two pulses at level 1. Each further level halves it."""


@dataclass(frozen=True, slots=True)
class Effect:
    type: EffectType
    ticks: int = 600
    """How long it has left. Instant effects ignore it."""
    _: KW_ONLY
    level: int = 1
    particles: bool = True
    potency: float = 1.0
    """Scales an instant effect, as distance does a splash potion's."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "type", EffectType(self.type))
        if not (1 <= self.level <= MAX_LEVEL and 0 <= self.ticks <= MAX_TICKS):
            raise ValueError(
                f"an effect needs a level from 1 to {MAX_LEVEL} and 0 to {MAX_TICKS} ticks, "
                f"not level {self.level} for {self.ticks}"
            )


class Effects:
    """One actor's active effects."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._active: dict[EffectType, Effect] = {}
        self._ticks_left: dict[EffectType, int] = {}

    def __iter__(self) -> Iterator[Effect]:
        return iter([replace(e, ticks=self._ticks_left[t]) for t, e in self._active.items()])

    def __len__(self) -> int:
        return len(self._active)

    def level(self, effect_type: EffectType) -> int:
        effect = self._active.get(effect_type)
        return effect.level if effect else 0

    def add(self, effect: Effect, source: Actor | None = None) -> bool:
        undead = "undead" in self._actor.families
        if effect.type in _INSTANT:
            heals = (effect.type is EffectType.INSTANT_HEALTH) != undead
            self._apply_instant(effect, source, heals=heals)
            return True
        current = (self.level(effect.type), self._ticks_left.get(effect.type, 0))
        outdone = effect.ticks == 0 or (effect.level, effect.ticks) < current
        if outdone or (undead and effect.type in _LOST_ON_THE_UNDEAD):
            return False
        self._active[effect.type], self._ticks_left[effect.type] = effect, effect.ticks
        if effect.type is EffectType.ABSORPTION:
            self._actor.absorption = 4.0 * effect.level
        self._refresh()
        self._actor.host._report(EffectStarted(self._actor, effect))
        return True

    def remove(self, effect_type: EffectType) -> bool:
        if self._active.pop(effect_type, None) is None:
            return False
        del self._ticks_left[effect_type]
        if effect_type is EffectType.ABSORPTION:
            self._actor.absorption = 0.0
        self._refresh()
        self._actor.host._report(EffectEnded(self._actor, effect_type))
        return True

    def tick(self) -> None:
        for effect_type, effect in list(self._active.items()):
            # A pulse may have killed the actor, or a handler removed this effect.
            if effect_type not in self._active:
                continue
            left = self._ticks_left[effect_type] = self._ticks_left[effect_type] - 1
            period = _PULSE_TICKS.get(effect_type)
            if period and left % max(1, period >> (effect.level - 1)) == 0:
                self._pulse(effect_type)
            if left <= 0:
                self.remove(effect_type)

    def soften(self, amount: float, cause: Cause) -> float:
        """What gets past resistance."""
        if cause in FIRE_CAUSES and self.level(EffectType.FIRE_RESISTANCE):
            return 0.0
        if cause in (Cause.VOID, Cause.STARVE):
            return amount
        return amount * max(0.0, 1 - 0.2 * self.level(EffectType.RESISTANCE))

    def strengthen(self, amount: float) -> float:
        """A melee blow after strength and weakness."""
        change = 3 * self.level(EffectType.STRENGTH) - 4 * self.level(EffectType.WEAKNESS)
        return max(0.0, amount + change)

    def _apply_instant(self, effect: Effect, source: Actor | None, *, heals: bool) -> None:
        if heals:
            self._actor.heal((2 << effect.level) * effect.potency)
        else:
            amount = (3 << effect.level) * effect.potency
            self._actor.hurt(Damage(amount, Cause.MAGIC, attacker=source))

    def _pulse(self, effect_type: EffectType) -> None:
        if effect_type is EffectType.REGENERATION:
            self._actor.heal(1)
        elif effect_type is EffectType.WITHER:
            self._actor.hurt(Damage(1, Cause.WITHER))
        else:
            self._actor.hurt(Damage(1, Cause.MAGIC, fatal=effect_type is not EffectType.POISON))

    def _refresh(self) -> None:
        actor, level = self._actor, self.level
        columns, row = actor._columns, actor._row
        haste = (1 + 0.2 * level(EffectType.SPEED)) * (1 - 0.15 * level(EffectType.SLOWNESS))
        columns.speed_factor[row] = max(0.0, haste)
        columns.jump_boost[row] = 0.1 * level(EffectType.JUMP_BOOST)
        columns.levitation[row] = level(EffectType.LEVITATION)
        columns.slow_falling[row] = level(EffectType.SLOW_FALLING) > 0
        columns.water_breathing[row] = any(map(level, _GILLS))
        actor.health = actor.health  # The maximum may have dropped.
        actor.host.entities._track_effects(actor, active=bool(self._active))
