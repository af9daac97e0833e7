"""Who is playing, what they may do, and how they die and come back."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, one_of, packet, record
from wildrock.protocol.codec.marks import Since
from wildrock.protocol.codec.types import (
    I32,
    I64,
    U8,
    U16,
    Colour,
    RuntimeId,
    SVarInt,
    Tick,
    UniqueId,
    Uuid,
    Vec3,
)
from wildrock.protocol.codec.wires import Mapped, echoed, svarint, u8, u32, uvarint
from wildrock.protocol.packets.skins import Skin

__all__ = [
    "DEFAULT_PLATFORM",
    "Abilities",
    "Ability",
    "AbilityLayer",
    "CommandPermission",
    "DeathInfo",
    "PlayerList",
    "PlayerListAdd",
    "PlayerListRemove",
    "PlayerPermission",
    "RequestAbility",
    "Respawn",
    "RespawnState",
    "SetDefaultGameType",
    "SetPlayerGameType",
    "UpdateAbilities",
    "UpdateAdventureSettings",
    "UpdatePlayerGameType",
]

DEFAULT_PLATFORM = 1
"""Android. Clients disconnect over a platform that they do not know, so none is passed on."""
_WHITE = 0xFFFFFFFF
_BASE_LAYER = 1
_BOOLEAN_VALUE = 1


@record(kw_only=True)
class PlayerListAdd:
    uuid: Uuid
    unique_id: UniqueId
    name: str
    xuid: str = ""
    play_fab_id: Annotated[str, Since(2225)] = ""
    platform_chat_id: str = ""
    platform: I32 = DEFAULT_PLATFORM
    skin: Skin
    teacher: bool = False
    host: bool = False
    sub_client: bool = False
    colour: Colour = _WHITE


@record()
class PlayerListRemove:
    uuid: Uuid


# The variant is followed by an older number for the same thing, which runs the other way.
_list_change = one_of(
    echoed(uvarint, u8, lambda variant: 1 - variant), {0: PlayerListRemove, 1: PlayerListAdd}
)


@packet(63)
class PlayerList(Packet):
    entries: tuple[Annotated[PlayerListAdd | PlayerListRemove, _list_change], ...]


class PlayerPermission(OpenEnum):
    VISITOR = 0
    MEMBER = 1
    OPERATOR = 2
    CUSTOM = 3


class CommandPermission(OpenEnum):
    ANY = 0
    GAME_DIRECTORS = 1
    ADMIN = 2
    HOST = 3
    OWNER = 4
    INTERNAL = 5


class Ability(OpenEnum):
    BUILD = 0
    MINE = 1
    DOORS_AND_SWITCHES = 2
    OPEN_CONTAINERS = 3
    ATTACK_PLAYERS = 4
    ATTACK_MOBS = 5
    OPERATOR_COMMANDS = 6
    TELEPORT = 7
    INVULNERABLE = 8
    FLYING = 9
    MAY_FLY = 10
    INSTANT_BUILD = 11
    LIGHTNING = 12
    FLY_SPEED = 13
    WALK_SPEED = 14
    MUTED = 15
    WORLD_BUILDER = 16
    NO_CLIP = 17
    PRIVILEGED_BUILDER = 18
    VERTICAL_FLY_SPEED = 19


_ability_bits = Mapped(
    u32,
    lambda bits: frozenset(Ability(bit) for bit in range(bits.bit_length()) if bits >> bit & 1),
    lambda abilities: sum(1 << ability for ability in abilities),
)


@record(kw_only=True)
class AbilityLayer:
    kind: U16 = _BASE_LAYER
    """Layer 2 is the spectator's, which overrides the base."""
    decided: Annotated[frozenset[Ability], _ability_bits] = frozenset(Ability)
    """The abilities that this layer has a say in."""
    granted: Annotated[frozenset[Ability], _ability_bits] = frozenset()
    fly_speed: float = 0.05
    vertical_fly_speed: float = 1.0
    walk_speed: float = 0.1
    """0 freezes the player."""


@record()
class Abilities:
    unique_id: I64
    permission: Annotated[PlayerPermission, u8] = PlayerPermission.MEMBER
    command_permission: Annotated[CommandPermission, u8] = CommandPermission.ANY
    layers: tuple[AbilityLayer, ...] = (AbilityLayer(),)


@packet(187)
class UpdateAbilities(Packet):
    abilities: Abilities


@packet(184, kw_only=True)
class RequestAbility(Packet):
    ability: Annotated[Ability, svarint]
    value_type: U8 = _BOOLEAN_VALUE
    """Whether `enabled` (1) or `amount` (2) is meant. Both are always sent."""
    enabled: bool = False
    amount: float = 0.0


@packet(188)
class UpdateAdventureSettings(Packet):
    no_attacking_mobs: bool = False
    no_attacks_by_mobs: bool = False
    immutable_world: bool = False
    show_name_tags: bool = True
    auto_jump: bool = True


@packet(62)
class SetPlayerGameType(Packet):
    """The receiver's own game mode. A client sends it to ask for one."""

    game_mode: SVarInt


@packet(151)
class UpdatePlayerGameType(Packet):
    game_mode: SVarInt
    unique_id: UniqueId
    tick: Tick = 0


@packet(105)
class SetDefaultGameType(Packet):
    game_mode: SVarInt


class RespawnState(OpenEnum):
    SEARCHING = 0
    SERVER_READY = 1
    CLIENT_READY = 2


@packet(45)
class Respawn(Packet):
    position: Vec3
    """Of the eyes."""
    state: Annotated[RespawnState, u8]
    runtime_id: RuntimeId


@packet(189)
class DeathInfo(Packet):
    """The line on the death screen: plain text, or a translation key and its parameters."""

    cause: str
    parameters: tuple[str, ...] = ()
