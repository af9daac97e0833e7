"""Block entities that only say how a block looks, and what of them its item remembers."""

import re
from dataclasses import replace

from nbtlib import Byte, Compound, Float, Int, Numeric, String

from wildrock.world import BlockPos, BlockState, ItemStack
from wildrock.world.item_nbt import tags_of, with_tags

_COLOURS = 16
_SKULL_STEP = 22.5
_BANNER_DESIGN = ("Patterns", "Type")
# Clients draw these from their block entity, so one that has none is invisible.
_KINDS = {
    "Banner": re.compile(r"_banner$"),
    "Bed": re.compile(r":bed$"),
    "Bell": re.compile(r":bell$"),
    "Conduit": re.compile(r":conduit$"),
    "DecoratedPot": re.compile(r":decorated_pot$"),
    "EnchantTable": re.compile(r":enchanting_table$"),
    "GlowItemFrame": re.compile(r":glow_frame$"),
    "HangingSign": re.compile(r"_hanging_sign$"),
    "ItemFrame": re.compile(r":frame$"),
    "Sign": re.compile(r"(standing|wall)_sign$"),
    "Skull": re.compile(r"_(skull|head)$"),
}


def block_entity_for(
    pos: BlockPos, block: BlockState, stack: ItemStack, yaw: float
) -> Compound | None:
    """For a block just placed from this stack, by someone looking this way."""
    kind = next((kind for kind, names in _KINDS.items() if names.search(block.name)), None)
    if kind is None:
        return None
    record = Compound(id=String(kind), x=Int(pos.x), y=Int(pos.y), z=Int(pos.z))
    match kind:
        case "Bed":
            record["color"] = Byte(stack.meta % _COLOURS)
        case "Banner":
            record.update(_design_of(tags_of(stack)), Base=Int(stack.meta % _COLOURS))
        case "Skull":
            record["Rotation"] = Float(round(yaw / _SKULL_STEP) * _SKULL_STEP % 360)
    return record


def as_dropped(stack: ItemStack, record: Compound | None) -> ItemStack:
    """The stack, in the colour and design of the block entity that it came from."""
    if record is not None and stack.name == "minecraft:bed":
        return replace(stack, meta=_colour(record, "color"))
    if record is not None and stack.name == "minecraft:banner":
        return with_tags(replace(stack, meta=_colour(record, "Base")), _design_of(record))
    return stack


def _colour(record: Compound, key: str) -> int:
    colour = record.get(key)
    return int(colour) % _COLOURS if isinstance(colour, Numeric) else 0


def _design_of(fields: Compound) -> Compound:
    return Compound({key: fields[key] for key in _BANNER_DESIGN if fields.get(key)})
