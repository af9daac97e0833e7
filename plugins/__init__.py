"""The API that plugin authors see, beside `wildrock.entity` and `wildrock.world`."""

from wildrock.plugins.commands import CommandError, Sender
from wildrock.plugins.displays import Bar, Scoreboard
from wildrock.plugins.events import (
    BlockBreak,
    BlockPlace,
    BlockUse,
    ItemCraft,
    ItemDrop,
    ItemUse,
    PlayerChat,
    PlayerCommand,
    PlayerDeath,
    PlayerEat,
    PlayerGameMode,
    PlayerJoin,
    PlayerLogin,
    PlayerMove,
    PlayerQuit,
    PlayerRespawn,
    PlayerSleep,
    PlayerTeleport,
    ServerStart,
    ServerStop,
    WorldSave,
)
from wildrock.plugins.form_fields import Dropdown, Field, Slider, TextInput, Toggle
from wildrock.plugins.forms import Answers, Button, CustomForm, Dismissal, Form, Menu, Question
from wildrock.plugins.info import PluginInfo
from wildrock.plugins.interfaces import Container, Inventory, Player, Server, Slots
from wildrock.plugins.nature_events import Explosion
from wildrock.plugins.parameters import BlockId, EntityId, ItemId, RestOfLine
from wildrock.plugins.plugin import Plugin
from wildrock.plugins.tasks.task import Task
from wildrock.world.ranges import Range

__all__ = [
    "Answers",
    "Bar",
    "BlockBreak",
    "BlockId",
    "BlockPlace",
    "BlockUse",
    "Button",
    "CommandError",
    "Container",
    "CustomForm",
    "Dismissal",
    "Dropdown",
    "EntityId",
    "Explosion",
    "Field",
    "Form",
    "Inventory",
    "ItemCraft",
    "ItemDrop",
    "ItemId",
    "ItemUse",
    "Menu",
    "Player",
    "PlayerChat",
    "PlayerCommand",
    "PlayerDeath",
    "PlayerEat",
    "PlayerGameMode",
    "PlayerJoin",
    "PlayerLogin",
    "PlayerMove",
    "PlayerQuit",
    "PlayerRespawn",
    "PlayerSleep",
    "PlayerTeleport",
    "Plugin",
    "PluginInfo",
    "Question",
    "Range",
    "RestOfLine",
    "Scoreboard",
    "Sender",
    "Server",
    "ServerStart",
    "ServerStop",
    "Slider",
    "Slots",
    "Task",
    "TextInput",
    "Toggle",
    "WorldSave",
]
