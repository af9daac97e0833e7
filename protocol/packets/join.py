"""Entering the world."""

from typing import Annotated

from wildrock.protocol.codec.declare import OpenEnum, Packet, packet
from wildrock.protocol.codec.marks import Counted, Since
from wildrock.protocol.codec.types import (
    EMPTY_NBT,
    I16,
    I32,
    I64,
    NIL_UUID,
    U8,
    U32,
    U64,
    BlockPos,
    Nbt,
    RuntimeId,
    SVarInt,
    UniqueId,
    Unused,
    Uuid,
    UVarInt,
    Vec3,
)
from wildrock.protocol.codec.wires import svarint, u8, u32
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.packets.login import Experiment
from wildrock.protocol.packets.players import PlayerPermission
from wildrock.protocol.packets.world import GameRule

__all__ = [
    "LoadingScreen",
    "NetworkStackLatency",
    "ServerboundLoadingScreen",
    "SetLocalPlayerAsInitialized",
    "StartGame",
]

_INFINITE_WORLD = 1
_PUBLIC = 4


@packet(11, kw_only=True)
class StartGame(Packet):
    unique_id: UniqueId
    runtime_id: RuntimeId
    game_mode: SVarInt = 0
    """Join a spectator in another mode, and switch afterwards."""
    position: Vec3
    """Of the eyes."""
    pitch: float = 0.0
    yaw: float = 0.0

    seed: I64 = 0
    spawn_biome_type: I16 = 0
    custom_biome_name: str = ""
    dimension: SVarInt = 0
    generator: SVarInt = _INFINITE_WORLD
    world_game_mode: SVarInt = 0
    hardcore: bool = False
    difficulty: SVarInt = 1
    world_spawn: BlockPos = (0, 0, 0)
    achievements_disabled: bool = True
    editor_world_type: SVarInt = 0
    created_in_editor: bool = False
    exported_from_editor: bool = False
    editor_migration_version: Annotated[U8, Since(2225)] = 0
    day_cycle_lock_time: SVarInt = 0
    education_offer: UVarInt = 0
    education_features: bool = False
    education_product_id: str = ""
    rain_level: float = 0.0
    lightning_level: float = 0.0
    confirmed_platform_locked_content: bool = False
    multiplayer: bool = True
    lan_broadcast: bool = True
    xbox_live_broadcast_mode: SVarInt = _PUBLIC
    platform_broadcast_mode: SVarInt = _PUBLIC
    commands_enabled: bool = True
    texture_packs_required: bool = False
    game_rules: tuple[GameRule, ...] = ()
    experiments: Annotated[tuple[Experiment, ...], Counted(u32)] = ()
    experiments_previously_toggled: bool = False
    bonus_chest: bool = False
    start_with_map: bool = False
    permission: Annotated[PlayerPermission, u8] = PlayerPermission.MEMBER
    tick_distance: I32 = 4
    locked_behaviour_pack: bool = False
    locked_texture_pack: bool = False
    from_locked_world_template: bool = False
    gamertags_only: bool = False
    from_world_template: bool = False
    world_template_settings_locked: bool = False
    only_v1_villagers: bool = False
    persona_disabled: bool = False
    custom_skins_disabled: bool = False
    emote_chat_muted: bool = False
    base_game_version: str = "*"
    limited_world_width: I32 = 0
    limited_world_depth: I32 = 0
    new_nether: bool = True
    education_button_name: str = ""
    education_link: str = ""
    force_experimental_gameplay: Unused = None
    chat_restriction: U8 = 0
    player_interactions_disabled: bool = False
    editor_connection_policy: SVarInt = 0
    anonymous_block_drops_in_editor: bool = False

    level_id: str = ""
    world_name: str = ""
    template_content_identity: str = ""
    trial: bool = False
    rewind_history_size: SVarInt = 0
    server_authoritative_block_breaking: bool = True
    current_tick: I64 = 0
    """The age of the world. SetTime gives the time of day."""
    enchantment_seed: SVarInt = 0
    custom_blocks: Unused = None
    multiplayer_correlation_id: str = ""
    server_authoritative_inventory: bool = True
    server_version: str = ""
    player_properties: Nbt = EMPTY_NBT
    block_state_checksum: U64 = 0
    """0 skips the check."""
    world_template_id: Uuid = NIL_UUID
    client_side_generation: bool = False
    block_ids_are_hashes: bool = True
    server_authoritative_sound: bool = False
    join_information: Unused = None
    server_id: str = ""
    scenario_id: str = ""
    world_id: str = ""
    owner_id: str = ""

    def validate(self) -> None:
        if not self.base_game_version:
            raise ProtocolError('the base game version may be "*", but not empty')


class LoadingScreen(OpenEnum):
    START = 1
    END = 2


@packet(312)
class ServerboundLoadingScreen(Packet):
    kind: Annotated[LoadingScreen, svarint]
    screen_id: U32 | None = None


@packet(115)
class NetworkStackLatency(Packet):
    """A ping that queues with the game's other packets. Its answer has the same timestamp."""

    timestamp: U64
    needs_response: bool = False


@packet(113)
class SetLocalPlayerAsInitialized(Packet):
    runtime_id: RuntimeId
