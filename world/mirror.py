"""Which chunks are simulated, and copying them and their ring into the arrays that kernels read."""

from collections.abc import Mapping

from wildrock.world.area import Area
from wildrock.world.chunks.chunk import Chunk, ChunkKey
from wildrock.world.geometry import ChunkPos
from wildrock.world.grid import BlockPool
from wildrock.world.leeway import Leeway
from wildrock.world.light import Lighting
from wildrock.world.tables import BlockState, BlockTable

SECTIONS_PER_TICK = 320
"""How many may be unpacked: some thirty chunks of real terrain, or any number of flat ones."""
FEWEST_PER_TICK = 2
_BACKLOG_TICKS = 16
"""Even a long tick takes in those few chunks, and one in this many of those that wait."""
AREA_PER_LINGERER = 5
"""For so many chunks of the area, one that has left it may stay pooled."""


class Mirror:
    def __init__(
        self, chunks: Mapping[ChunkKey, Chunk], blocks: BlockTable, leeway: Leeway
    ) -> None:
        """`chunks` is the world's own mapping of those that are loaded."""
        self.pool = BlockPool(blocks)
        self.lighting = Lighting(self.pool, blocks)
        self.simulated: set[ChunkPos] = set()
        self._simulated = Area.of(())
        self.area = Area.of(())
        """The simulated chunks and the ring around them."""
        self.waiting: dict[ChunkPos, None] = {}
        """Those of the area that are loaded and not yet pooled, most urgent first."""
        self._lingering: dict[ChunkPos, None] = {}
        """The latest to have left the area. They stay pooled, since players walk to and fro."""
        self._chunks = chunks
        self._leeway = leeway
        self._limit = SECTIONS_PER_TICK

    def simulate(self, simulated: Area, urgent: Area) -> None:
        changed = list(simulated ^ self._simulated)
        if not changed:
            return
        self._simulated = simulated
        self.simulated.symmetric_difference_update(changed)
        for pos in changed:
            if pos in self.pool:
                self.pool.set_simulated(pos, pos in self.simulated)
        previous, self.area = self.area, simulated.with_ring()
        for pos in previous - self.area:
            self.waiting.pop(pos, None)
            if pos in self.pool:
                self._lingering[pos] = None
        new = self.area - previous
        for pos in (urgent & new) | new:
            if pos in self._lingering:
                del self._lingering[pos]
            elif pos in self._chunks:
                self.waiting[pos] = None
        excess = len(self._lingering) - len(self.area) // AREA_PER_LINGERER
        for pos in list(self._lingering)[: max(0, excess)]:
            self._drop(pos)
        self._take_in(at_least=0)

    def note_arrival(self, pos: ChunkPos) -> None:
        if pos in self.area:
            self.waiting[pos] = None

    def note_departure(self, pos: ChunkPos) -> None:
        if pos in self._lingering:
            self._drop(pos)

    def note_change(self, x: int, y: int, z: int, old: BlockState, new: BlockState) -> None:
        self.pool.set_block((x >> 4, z >> 4), x, y, z, new.id)
        if old.light_emission != new.light_emission or old.light_opacity != new.light_opacity:
            self.lighting.note_change(x, y, z)

    def tick(self) -> None:
        self._take_in(at_least=FEWEST_PER_TICK + len(self.waiting) // _BACKLOG_TICKS)
        self._limit = self.pool.sections_unpacked + SECTIONS_PER_TICK
        self.lighting.tick()

    def _drop(self, pos: ChunkPos) -> None:
        del self._lingering[pos]
        self.lighting.remove(pos)
        self.pool.remove(pos)

    def _take_in(self, at_least: int) -> None:
        for _ in self._leeway.turns(at_least):
            if not self.waiting or self.pool.sections_unpacked >= self._limit:
                return
            pos = next(iter(self.waiting))
            del self.waiting[pos]
            self.pool.add(pos, self._chunks[pos], simulated=pos in self.simulated)
            self.lighting.add(pos)
