"""Annotations for the values that many packets share."""

from struct import Struct
from typing import Annotated
from uuid import UUID

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.codec import wires
from wildrock.protocol.codec.wires import Mapped, Primitive, Row
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nbt import Flavour, read_nbt

NIL_UUID = UUID(int=0)
ZERO = (0.0, 0.0, 0.0)
EMPTY_NBT = b"\x0a\0\0"
"""A compound with nothing in it, in the network flavour."""


def _packed(layout: Struct) -> Primitive:
    return Primitive(
        lambda reader: reader.unpack(layout), lambda writer, values: writer.pack(layout, *values)
    )


def _signed_block_id(block_id: int) -> int:
    return int(block_id) - 2**32 if block_id >= 2**31 else block_id


def _unsigned_block_id(block_id: int) -> int:
    return int(block_id) + 2**32 if block_id < 0 else block_id


def _uuid_halves(uuid: UUID) -> tuple[int, int]:
    return divmod(uuid.int, 2**64)


MAX_NBT_LISTED = 2**16
"""A listed value can be one byte on the wire and 70 in memory. A box of books has about 1,400."""


def read_nbt_bytes(reader: Reader, flavour: Flavour) -> bytes:
    """One root, checked but kept as bytes, which are immutable."""
    start = reader.offset
    read_nbt(reader, flavour, max_listed=MAX_NBT_LISTED)
    return reader.data[start : reader.offset]


def _read_zero(reader: Reader) -> None:
    if reader.u8():
        raise ProtocolError("only an empty value is supported here")


vec2 = _packed(Struct("<2f"))
vec3 = _packed(Struct("<3f"))
block_pos = Row((wires.svarint,) * 3)
network_nbt = Primitive(lambda reader: read_nbt_bytes(reader, Flavour.NETWORK), Writer.raw)
unused = Primitive(_read_zero, lambda writer, _: writer.u8(0))
_uuid = Mapped(Row((wires.u64,) * 2), lambda pair: UUID(int=pair[0] << 64 | pair[1]), _uuid_halves)

U8 = Annotated[int, wires.u8]
I8 = Annotated[int, wires.i8]
U16 = Annotated[int, wires.u16]
I16 = Annotated[int, wires.i16]
U32 = Annotated[int, wires.u32]
I32 = Annotated[int, wires.i32]
U64 = Annotated[int, wires.u64]
I64 = Annotated[int, wires.i64]
UVarInt = Annotated[int, wires.uvarint]
SVarInt = Annotated[int, wires.svarint]

Vec2 = Annotated[tuple[float, float], vec2]
Vec3 = Annotated[tuple[float, float, float], vec3]
BlockPos = Annotated[tuple[int, int, int], block_pos]
Uuid = Annotated[UUID, _uuid]

RuntimeId = Annotated[int, wires.uvarint64]
"""Names an actor in most packets."""
UniqueId = Annotated[int, wires.svarint64]
"""Names an actor in the others. A server may use one number for both."""
Tick = Annotated[int, wires.uvarint64]
"""The client's own tick, from PlayerAuthInput. 0 will do while movement is not rewound."""
Colour = Annotated[int, wires.u32]
"""0xAARRGGBB."""

# A block's hash travels signed in some packets and unsigned in others. Either form may be given
# to either field, and both are read as signed.
SignedBlockId = Annotated[int, Mapped(wires.svarint, int, _signed_block_id)]
UnsignedBlockId = Annotated[int, Mapped(wires.uvarint, _signed_block_id, _unsigned_block_id)]

Nbt = Annotated[bytes, network_nbt]
"""A compound, already encoded in the network flavour."""
Unused = Annotated[None, unused]
"""A list that we leave empty or an optional that we leave out: one zero byte."""
