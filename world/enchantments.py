"""Reading the enchantments on gear from the game's own worlds. Nothing here grants any."""

from enum import IntEnum
from functools import lru_cache

from nbtlib import Compound, List, Numeric

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.items import ItemStack


class Enchantment(IntEnum):
    """Numbered as the game stores them."""

    AQUA_AFFINITY = 8
    LOOTING = 14
    EFFICIENCY = 15
    SILK_TOUCH = 16
    UNBREAKING = 17
    RIPTIDE = 30


def enchantment_level(stack: ItemStack | None, enchantment: Enchantment) -> int:
    return _levels(stack.nbt).get(enchantment, 0) if stack and stack.nbt else 0


@lru_cache(maxsize=256)
def _levels(nbt: bytes) -> dict[int, int]:
    entries = decode_nbt(nbt, Flavour.LITTLE_ENDIAN).get("ench")
    return {
        int(entry["id"]): max(0, int(entry["lvl"]))
        for entry in (entries if isinstance(entries, List) else ())
        if isinstance(entry, Compound)
        and all(isinstance(entry.get(key), Numeric) for key in ("id", "lvl"))
    }
