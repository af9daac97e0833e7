"""The "functions" of an entry, which change the item that it drops."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wildrock.entity.combat.potions import Potion
from wildrock.entity.entity import Entity
from wildrock.entity.loot import LootContext
from wildrock.entity.loot_tables.fields import (
    Json,
    Span,
    Unsupported,
    flag,
    kind_of,
    number,
    objects,
    span,
    text,
)
from wildrock.entity.loot_tables.markings import ItemChange, read_marking
from wildrock.world.item_nbt import damage_of, with_damage
from wildrock.world.items import ItemStack, full_name
from wildrock.world.upgrade.items import modern_stack

_DATA_FIELDS = {
    "set_data": "data",
    "random_aux_value": "values",
    "set_ominous_bottle_amplifier": "amplifier",
}


class Rolled(NamedTuple):
    item: ItemStack
    """Perhaps by an old name, such as "dye", that only its data value will make sense of."""
    amount: int
    """Apart from the stack, since it may be 0 until looting adds to it."""


Function = Callable[[Rolled, LootContext], Rolled]


def read_function(source: Json, note: Callable[[str], None]) -> Function:
    """`note` is told of a part that is left out, where the rest still works."""
    match kind := kind_of(source, "function"):
        case "set_count":
            return partial(_set_count, span(source, "count"), flag(source, "add"))
        case "looting_enchant":
            limit = number(source, "limit", 0) or math.inf
            return partial(_add_for_looting, span(source, "count"), limit)
        case "explosion_decay":  # It thins out what blasted blocks drop, and spares a mob's loot.
            return lambda rolled, death: rolled
    change = _read_item_change(kind, source) or read_marking(kind, source, note)
    return lambda rolled, death: Rolled(change(rolled.item, death), rolled.amount)


def _read_item_change(kind: str, source: Json) -> ItemChange | None:
    match kind:
        case _ if kind in _DATA_FIELDS:
            return partial(_set_data, [_data_values(source, _DATA_FIELDS[kind])])
        case "set_stew_effect":
            effects = [_data_values(each, "id") for each in objects(source, "effects")]
            return partial(_set_data, effects or [Span(0, 0)])
        case "set_data_from_color_index":
            return _take_colour
        case "set_damage":
            return partial(_wear, span(source, "damage"), flag(source, "add"))
        case "furnace_smelt":
            return lambda item, death: death.victim.host._smelted(modern_stack(item)) or item
        case "set_actor_id":
            return partial(_egg_of, text(source, "id", "").lower())
        case "set_potion":
            name = kind_of(source, "id").replace("nightvision", "night_vision")
            if (potion := Potion.__members__.get(name.upper())) is None:
                raise Unsupported(f'function "set_potion" with "{name}"')
            return partial(_set_potion, potion)
    return None


def _set_count(count: Span, add: bool, rolled: Rolled, death: LootContext) -> Rolled:
    return Rolled(rolled.item, count.whole(death.random) + (rolled.amount if add else 0))


def _add_for_looting(each: Span, limit: float, rolled: Rolled, death: LootContext) -> Rolled:
    if not (level := death.looting):
        return rolled
    amount = rolled.amount + round(level * death.random.uniform(*each))
    return Rolled(rolled.item, int(min(amount, limit)))


def _data_values(source: Json, key: str) -> Span:
    if (values := span(source, key)).least < 0:
        raise ValueError(f'"{key}" must be 0 or more')
    return values


def _set_data(options: list[Span], item: ItemStack, death: LootContext) -> ItemStack:
    return replace(item, meta=death.random.choice(options).whole(death.random))


def _take_colour(item: ItemStack, death: LootContext) -> ItemStack:
    colour = death.victim.looks.colour if isinstance(death.victim, Entity) else None
    return replace(item, meta=colour or 0)


def _wear(share_left: Span, add: bool, item: ItemStack, death: LootContext) -> ItemStack:
    items, item = death.victim.host._item_table, modern_stack(item)
    if not (durability := items[item.name].durability if item.name in items else 0):
        return item
    left = death.random.uniform(*share_left) + (1 - damage_of(item) / durability if add else 0)
    return with_damage(item, int((1 - min(1.0, max(0.0, left))) * durability))


def _egg_of(identifier: str, item: ItemStack, death: LootContext) -> ItemStack:
    return replace(item, name=f"{full_name(identifier or death.victim.identifier)}_spawn_egg")


def _set_potion(potion: Potion, item: ItemStack, death: LootContext) -> ItemStack:
    # An arrow of data value 0 is a plain one, so the tipped ones are one higher.
    return replace(item, meta=potion + (item.name == "minecraft:arrow"))
