"""The layout of the data files, which the generator writes. Each is read when first needed."""

import lzma
from collections.abc import Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import msgspec

from wildrock.world.tables.states import PropertyValue


class Successor(NamedTuple):
    name: str
    properties: dict[str, PropertyValue]
    """Without those that depend on its neighbours."""
    since: int | None
    """If the old spelling is still in use: the version from which it has meant what it does now."""


BlockChanges = dict[str, Successor]
"""By `spell`."""
ItemChanges = dict[str, dict[int, str]]
"""By old name, then by damage value, which the new name replaces, or else by ANY_DAMAGE."""

ANY_DAMAGE = -1
NUMBERED = "val"
"""Before 1.13 a state was a name and a number. That is spelled as a property of this name."""

_SUFFIX = ".msgpack.xz"


def spell(name: str, properties: Mapping[str, PropertyValue]) -> str:
    values = (f"{k}={v if isinstance(v, str) else int(v)}" for k, v in sorted(properties.items()))
    return " ".join((name, *values))


@cache
def block_changes() -> BlockChanges:
    return msgspec.msgpack.decode(_read("blocks"), type=BlockChanges)


@cache
def item_changes() -> ItemChanges:
    return msgspec.msgpack.decode(_read("items"), type=ItemChanges)


def write_file(folder: Path, name: str, changes: BlockChanges | ItemChanges) -> None:
    packed = msgspec.msgpack.encode(dict(sorted(changes.items())))
    (folder / (name + _SUFFIX)).write_bytes(lzma.compress(packed))


def _read(name: str) -> bytes:
    path = resources.files("wildrock.world.upgrade") / "data" / (name + _SUFFIX)
    return lzma.decompress(path.read_bytes())
