"""What a client is told of, beyond what its version of the game has."""

from typing import NamedTuple


class Egg(NamedTuple):
    name: str
    shown_as: str | None = None
    """The game's egg that stands for it, under its own `title`. None registers a new item."""
    title: str = ""


class Additions(NamedTuple):
    models: frozenset[str] = frozenset()
    """The custom entity types that the client can draw."""
    eggs: tuple[Egg, ...] = ()
