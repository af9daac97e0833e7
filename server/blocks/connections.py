"""Blocks that take their shape from their neighbours: fences, panes, walls, gates and stairs."""

from enum import Enum, auto
from functools import cache

from wildrock.server.blocks.directions import (
    CARDINAL,
    CLOCKWISE,
    EAST_FIRST,
    axis_of,
    direction_of,
    left_of,
    opposite,
    right_of,
    word_for,
)
from wildrock.server.blocks.surfaces import covers, is_firm
from wildrock.server.blocks.view import BlockView
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.tables.states import PropertyValue


class Joiner(Enum):
    FENCE = auto()
    BRICK_FENCE = auto()
    PANE = auto()
    WALL = auto()
    GATE = auto()
    STAIRS = auto()


_ENDINGS = {
    "nether_brick_fence": Joiner.BRICK_FENCE,
    "_fence": Joiner.FENCE,
    "_pane": Joiner.PANE,
    "_bars": Joiner.PANE,
    "_wall": Joiner.WALL,
    "fence_gate": Joiner.GATE,
    "_stairs": Joiner.STAIRS,
}
_JOINS = {
    Joiner.FENCE: (Joiner.FENCE, Joiner.GATE),
    Joiner.BRICK_FENCE: (Joiner.BRICK_FENCE, Joiner.GATE),
    Joiner.PANE: (Joiner.PANE, Joiner.WALL),
    Joiner.WALL: (Joiner.WALL, Joiner.PANE, Joiner.GATE),
}
_SHUNNED = ("leaves", "leaves_flowered", "pumpkin", "melon_block", "shulker_box", "barrier")
_RAISES_A_POST = ("torch", "standing_sign", "standing_banner", "pressure_plate")
_OVER_THE_POST = (0.5, 0.5)
_OVER_THE_ARM = {
    Face.NORTH: (0.5, 0.02),
    Face.SOUTH: (0.5, 0.98),
    Face.WEST: (0.02, 0.5),
    Face.EAST: (0.98, 0.5),
}


@cache
def joiner_of(name: str) -> Joiner | None:
    return next((joiner for end, joiner in _ENDINGS.items() if name.endswith(end)), None)


def joined(world: BlockView, pos: BlockPos, block: BlockState) -> BlockState:
    """The block as it would fit there. It need not be there yet."""
    blocks, joiner = world.tables.blocks, joiner_of(block.name)
    if joiner is None or blocks.is_foreign(block):
        return block
    if joiner is Joiner.STAIRS:
        return blocks.changed(block, {"minecraft:corner": _corner(world, pos, block)})
    if joiner is Joiner.GATE:
        side = right_of(direction_of(block))
        ends = (world.get_block(pos.beside(end)) for end in (side, opposite(side)))
        return blocks.changed(block, in_wall_bit=Joiner.WALL in (joiner_of(b.name) for b in ends))
    arms = {side for side in CLOCKWISE if _joins(joiner, world.get_block(pos.beside(side)), side)}
    if joiner is Joiner.WALL:
        return blocks.changed(block, _wall(arms, world.get_block(pos.beside(Face.UP))))
    return blocks.changed(
        block, {f"minecraft:connection_{word_for(side)}": side in arms for side in CLOCKWISE}
    )


def _joins(joiner: Joiner, neighbour: BlockState, side: Face) -> bool:
    theirs = joiner_of(neighbour.name)
    if theirs not in _JOINS[joiner]:
        return is_firm(neighbour, opposite(side)) and not neighbour.name.endswith(_SHUNNED)
    if theirs is Joiner.GATE and CARDINAL in neighbour.properties:
        return axis_of(direction_of(neighbour)) != axis_of(side)
    return True


def _wall(arms: set[Face], above: BlockState) -> dict[str, PropertyValue]:
    """An arm rises to meet what rests on it. Only a plain straight run has no post."""
    tall = {side for side in arms if covers(above, Face.DOWN, _OVER_THE_ARM[side])}
    straight = len(arms) == 2 and all(opposite(side) in arms for side in arms)
    hidden = any(opposite(side) in tall for side in tall)
    loaded = covers(above, Face.DOWN, _OVER_THE_POST) or above.name.endswith(_RAISES_A_POST)
    post = not straight or bool(above.properties.get("wall_post_bit")) or (loaded and not hidden)
    properties: dict[str, PropertyValue] = {"wall_post_bit": post}
    for side in CLOCKWISE:
        height = "tall" if side in tall else "short" if side in arms else "none"
        properties[f"wall_connection_type_{word_for(side)}"] = height
    return properties


def _corner(world: BlockView, pos: BlockPos, stairs: BlockState) -> str:
    """Stairs turn to meet crosswise ones before or behind, unless they continue a straight run."""

    def ascent_at(side: Face) -> Face | None:
        other = world.get_block(pos.beside(side)).properties
        same_half = other.get("upside_down_bit") == stairs.properties["upside_down_bit"]
        if same_half and "weirdo_direction" in other:
            return EAST_FIRST[int(other["weirdo_direction"])]
        return None

    ascent = EAST_FIRST[int(stairs.properties["weirdo_direction"])]
    for shape, side in (("outer", ascent), ("inner", opposite(ascent))):
        turn = ascent_at(side)
        if turn is None or axis_of(turn) == axis_of(ascent):
            continue
        if ascent_at(opposite(turn) if shape == "outer" else turn) is not ascent:
            return f"{shape}_{'left' if turn is left_of(ascent) else 'right'}"
    return "none"
