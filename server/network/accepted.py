"""The packets that are decoded when a client sends them. Every other id is skipped unread."""

from wildrock.protocol import packets
from wildrock.protocol.login import LOGIN_PACKETS

_FOR_THE_LOG = (packets.Disconnect, packets.PacketViolationWarning)

_TO_ECHO = (packets.NetworkStackLatency,)

_FOR_THE_WORLD = (
    packets.Animate,
    packets.BlockPickRequest,
    packets.BossEvent,
    packets.CommandRequest,
    packets.ContainerClose,
    packets.Interact,
    packets.InventoryTransaction,
    packets.ItemStackRequest,
    packets.MobEquipment,
    packets.ModalFormResponse,
    packets.MovePlayer,
    packets.PlayerAction,
    packets.PlayerAuthInput,
    packets.PlayerHotbar,
    packets.RequestAbility,
    packets.RequestChunkRadius,
    packets.Respawn,
    packets.ServerboundLoadingScreen,
    packets.SetDefaultGameType,
    packets.SetDifficulty,
    packets.SetLocalPlayerAsInitialized,
    packets.SetPlayerGameType,
    packets.Text,
)

ACCEPTED_IN_LOGIN = frozenset(kind.ID for kind in LOGIN_PACKETS + _FOR_THE_LOG)
ACCEPTED_IN_PLAY = frozenset(kind.ID for kind in _FOR_THE_WORLD + _FOR_THE_LOG + _TO_ECHO)
