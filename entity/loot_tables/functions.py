"""The "functions" of an entry, which change the item that it drops."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wildrock.entity.entity import Entity
from wildrock.entity.loot import LootContext
from wildrock.entity.loot_tables.fields import Json, Span, Unsupported, kind_of, span, text
from wildrock.entity.potions import Potion
from wildrock.world.item_nbt import with_damage
from wildrock.world.items import ItemStack
from wildrock.world.upgrade.items import modern_stack

_SAMPLE = ItemStack("minecraft:stick")
"""Names and lore are tried on it, so that one which is too long is found at load."""


class Rolled(NamedTuple):
    item: ItemStack
    """Perhaps by an old name, such as "dye", that only its data value will make sense of."""
    amount: int
    """Apart from the stack, since it may be 0 until looting adds to it."""


Function = Callable[[Rolled, LootContext], Rolled]
_ItemChange = Callable[[ItemStack, LootContext], ItemStack]


def read_function(source: Json) -> Function:
    match kind := kind_of(source, "function"):
        case "set_count":
            count = span(source, "count")
            return lambda rolled, death: Rolled(rolled.item, count.whole(death.random))
        case "looting_enchant":
            return partial(_add_for_looting, span(source, "count"))
    change = _read_item_change(kind, source)
    return lambda rolled, death: Rolled(change(rolled.item, death), rolled.amount)


def _read_item_change(kind: str, source: Json) -> _ItemChange:
    match kind:
        case "set_data" | "random_aux_value":
            data = span(source, "data" if kind == "set_data" else "values")
            return lambda item, death: replace(item, meta=data.whole(death.random))
        case "set_data_from_color_index":
            return _take_colour
        case "set_damage":
            return partial(_wear, span(source, "damage"))
        case "furnace_smelt":
            return lambda item, death: death.victim.host._smelted(modern_stack(item)) or item
        case "set_potion":
            name = kind_of(source, "id").replace("nightvision", "night_vision")
            if (potion := Potion.__members__.get(name.upper())) is None:
                raise Unsupported(f'function "set_potion" with "{name}"')
            return partial(_set_potion, potion)
        case "set_name":
            title = _SAMPLE.with_custom_name(text(source, "name")).custom_name
            return lambda item, death: item.with_custom_name(title)
        case "set_lore":
            lines = source.get("lore")
            if not (isinstance(lines, list) and all(isinstance(line, str) for line in lines)):
                raise ValueError(f'"lore" must be a list of lines, not {lines!r}')
            lore = _SAMPLE.with_lore(lines).lore
            return lambda item, death: item.with_lore(lore)
    raise Unsupported(f'function "{kind}"')


def _add_for_looting(each: Span, rolled: Rolled, death: LootContext) -> Rolled:
    if not (level := death.looting):
        return rolled
    return Rolled(rolled.item, rolled.amount + round(level * death.random.uniform(*each)))


def _take_colour(item: ItemStack, death: LootContext) -> ItemStack:
    colour = death.victim.looks.colour if isinstance(death.victim, Entity) else None
    return replace(item, meta=colour or 0)


def _wear(share_left: Span, item: ItemStack, death: LootContext) -> ItemStack:
    items, item = death.victim.host._item_table, modern_stack(item)
    durability = items[item.name].durability if item.name in items else 0
    spent = 1 - min(1.0, max(0.0, death.random.uniform(*share_left)))
    return with_damage(item, int(spent * durability))


def _set_potion(potion: Potion, item: ItemStack, death: LootContext) -> ItemStack:
    # An arrow of data value 0 is a plain one, so the tipped ones are one higher.
    return replace(item, meta=potion + (item.name == "minecraft:arrow"))
