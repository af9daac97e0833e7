"""Annotations for the parameters of commands, where Python's own types do not say enough."""

from enum import Enum, auto
from typing import Annotated


class TextKind(Enum):
    ITEM = auto()
    BLOCK = auto()
    ENTITY = auto()
    REST_OF_LINE = auto()


ItemId = Annotated[str, TextKind.ITEM]
"""An item that exists, given to the function in full: "minecraft:stick"."""
BlockId = Annotated[str, TextKind.BLOCK]
EntityId = Annotated[str, TextKind.ENTITY]
"""A type that can be summoned."""
RestOfLine = Annotated[str, TextKind.REST_OF_LINE]
"""All that is left, exactly as it was typed."""
