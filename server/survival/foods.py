"""What each food does. The game's item registry has the figures, which clients use too."""

from __future__ import annotations

from dataclasses import dataclass

from nbtlib import Compound

from wildrock.entity import Effect, EffectType
from wildrock.entity.combat import potions
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.world import ItemStack
from wildrock.world.tables import VersionTables

MEAL_TICKS = 32

_FOOD = "minecraft:food"
_POTION = "minecraft:potion"
_STEW_EFFECTS = (
    Effect(EffectType.NIGHT_VISION, 100),
    Effect(EffectType.JUMP_BOOST, 100),
    Effect(EffectType.WEAKNESS, 140),
    Effect(EffectType.BLINDNESS, 140),
    Effect(EffectType.POISON, 220),
    Effect(EffectType.SATURATION, 6),
    Effect(EffectType.SATURATION, 6),
    Effect(EffectType.FIRE_RESISTANCE, 60),
    Effect(EffectType.REGENERATION, 140),
    Effect(EffectType.WITHER, 140),
    Effect(EffectType.NIGHT_VISION, 100),
    Effect(EffectType.BLINDNESS, 140),
    Effect(EffectType.NAUSEA, 140),
)
"""By a suspicious stew's data value, which tells its flower."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Food:
    nutrition: int = 0
    saturation: float = 0.0
    ticks: int = MEAL_TICKS
    when_full: bool = False
    """Whether it can be eaten with a full bar."""
    effects: tuple[tuple[float, Effect], ...] = ()
    """Each with its chance."""
    cures: tuple[EffectType, ...] = ()
    leftover: ItemStack | None = None

    def effects_of(self, stack: ItemStack) -> tuple[tuple[float, Effect], ...]:
        if stack.name == "minecraft:suspicious_stew" and 0 <= stack.meta < len(_STEW_EFFECTS):
            return ((1.0, _STEW_EFFECTS[stack.meta]),)
        if stack.name == _POTION:
            return tuple((1.0, effect) for effect in potions.effects_of(stack.meta))
        return self.effects


_MILK = Food(when_full=True, cures=tuple(EffectType), leftover=ItemStack("minecraft:bucket"))
_BOTTLE = Food(when_full=True, leftover=ItemStack("minecraft:glass_bottle"))


def read_foods(version: VersionTables) -> dict[str, Food]:
    foods = {
        item.name: _read_food(decode_nbt(item.nbt, Flavour.NETWORK)["components"])
        for item in version.items
        if _FOOD.encode() in item.nbt
    }
    return foods | {"minecraft:milk_bucket": _MILK, _POTION: _BOTTLE}


def _read_food(components: Compound) -> Food:
    food = components[_FOOD]
    nutrition, leftover = int(food["nutrition"]), food.get("using_converts_to")
    return Food(
        nutrition=nutrition,
        saturation=round(2 * nutrition * float(food["saturation_modifier"]), 2),
        ticks=int(components.get("minecraft:use_duration", MEAL_TICKS)),
        when_full=bool(food["can_always_eat"]),
        effects=tuple((float(e["chance"]), _read_effect(e)) for e in food.get("effects", ())),
        cures=tuple(EffectType(int(number)) for number in food.get("remove_effects", ())),
        leftover=ItemStack(str(leftover)) if leftover else None,
    )


def _read_effect(entry: Compound) -> Effect:
    ticks = int(entry["duration"]) * TICKS_PER_SECOND
    return Effect(EffectType(int(entry["id"])), ticks, level=int(entry["amplifier"]) + 1)
