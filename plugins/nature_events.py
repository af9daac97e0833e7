"""What the world does by itself."""

from dataclasses import dataclass

from wildrock.entity import Actor
from wildrock.world import BlockPos, Cancellable, Vec3


@dataclass(kw_only=True)
class Explosion(Cancellable):
    """Handlers may edit `blocks`, the positions that it will destroy."""

    position: Vec3
    power: float
    source: Actor | None
    """What blew up, such as lit TNT."""
    blocks: list[BlockPos]

    def _check(self) -> None:
        blocks = [BlockPos(*pos) for pos in self.blocks]
        if not all(isinstance(number, int) for pos in blocks for number in pos):
            raise TypeError("blocks must be positions in whole numbers")
        self.blocks = blocks
