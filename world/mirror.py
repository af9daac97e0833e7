"""Which chunks are simulated, and copying them and their ring into the arrays that kernels read."""

from collections.abc import Mapping

from wildrock.world.area import Area
from wildrock.world.chunks.chunk import Chunk, ChunkKey
from wildrock.world.geometry import ChunkPos
from wildrock.world.grid import BlockPool
from wildrock.world.light import Lighting
from wildrock.world.tables import BlockState, BlockTable

SECTIONS_PER_TICK = 320
"""How many may be unpacked: some thirty chunks of real terrain, or any number of flat ones."""


class Mirror:
    def __init__(self, chunks: Mapping[ChunkKey, Chunk], blocks: BlockTable) -> None:
        """`chunks` is the world's own mapping of those that are loaded."""
        self.pool = BlockPool(blocks)
        self.lighting = Lighting(self.pool, blocks)
        self.simulated: set[ChunkPos] = set()
        self._simulated = Area.of(())
        self.area = Area.of(())
        """The simulated chunks and the ring around them."""
        self.waiting: dict[ChunkPos, None] = {}
        """Those of the area that are loaded and not yet pooled, most urgent first."""
        self._chunks = chunks
        self._limit = SECTIONS_PER_TICK

    def simulate(self, simulated: Area, urgent: Area) -> None:
        changed = list((simulated - self._simulated) | (self._simulated - simulated))
        if not changed:
            return
        self._simulated = simulated
        self.simulated.symmetric_difference_update(changed)
        previous, self.area = self.area, simulated.with_ring()
        for pos in previous - self.area:
            self.waiting.pop(pos, None)
            if pos in self.pool:
                self.lighting.remove(pos)
                self.pool.remove(pos)
        for pos in changed:
            if pos in self.pool:
                self.pool.set_simulated(pos, pos in self.simulated)
        new = self.area - previous
        self.waiting |= dict.fromkeys(pos for pos in (urgent & new) | new if pos in self._chunks)
        self._take_in()

    def note_arrival(self, pos: ChunkPos) -> None:
        if pos in self.area:
            self.waiting[pos] = None

    def note_change(self, x: int, y: int, z: int, old: BlockState, new: BlockState) -> None:
        self.pool.set_block((x >> 4, z >> 4), x, y, z, new.id)
        if old.light_emission != new.light_emission or old.light_opacity != new.light_opacity:
            self.lighting.note_change(x, y, z)

    def tick(self) -> None:
        self._take_in()
        self._limit = self.pool.sections_unpacked + SECTIONS_PER_TICK
        self.lighting.tick()

    def _take_in(self) -> None:
        while self.waiting and self.pool.sections_unpacked < self._limit:
            pos = next(iter(self.waiting))
            del self.waiting[pos]
            self.pool.add(pos, self._chunks[pos], simulated=pos in self.simulated)
            self.lighting.add(pos)
