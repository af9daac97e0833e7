"""Item stacks in the form in which the game saves them."""

from nbtlib import Byte, Compound, Short, String

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.items import ItemStack


def stack_to_nbt(stack: ItemStack | None) -> Compound:
    """An empty slot is saved too, as a nameless stack of none."""
    record = Compound(
        Name=String(stack.name if stack else ""),
        Count=Byte.from_unsigned(stack.count if stack else 0),
        Damage=Short(stack.meta if stack else 0),
        WasPickedUp=Byte(0),
    )
    if stack and stack.nbt:
        record["tag"] = decode_nbt(stack.nbt, Flavour.LITTLE_ENDIAN)
    return record


def stack_from_nbt(record: Compound) -> ItemStack | None:
    name, count = str(record.get("Name", "")), int(record.get("Count", 0)) & 0xFF
    if not (name and count):
        return None
    extra = encode_nbt(record["tag"], Flavour.LITTLE_ENDIAN) if "tag" in record else b""
    return ItemStack(name, count, int(record.get("Damage", 0)), extra)
