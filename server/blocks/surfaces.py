"""Whether a side of a block can bear something, judged by its collision shape."""

from functools import cache

from wildrock.server.blocks.directions import opposite
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.geometry import Box
from wildrock.world.world import World

_CORNERS = ((0.02, 0.02), (0.02, 0.98), (0.98, 0.02), (0.98, 0.98))
_CENTRE = (0.5, 0.5)
_AXIS_OF_FACE = (1, 1, 2, 2, 0, 0)
_SOFT_CUBES = ("minecraft:soul_sand", "minecraft:mud")
"""Feet sink into these, but they are whole blocks to build on."""


def is_firm(block: BlockState, face: Face) -> bool:
    """Whether this side is flat from edge to edge."""
    decked = block.name == "minecraft:scaffolding" and face is Face.UP
    return decked or all(covers(block, face, corner) for corner in _CORNERS)


def bears_a_post(block: BlockState, face: Face) -> bool:
    """Whether the middle of this side is there, as on top of a fence."""
    return covers(block, face, _CENTRE) or is_firm(block, face)


def is_firm_towards(world: World, pos: BlockPos, side: Face) -> bool:
    """Whether the neighbour on this side turns a firm face to us."""
    return is_firm(world.get_block(pos.beside(side)), opposite(side))


def covers(block: BlockState, face: Face, point: tuple[float, float]) -> bool:
    """The point is on that side, by the two other coordinates in the order x, y, z."""
    return block.name in _SOFT_CUBES or _covers(block.boxes, face, point)


@cache
def _covers(boxes: tuple[Box, ...], face: Face, point: tuple[float, float]) -> bool:
    spot = list(point)
    spot.insert(_AXIS_OF_FACE[face], face & 1)
    return any(all(box[i] <= spot[i] <= box[i + 3] for i in range(3)) for box in boxes)
