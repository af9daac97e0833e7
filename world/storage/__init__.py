"""A world on disk: one SQLite database that holds Bedrock's own keys and records."""

from wildrock.world.storage.actors import Record
from wildrock.world.storage.errors import StorageError
from wildrock.world.storage.store import WorldStore

__all__ = ["Record", "StorageError", "WorldStore"]
