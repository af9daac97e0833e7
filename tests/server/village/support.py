"""Houses."""

from tests.entity.support import GROUND, build, enclose
from wildrock.server.blocks import pairs
from wildrock.world import BlockPos

ACROSS_Z, ACROSS_X = "east", "south"
"""The `cardinal_direction` of a door that is walked through along z, or along x."""


def put_door(sim, x, z, facing=ACROSS_Z, name="wooden_door"):
    pos = BlockPos(x, GROUND, z)
    door = sim.game.block_state(name, **{"minecraft:cardinal_direction": facing})
    for place, part in pairs.parts_of(sim.game.tables.blocks, pos, door).items():
        sim.set_block(place, part)
    return pos


def put_house(sim, x, z, *, roof="oak_planks", door="wooden_door"):
    """Five blocks square, to the south of its door, which is at (x, z) and is returned."""
    enclose(sim, (x - 2, z), (x + 2, z + 4), "oak_planks", height=3)
    if roof:
        put_roof(sim, x, z, roof)
    return put_door(sim, x, z, name=door)


def put_roof(sim, x, z, block="oak_planks"):
    build(sim, (x - 2, 3, z), (x + 2, 3, z + 4), block)


def put_terrace(sim, doors, z=8):
    """A row of doors with a roof behind it, which is the least that counts as so many houses."""
    build(sim, (0, 2, z + 1), (doors - 1, 2, z + 1), "oak_planks")
    return [put_door(sim, x, z) for x in range(doors)]


def is_in_house(mob, door):
    x, _, z = mob.position
    return door.x - 1 <= x <= door.x + 2 and door.z + 1 <= z <= door.z + 4
