"""The shapes of doors. The package gives one shape for all of a door's states."""

from collections.abc import Mapping

from wildrock.world.geometry import Box
from wildrock.world.tables.states import PropertyValue

_THICKNESS = 0.1825
_CLOCKWISE = ("north", "east", "south", "west")
_LEAF_ON_SIDE = (
    Box(0.0, 0.0, 0.0, 1.0, 1.0, _THICKNESS),
    Box(1 - _THICKNESS, 0.0, 0.0, 1.0, 1.0, 1.0),
    Box(0.0, 0.0, 1 - _THICKNESS, 1.0, 1.0, 1.0),
    Box(0.0, 0.0, 0.0, _THICKNESS, 1.0, 1.0),
)


def door_shape(properties: Mapping[str, PropertyValue]) -> tuple[Box, ...]:
    """A shut leaf is a quarter turn clockwise from the stored direction, and swings either way."""
    side = _CLOCKWISE.index(str(properties["minecraft:cardinal_direction"])) + 1
    if properties["open_bit"]:
        side += -1 if properties["door_hinge_bit"] else 1
    return (_LEAF_ON_SIDE[side % len(_CLOCKWISE)],)
