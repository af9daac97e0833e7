"""The game's potions, and what each does."""

from __future__ import annotations

from enum import IntEnum

from wildrock.entity.combat.effects import Effect, EffectType


class Potion(IntEnum):
    """Numbered as the data value of a potion or splash potion."""

    WATER = 0
    MUNDANE = 1
    LONG_MUNDANE = 2
    THICK = 3
    AWKWARD = 4
    NIGHT_VISION = 5
    LONG_NIGHT_VISION = 6
    INVISIBILITY = 7
    LONG_INVISIBILITY = 8
    LEAPING = 9
    LONG_LEAPING = 10
    STRONG_LEAPING = 11
    FIRE_RESISTANCE = 12
    LONG_FIRE_RESISTANCE = 13
    SWIFTNESS = 14
    LONG_SWIFTNESS = 15
    STRONG_SWIFTNESS = 16
    SLOWNESS = 17
    LONG_SLOWNESS = 18
    WATER_BREATHING = 19
    LONG_WATER_BREATHING = 20
    HEALING = 21
    STRONG_HEALING = 22
    HARMING = 23
    STRONG_HARMING = 24
    POISON = 25
    LONG_POISON = 26
    STRONG_POISON = 27
    REGENERATION = 28
    LONG_REGENERATION = 29
    STRONG_REGENERATION = 30
    STRENGTH = 31
    LONG_STRENGTH = 32
    STRONG_STRENGTH = 33
    WEAKNESS = 34
    LONG_WEAKNESS = 35
    DECAY = 36
    TURTLE_MASTER = 37
    LONG_TURTLE_MASTER = 38
    STRONG_TURTLE_MASTER = 39
    SLOW_FALLING = 40
    LONG_SLOW_FALLING = 41
    STRONG_SLOWNESS = 42

    @property
    def effects(self) -> tuple[Effect, ...]:
        return _EFFECTS.get(self, ())


def effects_of(number: int) -> tuple[Effect, ...]:
    """By an item's data value. One that we do not know does nothing."""
    return _EFFECTS.get(number, ())


def colour_of(number: int) -> int:
    """As 0xRRGGBB."""
    effects = effects_of(number)
    return _COLOURS[effects[0].type] if effects else _WATER_COLOUR


def _for(seconds: float, effect_type: EffectType, level: int = 1) -> tuple[Effect, ...]:
    return (Effect(effect_type, round(seconds * 20), level=level),)


def _turtle(seconds: float, slowness: int, resistance: int) -> tuple[Effect, ...]:
    slow = _for(seconds, EffectType.SLOWNESS, slowness)
    return slow + _for(seconds, EffectType.RESISTANCE, resistance)


_EFFECTS: dict[int, tuple[Effect, ...]] = {
    Potion.NIGHT_VISION: _for(180, EffectType.NIGHT_VISION),
    Potion.LONG_NIGHT_VISION: _for(480, EffectType.NIGHT_VISION),
    Potion.INVISIBILITY: _for(180, EffectType.INVISIBILITY),
    Potion.LONG_INVISIBILITY: _for(480, EffectType.INVISIBILITY),
    Potion.LEAPING: _for(180, EffectType.JUMP_BOOST),
    Potion.LONG_LEAPING: _for(480, EffectType.JUMP_BOOST),
    Potion.STRONG_LEAPING: _for(90, EffectType.JUMP_BOOST, 2),
    Potion.FIRE_RESISTANCE: _for(180, EffectType.FIRE_RESISTANCE),
    Potion.LONG_FIRE_RESISTANCE: _for(480, EffectType.FIRE_RESISTANCE),
    Potion.SWIFTNESS: _for(180, EffectType.SPEED),
    Potion.LONG_SWIFTNESS: _for(480, EffectType.SPEED),
    Potion.STRONG_SWIFTNESS: _for(90, EffectType.SPEED, 2),
    Potion.SLOWNESS: _for(90, EffectType.SLOWNESS),
    Potion.LONG_SLOWNESS: _for(240, EffectType.SLOWNESS),
    Potion.STRONG_SLOWNESS: _for(20, EffectType.SLOWNESS, 4),
    Potion.WATER_BREATHING: _for(180, EffectType.WATER_BREATHING),
    Potion.LONG_WATER_BREATHING: _for(480, EffectType.WATER_BREATHING),
    Potion.HEALING: _for(0, EffectType.INSTANT_HEALTH),
    Potion.STRONG_HEALING: _for(0, EffectType.INSTANT_HEALTH, 2),
    Potion.HARMING: _for(0, EffectType.INSTANT_DAMAGE),
    Potion.STRONG_HARMING: _for(0, EffectType.INSTANT_DAMAGE, 2),
    Potion.POISON: _for(45, EffectType.POISON),
    Potion.LONG_POISON: _for(120, EffectType.POISON),
    Potion.STRONG_POISON: _for(22.5, EffectType.POISON, 2),
    Potion.REGENERATION: _for(45, EffectType.REGENERATION),
    Potion.LONG_REGENERATION: _for(120, EffectType.REGENERATION),
    Potion.STRONG_REGENERATION: _for(22.5, EffectType.REGENERATION, 2),
    Potion.STRENGTH: _for(180, EffectType.STRENGTH),
    Potion.LONG_STRENGTH: _for(480, EffectType.STRENGTH),
    Potion.STRONG_STRENGTH: _for(90, EffectType.STRENGTH, 2),
    Potion.WEAKNESS: _for(90, EffectType.WEAKNESS),
    Potion.LONG_WEAKNESS: _for(240, EffectType.WEAKNESS),
    Potion.DECAY: _for(40, EffectType.WITHER, 2),
    Potion.TURTLE_MASTER: _turtle(20, slowness=4, resistance=3),
    Potion.LONG_TURTLE_MASTER: _turtle(40, slowness=4, resistance=3),
    Potion.STRONG_TURTLE_MASTER: _turtle(20, slowness=6, resistance=4),
    Potion.SLOW_FALLING: _for(90, EffectType.SLOW_FALLING),
    Potion.LONG_SLOW_FALLING: _for(240, EffectType.SLOW_FALLING),
}
_WATER_COLOUR = 0x385DC6
_COLOURS = {
    EffectType.NIGHT_VISION: 0xC2FF66,
    EffectType.INVISIBILITY: 0xF6F6F6,
    EffectType.JUMP_BOOST: 0xFDFF84,
    EffectType.FIRE_RESISTANCE: 0xFF9900,
    EffectType.SPEED: 0x33EBFF,
    EffectType.SLOWNESS: 0x8BAFE0,
    EffectType.WATER_BREATHING: 0x98DAC0,
    EffectType.INSTANT_HEALTH: 0xF82423,
    EffectType.INSTANT_DAMAGE: 0xA9656A,
    EffectType.POISON: 0x87A363,
    EffectType.REGENERATION: 0xCD5CAB,
    EffectType.STRENGTH: 0xFFC700,
    EffectType.WEAKNESS: 0x484D48,
    EffectType.WITHER: 0x736156,
    EffectType.SLOW_FALLING: 0xF3CFB9,
}
