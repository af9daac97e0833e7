"""The game's LevelDB databases, read or written once from end to end."""

from wildrock.world.leveldb.coding import DatabaseError
from wildrock.world.leveldb.reader import Database
from wildrock.world.leveldb.writer import database_files

__all__ = ["Database", "DatabaseError", "database_files"]
