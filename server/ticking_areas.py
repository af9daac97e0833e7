"""Areas that are simulated with no player near, within the game's limits."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

from nbtlib import Byte, Compound, Int, String

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.server.players.chunk_view import chunks_around
from wildrock.world.geometry import ChunkPos

MOST_AREAS = 10
MOST_CHUNKS = 100
LARGEST_RADIUS = 4

_BOUNDS = ("min_x", "min_z", "max_x", "max_z")


@dataclass(frozen=True, slots=True)
class TickingArea:
    """A box of chunks, or the circle inside a square one. Raises ValueError if it is too large."""

    name: str
    low: ChunkPos
    high: ChunkPos
    is_circle: bool
    preload: bool
    """Whether the server waits for it before it starts."""

    def __post_init__(self) -> None:
        width, depth = self.high.x - self.low.x + 1, self.high.z - self.low.z + 1
        if min(width, depth) < 1 or width * depth > MOST_CHUNKS:
            raise ValueError(
                f"a ticking area has 1 to {MOST_CHUNKS} chunks, and this one is {width} by {depth}"
            )

    @classmethod
    def from_nbt(cls, record: Compound) -> TickingArea:
        min_x, min_z, max_x, max_z = (int(record[key]) for key in _BOUNDS)
        if 16 * max(map(abs, (min_x, min_z, max_x, max_z))) > 2 * WORLD_LIMIT:
            raise ValueError("a ticking area is far outside the world")
        low, high = ChunkPos(min_x, min_z), ChunkPos(max_x, max_z)
        return cls(str(record["name"]), low, high, bool(record["circle"]), bool(record["preload"]))

    def to_nbt(self) -> Compound:
        return Compound(
            zip(_BOUNDS, map(Int, (*self.low, *self.high)), strict=True),
            name=String(self.name),
            circle=Byte(self.is_circle),
            preload=Byte(self.preload),
        )

    @property
    def radius(self) -> int:
        return (self.high.x - self.low.x) // 2

    @property
    def centre(self) -> ChunkPos:
        return ChunkPos(self.low.x + self.radius, self.low.z + self.radius)

    @property
    def chunks(self) -> list[ChunkPos]:
        if self.is_circle:
            return chunks_around(self.centre, self.radius)
        xs, zs = range(self.low.x, self.high.x + 1), range(self.low.z, self.high.z + 1)
        return list(map(ChunkPos._make, product(xs, zs)))
