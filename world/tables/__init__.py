"""What the game has: blocks, items, and how each supported version numbers them."""

from wildrock.world.tables.blocks import BlockTable
from wildrock.world.tables.game import GameTables, load_tables
from wildrock.world.tables.items import ItemTable, ItemType
from wildrock.world.tables.states import BlockState, Drop, Trait
from wildrock.world.tables.versions import VersionTables

__all__ = [
    "BlockState",
    "BlockTable",
    "Drop",
    "GameTables",
    "ItemTable",
    "ItemType",
    "Trait",
    "VersionTables",
    "load_tables",
]
