"""How the blocks that we only show join up: redstone dust, trip wire and chorus plants."""

from wildrock.server.blocks.directions import CARDINAL, CLOCKWISE, axis_of, direction_of, word_for
from wildrock.server.blocks.view import BlockView
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.tables import Trait

_DUST = "minecraft:redstone_wire"
_CHORUS = ("minecraft:chorus_plant", "minecraft:chorus_flower")
_TRIP_WIRE = ("minecraft:trip_wire", "minecraft:tripwire_hook")
_TAKES_DUST = (
    *("redstone_wire", "redstone_torch", "redstone_block", "lever", "_button", "pressure_plate"),
    *("comparator", "detector_rail", "daylight_detector", "daylight_detector_inverted", "target"),
    *("tripwire_hook", "trapped_chest", "lectern", "sculk_sensor", "lightning_rod"),
)


def wired(view: BlockView, pos: BlockPos, block: BlockState) -> BlockState:
    """Any other block comes back as it is."""
    changed = view.tables.blocks.changed
    if block.name == _DUST:
        return changed(block, {f"redstone_{word_for(s)}": _dust(view, pos, s) for s in CLOCKWISE})
    if block.name == _TRIP_WIRE[0]:
        joins = dict.fromkeys(CLOCKWISE, _TRIP_WIRE)
    elif block.name == _CHORUS[0]:
        joins = dict.fromkeys(Face, _CHORUS) | {Face.DOWN: (_CHORUS[0], "minecraft:end_stone")}
    else:
        return block
    return changed(
        block,
        {
            f"minecraft:connection_{word_for(side)}": view.get_block(pos.beside(side)).name in names
            for side, names in joins.items()
        },
    )


def _dust(view: BlockView, pos: BlockPos, side: Face) -> str:
    beside = pos.beside(side)
    neighbour = view.get_block(beside)
    if neighbour.name.endswith("repeater") and CARDINAL in neighbour.properties:
        return "side" if axis_of(direction_of(neighbour)) == axis_of(side) else "none"
    if neighbour.name.endswith(_TAKES_DUST):
        return "side"
    covered = Trait.FULL_CUBE in view.get_block(pos.beside(Face.UP)).traits
    is_cube = Trait.FULL_CUBE in neighbour.traits
    if not covered and view.get_block(beside.beside(Face.UP)).name == _DUST:
        return "up" if is_cube else "side"
    descends = not is_cube and view.get_block(beside.beside(Face.DOWN)).name == _DUST
    return "side" if descends else "none"
