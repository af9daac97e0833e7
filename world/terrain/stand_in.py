"""What players are shown in place of a chunk that cannot be read."""

from wildrock.world.chunks.chunk import Chunk, Section
from wildrock.world.tables import BlockTable, Trait
from wildrock.world.tables.states import AIR_ID
from wildrock.world.tables.versions import STAND_IN

_HAS_BULK = Trait.FULL_CUBE | Trait.WATER | Trait.LAVA


def stand_in(terrain: Chunk, blocks: BlockTable) -> Chunk:
    """This terrain cast in the game's "update!" block, so that nobody takes it for their land.

    A hole would leave clients loading for ever, and empty air would swallow them.
    """
    marker = blocks.state(STAND_IN).id
    cubes = (section.layers[0] for section in terrain.sections)
    return Chunk(
        [
            Section(
                [
                    cube.translated(
                        marker if blocks[n].traits & _HAS_BULK else AIR_ID for n in cube.values
                    )
                ]
            )
            for cube in cubes
        ]
    )
