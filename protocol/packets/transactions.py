"""Using what is in hand: on a block, on an actor, or on nothing."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, one_of, packet, record
from wildrock.protocol.codec.marks import AnnouncedUntil, Limit, OmittedIfEmpty, Since
from wildrock.protocol.codec.types import (
    I8,
    U8,
    ZERO,
    BlockPos,
    RuntimeId,
    SVarInt,
    UnsignedBlockId,
    UVarInt,
    Vec3,
)
from wildrock.protocol.codec.wires import svarint, u8, uvarint
from wildrock.protocol.packets.inventory import Hand
from wildrock.protocol.packets.items import NO_ITEM, Item

__all__ = [
    "ActionSource",
    "ActorAction",
    "ChangedSlots",
    "InventoryAction",
    "InventoryTransaction",
    "LegacyRequest",
    "MismatchTransaction",
    "NormalTransaction",
    "ReleaseAction",
    "ReleaseItem",
    "Transaction",
    "UseAction",
    "UseItem",
    "UseItemOnActor",
    "UseTrigger",
]

_MAX_ACTIONS = 128


class ActionSource(OpenEnum):
    CONTAINER = 0
    WORLD = 2
    CREATIVE = 3


@record(kw_only=True)
class InventoryAction:
    """A change to one slot that the client predicts."""

    source: Annotated[ActionSource, uvarint]
    window: Annotated[I8 | None, AnnouncedUntil(2169)] = None
    flags: Annotated[UVarInt | None, AnnouncedUntil(2169)] = None
    slot: UVarInt
    old_item: Item
    new_item: Item


@record(kw_only=True)
class Transaction:
    actions: Annotated[tuple[InventoryAction, ...], Limit(_MAX_ACTIONS), AnnouncedUntil(2169)] = ()


@record(kw_only=True)
class NormalTransaction(Transaction):
    """Only actions: how a client drops an item from its hotbar."""


@record(kw_only=True)
class MismatchTransaction(Transaction):
    """The client doubts its inventory, and wants it again."""


class UseAction(OpenEnum):
    CLICK_BLOCK = 0
    CLICK_AIR = 1
    BREAK_BLOCK = 2
    USE_AS_ATTACK = 3


class UseTrigger(OpenEnum):
    UNKNOWN = 0
    PLAYER_INPUT = 1
    SIMULATION_TICK = 2
    """The button is being held down."""


@record(kw_only=True)
class UseItem(Transaction):
    action: Annotated[UseAction, svarint]
    trigger: Annotated[UseTrigger, u8] = UseTrigger.PLAYER_INPUT
    block_position: BlockPos = (0, 0, 0)
    face: U8 = 0
    """0 to 5 are down, up, north, south, west and east. Clicking the air gives 255."""
    hotbar_slot: SVarInt = 0
    hand: Annotated[Hand, u8, Since(2193)] = Hand.MAIN
    held_item: Item = NO_ITEM
    player_position: Vec3 = ZERO
    click_position: Vec3 = ZERO
    """Within the block."""
    block_id: UnsignedBlockId = 0
    predicts_success: bool = True
    on_cooldown: bool = False


class ActorAction(OpenEnum):
    INTERACT = 0
    ATTACK = 1


@record(kw_only=True)
class UseItemOnActor(Transaction):
    target_runtime_id: RuntimeId
    action: Annotated[ActorAction, svarint]
    hotbar_slot: SVarInt = 0
    hand: Annotated[Hand, u8, Since(2225)] = Hand.MAIN
    held_item: Item = NO_ITEM
    player_position: Vec3 = ZERO
    click_position: Vec3 = ZERO


class ReleaseAction(OpenEnum):
    RELEASE = 0
    CONSUME = 1


@record(kw_only=True)
class ReleaseItem(Transaction):
    action: Annotated[ReleaseAction, svarint] = ReleaseAction.RELEASE
    hotbar_slot: SVarInt = 0
    held_item: Item = NO_ITEM
    head_position: Vec3 = ZERO
    hand: Annotated[Hand, u8, Since(2225)] = Hand.MAIN


@record()
class ChangedSlots:
    container: U8
    slots: Annotated[bytes, Limit(256)]


@record()
class LegacyRequest:
    """Slots that the client has changed by itself, outside a stack request."""

    id: SVarInt = 0
    changed: Annotated[tuple[ChangedSlots, ...], Limit(_MAX_ACTIONS), OmittedIfEmpty()] = ()


_transaction = one_of(
    uvarint,
    {0: NormalTransaction, 1: MismatchTransaction, 2: UseItem, 3: UseItemOnActor, 4: ReleaseItem},
)


@packet(30, kw_only=True)
class InventoryTransaction(Packet):
    legacy: LegacyRequest = LegacyRequest()
    transaction: Annotated[Transaction, _transaction, AnnouncedUntil(2169)]
