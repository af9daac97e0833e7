"""Whole packets to and from bytes, for one protocol version."""

from dataclasses import dataclass
from functools import cache

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.codec.declare import Packet, record_wire, wire_of
from wildrock.protocol.codec.unrolled import unrolled_reader
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets import (
    actors,
    block_entities,
    bosses,
    chat,
    commands,
    inputs,
    inventory,
    join,
    login,
    players,
    recipes,
    registries,
    screens,
    stack_requests,
    titles,
    transactions,
    world,
)
from wildrock.protocol.versions import require_supported

__all__ = ["PACKET_TYPES", "PacketCodec", "UnknownPacket", "codec_for", "packet_id"]

_ID_MASK = 0x3FF  # The header's higher bits tell split-screen players apart.
_TOPICS = (
    actors,
    block_entities,
    bosses,
    chat,
    commands,
    inputs,
    inventory,
    join,
    login,
    players,
    recipes,
    registries,
    screens,
    stack_requests,
    titles,
    transactions,
    world,
)

PACKET_TYPES: tuple[type[Packet], ...] = tuple(
    value
    for topic in _TOPICS
    for value in vars(topic).values()
    if isinstance(value, type) and issubclass(value, Packet) and value.__module__ == topic.__name__
)


@dataclass(frozen=True, slots=True)
class UnknownPacket(Packet):
    """A packet that we do not declare. Clients send many, and they are safe to skip."""

    id: int
    payload: bytes


def packet_id(data: bytes) -> int:
    """The id of an encoded packet, without decoding the rest."""
    if len(data) > 1 and data[1] < 0x80:  # Then the header is a byte or two long.
        return data[0] if data[0] < 0x80 else (data[0] & 0x7F | data[1] << 7) & _ID_MASK
    return Reader(data).uvarint() & _ID_MASK


class PacketCodec:
    """Encodes and decodes a header and a body, with no length before them. Holds no state."""

    def __init__(self, protocol: int) -> None:
        require_supported(protocol)
        self.protocol = protocol
        self._codecs = {cls.ID: wire_of(cls).compile(protocol) for cls in PACKET_TYPES}
        self._readers = {number: codec.read for number, codec in self._codecs.items()}
        commonest = inputs.PlayerAuthInput
        self._readers[commonest.ID] = unrolled_reader(record_wire(commonest), protocol)

    def encode(self, packet: Packet) -> bytes:
        """Raises ProtocolError if a value does not fit its field, or would crash the game."""
        writer = Writer()
        if isinstance(packet, UnknownPacket):
            writer.uvarint(packet.id)
            writer.raw(packet.payload)
        else:
            writer.uvarint(packet.ID)
            self._codecs[packet.ID].write(writer, packet)
        return bytes(writer.data)

    def decode(self, data: bytes) -> Packet:
        """Raises ProtocolError if the bytes are malformed, or more than the packet needs."""
        reader = Reader(data)
        number = reader.uvarint() & _ID_MASK
        read = self._readers.get(number)
        if read is None:
            return UnknownPacket(number, reader.rest())
        packet: Packet = read(reader)
        if reader.offset < len(data):
            raise ProtocolError(f"{type(packet).__name__}: {reader.remaining} bytes are left over")
        return packet


@cache
def codec_for(protocol: int) -> PacketCodec:
    return PacketCodec(protocol)
