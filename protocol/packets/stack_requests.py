"""A client asks to move items, and the server answers each request as a whole."""

from types import NoneType
from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, one_of, packet, record
from wildrock.protocol.codec.marks import AnnouncedUntil, Limit, OmittedIfEmpty
from wildrock.protocol.codec.types import I16, I32, U8, U16, SVarInt, UnsignedBlockId, UVarInt
from wildrock.protocol.codec.wires import ByVersion, Wire, echoed, u8, uvarint
from wildrock.protocol.packets.inventory import ContainerName
from wildrock.protocol.packets.items import (
    Extra,
    ItemByMolang,
    ItemByName,
    ItemByTag,
    ItemDescriptor,
)

__all__ = [
    "AutoCraftRecipeAction",
    "BeaconPaymentAction",
    "ConsumeAction",
    "ContainerResult",
    "CraftCreativeAction",
    "CraftGrindstoneAction",
    "CraftLoomAction",
    "CraftOptionalAction",
    "CraftRecipeAction",
    "CraftReservedAction",
    "CraftResultsAction",
    "CraftUnimplementedAction",
    "CreateAction",
    "DestroyAction",
    "DropAction",
    "ItemStackRequest",
    "ItemStackResponse",
    "LabTableCombineAction",
    "MineBlockAction",
    "PlaceAction",
    "PredictedResult",
    "RequestedIngredient",
    "SlotRef",
    "SlotResult",
    "StackAction",
    "StackRequest",
    "StackResponse",
    "StackStatus",
    "SwapAction",
    "TakeAction",
]

# Crafting a whole inventory's worth with one click sends dozens of each.
_MAX_REQUESTS = 128
_MAX_ACTIONS = 128


@record()
class SlotRef:
    container: ContainerName
    slot: U8
    stack_id: I32 = 0
    """What the client believes is there. A negative id names an earlier request's result."""


class StackAction:
    """One step of a request."""

    __slots__ = ()


@record()
class TakeAction(StackAction):
    count: U8
    source: SlotRef
    destination: SlotRef


@record()
class PlaceAction(StackAction):
    count: U8
    source: SlotRef
    destination: SlotRef


@record()
class SwapAction(StackAction):
    source: SlotRef
    destination: SlotRef


@record()
class DropAction(StackAction):
    count: U8
    source: SlotRef
    randomly: bool = False


@record()
class DestroyAction(StackAction):
    """Back into the creative inventory."""

    count: U8
    source: SlotRef


@record()
class ConsumeAction(StackAction):
    """Used up as an ingredient."""

    count: U8
    source: SlotRef


@record()
class CreateAction(StackAction):
    """Picks one of a recipe's several results."""

    result_index: U8


@record()
class LabTableCombineAction(StackAction):
    pass


@record()
class BeaconPaymentAction(StackAction):
    primary_effect: SVarInt
    secondary_effect: SVarInt


@record()
class MineBlockAction(StackAction):
    hotbar_slot: SVarInt
    predicted_durability: SVarInt
    stack_id: I32


@record()
class CraftRecipeAction(StackAction):
    recipe_network_id: UVarInt
    times: U8 = 1


_descriptor = one_of(
    echoed(uvarint, u8, int), {0: NoneType, 1: ItemByName, 2: ItemByMolang, 3: ItemByTag}
)


@record()
class RequestedIngredient:
    item: Annotated[ItemDescriptor, _descriptor]
    count: U16 = 1


@record()
class AutoCraftRecipeAction(StackAction):
    """Crafting from the recipe book."""

    recipe_network_id: UVarInt
    times: U8
    ingredients: Annotated[tuple[RequestedIngredient, ...], Limit(_MAX_ACTIONS)]


@record()
class CraftCreativeAction(StackAction):
    creative_network_id: UVarInt
    times: U8 = 1


@record()
class CraftOptionalAction(StackAction):
    """An anvil or a cartography table."""

    recipe_network_id: UVarInt
    filter_string_index: I32


@record()
class CraftGrindstoneAction(StackAction):
    recipe_network_id: I32
    times: U8
    cost: SVarInt


@record()
class CraftLoomAction(StackAction):
    pattern: str
    times: U8


@record()
class CraftReservedAction(StackAction):
    reserved_id: str
    times: U8


@record()
class CraftUnimplementedAction(StackAction):
    pass


@record()
class PredictedResult:
    item: Annotated[ItemDescriptor, _descriptor]
    count: I16
    block_id: UnsignedBlockId
    extra: Extra


@record()
class CraftResultsAction(StackAction):
    """What the client expects a craft to give. It is sent with every craft and may be ignored."""

    results: Annotated[tuple[PredictedResult, ...], Limit(_MAX_ACTIONS)]
    times: U8


def _old_number(variant: int) -> int:
    """The older numbering still counts two removed actions, after CreateAction."""
    return variant + 2 if variant > _FIRST_ACTIONS.index(CreateAction) else variant


def _numbered(*actions: type[StackAction]) -> Wire:
    return one_of(echoed(uvarint, u8, _old_number), dict(enumerate(actions)))


_FIRST_ACTIONS = (
    TakeAction,
    PlaceAction,
    SwapAction,
    DropAction,
    DestroyAction,
    ConsumeAction,
    CreateAction,
    LabTableCombineAction,
    BeaconPaymentAction,
    MineBlockAction,
    CraftRecipeAction,
    AutoCraftRecipeAction,
    CraftCreativeAction,
    CraftOptionalAction,
    CraftGrindstoneAction,
    CraftLoomAction,
)
_LAST_ACTIONS = (CraftUnimplementedAction, CraftResultsAction)
_action = ByVersion(
    {
        2168: _numbered(*_FIRST_ACTIONS, *_LAST_ACTIONS),
        2225: _numbered(*_FIRST_ACTIONS, CraftReservedAction, *_LAST_ACTIONS),
    }
)


@record()
class StackRequest:
    id: SVarInt
    actions: Annotated[tuple[Annotated[StackAction, _action], ...], Limit(_MAX_ACTIONS)]
    filter_strings: Annotated[tuple[str, ...], Limit(_MAX_ACTIONS)] = ()
    """Text that the player typed, such as a name on an anvil."""
    filter_cause: I32 = 0


@packet(147)
class ItemStackRequest(Packet):
    requests: Annotated[tuple[StackRequest, ...], Limit(_MAX_REQUESTS)]


@record()
class SlotResult:
    slot: U8
    hotbar_slot: U8
    """The same as `slot`."""
    count: U8
    stack_id: Annotated[SVarInt | None, AnnouncedUntil(2169)] = None
    """None for an empty slot."""
    custom_name: str = ""
    filtered_custom_name: str = ""
    durability_correction: SVarInt = 0


@record()
class ContainerResult:
    container: ContainerName
    slots: tuple[SlotResult, ...]


class StackStatus(OpenEnum):
    OK = 0
    ERROR = 1


@record()
class StackResponse:
    status: Annotated[StackStatus, u8]
    request_id: SVarInt
    containers: Annotated[tuple[ContainerResult, ...], OmittedIfEmpty(), AnnouncedUntil(2169)] = ()


@packet(148)
class ItemStackResponse(Packet):
    responses: tuple[StackResponse, ...]
