"""Things that fill two blocks: doors, tall plants and beds."""

from wildrock.server.blocks.directions import direction_of, opposite
from wildrock.server.blocks.view import BlockView
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.tables import BlockTable

_UPPER, _HEAD = "upper_block_bit", "head_piece_bit"
_WHOLE_WHEN_SMALL = ("minecraft:pitcher_crop", "minecraft:pale_moss_carpet")


def paired_names(blocks: BlockTable) -> list[str]:
    return [n for n in blocks.having(_UPPER) + blocks.having(_HEAD) if n not in _WHOLE_WHEN_SMALL]


def is_second_half(state: BlockState) -> bool:
    """Whether it is the top of something, or the head of a bed."""
    return bool(state.properties.get(_UPPER) or state.properties.get(_HEAD))


def place_of_other_half(blocks: BlockTable, pos: BlockPos, state: BlockState) -> BlockPos | None:
    """Where the rest of it belongs. None for a block that is whole by itself."""
    if state.name in _WHOLE_WHEN_SMALL or blocks.is_foreign(state):
        return None
    if _UPPER in state.properties:
        onward = Face.UP
    elif _HEAD in state.properties:
        onward = direction_of(state)
    else:
        return None
    return pos.beside(opposite(onward) if is_second_half(state) else onward)


def other_half(world: BlockView, pos: BlockPos, state: BlockState) -> BlockPos | None:
    """Where the rest of it is, if it is there."""
    blocks = world.tables.blocks
    other = place_of_other_half(blocks, pos, state)
    if other is None:
        return None
    there = world.get_block(other)
    fits = there.name == state.name and is_second_half(there) != is_second_half(state)
    return other if fits and place_of_other_half(blocks, other, there) == pos else None


def parts_of(blocks: BlockTable, pos: BlockPos, state: BlockState) -> dict[BlockPos, BlockState]:
    """Every block that placing this one sets."""
    other = place_of_other_half(blocks, pos, state)
    if other is None:
        return {pos: state}
    half = _UPPER if _UPPER in state.properties else _HEAD
    return {pos: state, other: blocks.changed(state, {half: not is_second_half(state)})}
