"""Windows and what is in them."""

from enum import IntEnum
from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record
from wildrock.protocol.codec.types import U8, U32, BlockPos, Nbt, SVarInt, UniqueId, UVarInt
from wildrock.protocol.codec.wires import i8, u8
from wildrock.protocol.packets.items import NO_ITEM, Item

__all__ = [
    "BlockPickRequest",
    "ContainerClose",
    "ContainerId",
    "ContainerName",
    "ContainerOpen",
    "Hand",
    "InventoryContent",
    "InventorySlot",
    "PlayerHotbar",
    "UpdateTrade",
    "WindowId",
    "WindowType",
]


class Hand(OpenEnum):
    MAIN = 0
    OFF = 1


class WindowId(IntEnum):
    """The windows that always exist. The server numbers those that it opens from 1 to 99."""

    INVENTORY = 0
    OFFHAND = 119
    ARMOUR = 120
    UI = 124
    """Slot 0 is the cursor, 4 and 5 pay a trader, and 28 to 31 and 32 to 40 are crafting grids."""
    NONE = 255


class WindowType(OpenEnum):
    NONE = -9
    INVENTORY = -1
    CONTAINER = 0
    WORKBENCH = 1
    FURNACE = 2
    TRADE = 15
    BLAST_FURNACE = 27
    SMOKER = 28


class ContainerId(OpenEnum):
    """The groups of slots that stack requests name."""

    ANVIL_INPUT = 0
    ARMOUR = 6
    LEVEL_ENTITY = 7
    HOTBAR_AND_INVENTORY = 12
    CRAFTING_INPUT = 13
    CRAFTING_OUTPUT_PREVIEW = 14
    FURNACE_FUEL = 24
    FURNACE_INGREDIENT = 25
    FURNACE_RESULT = 26
    HOTBAR = 28
    INVENTORY = 29
    OFFHAND = 34
    BLAST_FURNACE_INGREDIENT = 45
    SMOKER_INGREDIENT = 46
    TRADE_PAYMENT_A = 47
    TRADE_PAYMENT_B = 48
    TRADE_RESULT = 49
    BARREL = 58
    CURSOR = 59
    CREATED_OUTPUT = 60
    DYNAMIC = 63


@record()
class ContainerName:
    id: Annotated[ContainerId, u8]
    dynamic_id: U32 | None = None
    """Which bundle, for ContainerId.DYNAMIC."""


@packet(49)
class InventoryContent(Packet):
    window: UVarInt
    items: tuple[Item, ...]
    container: ContainerName = ContainerName(ContainerId(0))
    """Ignored except for bundles, as is `storage_item`."""
    storage_item: Item = NO_ITEM


@packet(50, kw_only=True)
class InventorySlot(Packet):
    window: UVarInt
    slot: UVarInt
    container: ContainerName | None = None
    storage_item: Item | None = None
    item: Item


@packet(46)
class ContainerOpen(Packet):
    """Opening the player's inventory while it is open crashes the game."""

    window: U8
    kind: Annotated[WindowType, i8]
    position: BlockPos = (0, 0, 0)
    unique_id: UniqueId = -1


@packet(47)
class ContainerClose(Packet):
    window: U8
    kind: Annotated[WindowType, i8] = WindowType.NONE
    by_server: bool = False


@packet(80, kw_only=True)
class UpdateTrade(Packet):
    """Opens the trade screen, with no ContainerOpen, or replaces the offers that it shows."""

    window: U8
    kind: Annotated[WindowType, i8] = WindowType.TRADE
    size: SVarInt = 0
    tier: SVarInt
    trader_unique_id: UniqueId
    player_unique_id: UniqueId
    name: str
    new_screen: bool = True
    economy_trades: bool = True
    offers: Nbt


@packet(34)
class BlockPickRequest(Packet):
    position: BlockPos
    with_data: bool = False
    hotbar_slot: U8 = 0


@packet(48)
class PlayerHotbar(Packet):
    slot: UVarInt
    window: U8 = WindowId.INVENTORY
    select: bool = True
