"""Item stacks as packets carry them. Ids are those of the connection's ItemRegistry."""

from typing import Annotated

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.codec.declare import record, wire_of
from wildrock.protocol.codec.marks import Counted
from wildrock.protocol.codec.types import (
    I16,
    U16,
    SignedBlockId,
    SVarInt,
    UnsignedBlockId,
    UVarInt,
    read_nbt_bytes,
)
from wildrock.protocol.codec.wires import Primitive, Sized, Trailing, i16, i64, u32
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour

__all__ = [
    "ANY_META",
    "NO_ITEM",
    "NO_ITEM_TEMPLATE",
    "Item",
    "ItemByMolang",
    "ItemByName",
    "ItemByTag",
    "ItemDescriptor",
    "ItemExtra",
    "ItemTemplate",
]

_MAX_EXTRA_BYTES = 256 * 1024
_HAS_NBT = -1
_NBT_VERSION = 1


def _read_item_nbt(reader: Reader) -> bytes:
    marker = reader.i16()
    if marker == 0:
        return b""
    if marker != _HAS_NBT or reader.u8() != _NBT_VERSION:
        raise ProtocolError("an item's NBT has an unknown header")
    return read_nbt_bytes(reader, Flavour.LITTLE_ENDIAN)


def _write_item_nbt(writer: Writer, nbt: bytes) -> None:
    writer.i16(_HAS_NBT if nbt else 0)
    if nbt:
        writer.u8(_NBT_VERSION)
        writer.raw(nbt)


item_nbt = Primitive(_read_item_nbt, _write_item_nbt)
_BlockNames = Annotated[tuple[Annotated[str, Counted(i16)], ...], Counted(u32)]


@record()
class ItemExtra:
    nbt: Annotated[bytes, item_nbt] = b""
    """A little-endian compound, or empty."""
    can_place_on: _BlockNames = ()
    can_break: _BlockNames = ()
    blocking_tick: Annotated[int | None, Trailing(i64)] = None
    """A shield must have one (0 will do), and no other item may."""


Extra = Annotated[ItemExtra | None, Sized(Trailing(wire_of(ItemExtra)), _MAX_EXTRA_BYTES)]
"""None belongs to the empty stack alone."""


def _validate_extra(item_id: int, extra: ItemExtra | None) -> None:
    if (item_id == 0) != (extra is None):
        raise ProtocolError("item 0, and no other, has None for its extra: see NO_ITEM")


@record()
class Item:
    """A stack in an inventory, in a hand or on the ground."""

    id: I16
    count: U16 = 1
    meta: UVarInt = 0
    stack_id: SVarInt | None = None
    """The number by which stack requests refer to a stack in an inventory."""
    block_id: UnsignedBlockId = 0
    extra: Extra = ItemExtra()

    def validate(self) -> None:
        _validate_extra(self.id, self.extra)


@record()
class ItemTemplate:
    """A stack in the creative inventory, or the result of a recipe."""

    id: SVarInt
    count: U16 = 1
    meta: UVarInt = 0
    block_id: SignedBlockId = 0
    extra: Extra = ItemExtra()

    def validate(self) -> None:
        _validate_extra(self.id, self.extra)


NO_ITEM = Item(id=0, count=0, extra=None)
NO_ITEM_TEMPLATE = ItemTemplate(id=0, count=0, extra=None)
ANY_META = 32_767


@record()
class ItemByName:
    name: str
    meta: SVarInt = ANY_META


@record()
class ItemByTag:
    tag: str


@record()
class ItemByMolang:
    expression: str
    version: I16


ItemDescriptor = ItemByName | ItemByTag | ItemByMolang | None
"""Which items will do as an ingredient. None is an empty cell."""
