"""The little of a world that shapes depend on, so that they can be worked out without one."""

from typing import Protocol

from wildrock.world import BlockPos, BlockState
from wildrock.world.tables import GameTables


class BlockView(Protocol):
    @property
    def tables(self) -> GameTables: ...

    def get_block(self, pos: BlockPos, /) -> BlockState: ...
