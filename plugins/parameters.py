"""Annotations for the parameters of commands, where Python's own types do not say enough."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated


@dataclass(frozen=True, slots=True)
class Range:
    """Bounds a number in a command or a configuration: `Annotated[int, Range(1, 20)]`."""

    low: float = -(2**31)
    high: float = 2**31 - 1

    def __post_init__(self) -> None:
        if not self.low <= self.high:
            raise ValueError(f"a Range goes from low to high, not from {self.low} to {self.high}")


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
