"""What a client is told of, beyond what its version of the game has."""

from enum import IntEnum
from typing import NamedTuple


class Egg(NamedTuple):
    name: str
    shown_as: str | None = None
    """The game's egg that stands for it, under its own `title`. None registers a new item."""
    title: str = ""


class PropertyKind(IntEnum):
    INT = 0
    FLOAT = 1
    BOOL = 2
    ENUM = 3


class SyncedProperty(NamedTuple):
    name: str
    kind: PropertyKind
    values: tuple[str, ...] = ()
    """An enum's, in the game's order."""
    bounds: tuple[float, float] = (0, 1)


class Additions(NamedTuple):
    models: frozenset[str] = frozenset()
    """The custom entity types that the client can draw."""
    eggs: tuple[Egg, ...] = ()
    properties: tuple[tuple[str, tuple[SyncedProperty, ...]], ...] = ()
    """Entity types, and their properties in the order in which packets number them."""


NO_ADDITIONS = Additions()
