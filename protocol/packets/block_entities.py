"""Blocks that have more to show than their state: chests, furnaces, beds and the like."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet
from wildrock.protocol.codec.types import U8, BlockPos, Nbt, SVarInt
from wildrock.protocol.codec.wires import svarint

__all__ = ["BlockActorData", "BlockEvent", "BlockEventType", "ContainerSetData", "FurnaceGauge"]


@packet(56)
class BlockActorData(Packet):
    position: BlockPos
    data: Nbt


class BlockEventType(OpenEnum):
    LID = 1
    """The data is 1 to open a chest, and 0 to shut it."""


@packet(26)
class BlockEvent(Packet):
    position: BlockPos
    event: Annotated[BlockEventType, svarint]
    data: SVarInt


class FurnaceGauge(OpenEnum):
    COOKED_TICKS = 0
    FUEL_TICKS_LEFT = 1
    FUEL_TICKS = 2


@packet(51)
class ContainerSetData(Packet):
    window: U8
    key: Annotated[FurnaceGauge, svarint]
    value: SVarInt
