"""The API that plugin authors see, beside `wildrock.entity` and `wildrock.world`."""

from wildrock.plugins.events import (
    BlockBreak,
    BlockPlace,
    BlockUse,
    ItemDrop,
    ItemUse,
    PlayerChat,
    PlayerCommand,
    PlayerJoin,
    PlayerMove,
    PlayerQuit,
    PlayerRespawn,
)
from wildrock.plugins.interfaces import Inventory, Player, Server
from wildrock.plugins.nature_events import Explosion
from wildrock.plugins.plugin import Plugin

__all__ = [
    "BlockBreak",
    "BlockPlace",
    "BlockUse",
    "Explosion",
    "Inventory",
    "ItemDrop",
    "ItemUse",
    "Player",
    "PlayerChat",
    "PlayerCommand",
    "PlayerJoin",
    "PlayerMove",
    "PlayerQuit",
    "PlayerRespawn",
    "Plugin",
    "Server",
]
