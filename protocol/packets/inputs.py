"""What a player does from tick to tick."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet, record
from wildrock.protocol.codec.marks import AnnouncedUntil, Limit, OmittedIfEmpty
from wildrock.protocol.codec.types import (
    ZERO,
    BlockPos,
    RuntimeId,
    SVarInt,
    Tick,
    UniqueId,
    UVarInt,
    Vec2,
    Vec3,
)
from wildrock.protocol.codec.wires import svarint, u8, uvarint
from wildrock.protocol.packets.stack_requests import StackRequest
from wildrock.protocol.packets.transactions import LegacyRequest, UseItem

__all__ = [
    "BlockAction",
    "InputFlag",
    "InputMode",
    "Interact",
    "InteractAction",
    "ItemInteraction",
    "PlayerAction",
    "PlayerActionType",
    "PlayerAuthInput",
]

_MAX_FLAGS = 128
_MAX_BLOCK_ACTIONS = 100
_CROSSHAIR = 1


class InputFlag(OpenEnum):
    JUMPING = 6
    SNEAKING = 8
    UP = 10
    DOWN = 11
    LEFT = 12
    RIGHT = 13
    SPRINTING = 20
    START_SPRINTING = 25
    STOP_SPRINTING = 26
    START_SNEAKING = 27
    STOP_SNEAKING = 28
    START_SWIMMING = 29
    STOP_SWIMMING = 30
    START_JUMPING = 31
    START_GLIDING = 32
    STOP_GLIDING = 33
    PERFORM_ITEM_INTERACTION = 34
    PERFORM_BLOCK_ACTIONS = 35
    PERFORM_ITEM_STACK_REQUEST = 36
    HANDLED_TELEPORT = 37
    EMOTING = 38
    MISSED_SWING = 39
    START_CRAWLING = 40
    STOP_CRAWLING = 41
    START_FLYING = 42
    STOP_FLYING = 43
    IN_PREDICTED_VEHICLE = 45
    HORIZONTAL_COLLISION = 49
    VERTICAL_COLLISION = 50
    START_USING_ITEM = 53


class InputMode(OpenEnum):
    UNKNOWN = 0
    MOUSE = 1
    TOUCH = 2
    GAME_PAD = 3


class PlayerActionType(OpenEnum):
    START_BREAK = 0
    ABORT_BREAK = 1
    STOP_BREAK = 2
    DROP_ITEM = 4
    START_SLEEPING = 5
    STOP_SLEEPING = 6
    RESPAWN = 7
    JUMP = 8
    START_SPRINT = 9
    STOP_SPRINT = 10
    START_SNEAK = 11
    STOP_SNEAK = 12
    CREATIVE_DESTROY_BLOCK = 13
    DIMENSION_CHANGE_DONE = 14
    CRACK_BREAK = 18
    PREDICT_DESTROY_BLOCK = 26
    """The client has already removed the block. Refuse with UpdateBlock."""
    CONTINUE_DESTROY_BLOCK = 27
    """The player has moved on to another block: treat it as a start."""
    START_ITEM_USE_ON = 28
    STOP_ITEM_USE_ON = 29
    HANDLED_TELEPORT = 30
    MISSED_SWING = 31
    START_FLYING = 34
    STOP_FLYING = 35
    START_USING_ITEM = 37


@record()
class BlockAction:
    action: Annotated[PlayerActionType, svarint]
    position: BlockPos
    face: SVarInt = 0


@record(kw_only=True)
class ItemInteraction:
    legacy: LegacyRequest = LegacyRequest()
    use: Annotated[UseItem, AnnouncedUntil(2169)]


@packet(144, kw_only=True)
class PlayerAuthInput(Packet):
    """Sent every tick. Any float may be NaN, as the position can be after a teleport."""

    pitch: float = 0.0
    yaw: float = 0.0
    position: Vec3
    """Of the eyes, or with IN_PREDICTED_VEHICLE of the vehicle's feet."""
    move: Vec2 = (0.0, 0.0)
    """Left and forwards, each from -1 to 1."""
    head_yaw: float = 0.0
    flags: Annotated[
        frozenset[Annotated[InputFlag, svarint]], Limit(_MAX_FLAGS), AnnouncedUntil(2169)
    ] = frozenset()
    input_mode: Annotated[InputMode, uvarint] = InputMode.MOUSE
    play_mode: UVarInt = 0
    interaction_model: SVarInt = _CROSSHAIR
    interact_pitch: float = 0.0
    interact_yaw: float = 0.0
    tick: Tick = 0
    velocity: Vec3 = ZERO
    item_interaction: Annotated[ItemInteraction | None, AnnouncedUntil(2169)] = None
    stack_request: Annotated[StackRequest | None, AnnouncedUntil(2169)] = None
    block_actions: Annotated[
        tuple[BlockAction, ...], Limit(_MAX_BLOCK_ACTIONS), OmittedIfEmpty(), AnnouncedUntil(2169)
    ] = ()
    vehicle_rotation: Annotated[Vec2 | None, AnnouncedUntil(2169)] = None
    vehicle_unique_id: Annotated[UniqueId | None, AnnouncedUntil(2169)] = None
    analogue_move: Vec2 = (0.0, 0.0)
    camera_direction: Vec3 = ZERO
    raw_move: Vec2 = (0.0, 0.0)


@packet(36)
class PlayerAction(Packet):
    runtime_id: RuntimeId
    action: Annotated[PlayerActionType, svarint]
    position: BlockPos = (0, 0, 0)
    result_position: BlockPos = (0, 0, 0)
    face: SVarInt = 0


class InteractAction(OpenEnum):
    LEAVE_VEHICLE = 3
    MOUSE_OVER = 4
    OPEN_NPC = 5
    OPEN_INVENTORY = 6


@packet(33)
class Interact(Packet):
    action: Annotated[InteractAction, u8]
    target_runtime_id: RuntimeId
    position: Vec3 | None = None
