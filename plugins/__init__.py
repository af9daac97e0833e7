"""The API that plugin authors see, beside `wildrock.entity` and `wildrock.world`."""

from wildrock.plugins.commands import CommandError, Sender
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
from wildrock.plugins.info import PluginInfo
from wildrock.plugins.interfaces import Inventory, Player, Server
from wildrock.plugins.nature_events import Explosion
from wildrock.plugins.parameters import BlockId, EntityId, ItemId, Range, RestOfLine
from wildrock.plugins.plugin import Plugin
from wildrock.plugins.tasks.task import Task

__all__ = [
    "BlockBreak",
    "BlockId",
    "BlockPlace",
    "BlockUse",
    "CommandError",
    "EntityId",
    "Explosion",
    "Inventory",
    "ItemDrop",
    "ItemId",
    "ItemUse",
    "Player",
    "PlayerChat",
    "PlayerCommand",
    "PlayerJoin",
    "PlayerMove",
    "PlayerQuit",
    "PlayerRespawn",
    "Plugin",
    "PluginInfo",
    "Range",
    "RestOfLine",
    "Sender",
    "Server",
    "Task",
]
