"""Item stacks in the form in which the game saves them, and the tags that we read from them."""

from dataclasses import replace

from nbtlib import Byte, Compound, Int, Short, String

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.items import ItemStack

_MODELLED = frozenset({"Name", "Count", "Damage", "WasPickedUp", "tag", "Slot"})


def stack_to_nbt(stack: ItemStack | None) -> Compound:
    """An empty slot is saved too, as a nameless stack of none."""
    record = Compound(
        _decode(stack._foreign if stack else b""),
        Name=String(stack.name if stack else ""),
        Count=Byte.from_unsigned(stack.count if stack else 0),
        Damage=Short(stack.meta if stack else 0),
        WasPickedUp=Byte(0),
    )
    if stack and stack.nbt:
        record["tag"] = tags_of(stack)
    return record


def stack_from_nbt(record: Compound) -> ItemStack | None:
    name, count = str(record.get("Name", "")), int(record.get("Count", 0)) & 0xFF
    if not (name and count):
        return None
    tags = encode_nbt(record["tag"], Flavour.LITTLE_ENDIAN) if "tag" in record else b""
    foreign = Compound({key: tag for key, tag in record.items() if key not in _MODELLED})
    return ItemStack(name, count, int(record.get("Damage", 0)), tags, _foreign=_encode(foreign))


def tags_of(stack: ItemStack) -> Compound:
    """A copy of its extra data, which `with_tags` takes back."""
    return _decode(stack.nbt)


def with_tags(stack: ItemStack, tags: Compound) -> ItemStack:
    return replace(stack, nbt=_encode(tags))


def damage_of(stack: ItemStack) -> int:
    """How many of its uses are spent."""
    damage = tags_of(stack).get("Damage")
    return int(damage) if isinstance(damage, Int) else 0


def with_damage(stack: ItemStack, damage: int) -> ItemStack:
    tags = tags_of(stack)
    if damage:
        tags["Damage"] = Int(damage)
    else:
        tags.pop("Damage", None)
    return with_tags(stack, tags)


def _decode(data: bytes) -> Compound:
    return decode_nbt(data, Flavour.LITTLE_ENDIAN) if data else Compound()


def _encode(fields: Compound) -> bytes:
    return encode_nbt(fields, Flavour.LITTLE_ENDIAN) if fields else b""
