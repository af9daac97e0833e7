"""The versions that decide whether a world opens at all. docs/storage.md lists every format."""

from nbtlib import Compound, Int

from wildrock.world.storage.errors import StorageError

DATABASE_FORMAT = 1
LEVEL_FORMATS = {"wildrock": 1, "wildrock:block_updates": 1, "wildrock:stocked_land": 1}
"""Of our compounds in the level data, which go wherever the world is exported to."""


def refuse_newer(what: object, found: int, newest: int) -> None:
    if found > newest:
        raise StorageError(
            f"{what} was saved by a newer Wildrock, in format {found}; "
            f"this one reads up to format {newest}"
        )


def refuse_newer_level(what: object, level: Compound) -> None:
    """A compound that makes no sense is left for its own reader to explain."""
    for key, newest in LEVEL_FORMATS.items():
        ours = level.get(key)
        if isinstance(ours, Compound) and isinstance(found := ours.get("format"), Int):
            refuse_newer(what, int(found), newest)
