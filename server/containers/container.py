"""The slots of one block, while its chunk is loaded."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nbtlib import Base, Compound

from wildrock.server.containers.kinds import Kind
from wildrock.server.containers.records import ITEMS, ItemList, new_record
from wildrock.world import BlockPos, ItemStack

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


class Container:
    """Each change goes straight into the block entity, which is all that saves and spills read."""

    def __init__(self, game: Game, pos: BlockPos, kind: Kind) -> None:
        self.pos = pos
        self.kind = kind
        self.viewers: list[Player] = []
        self._game = game
        self._items = ItemList(self._record, len(kind.slot_names))

    @property
    def stacks(self) -> Sequence[ItemStack | None]:
        return self._items.stacks

    def accepts(self, slot: int, stack: ItemStack) -> bool:
        """Whether this is a slot that such a stack may be put into."""
        return True

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        """Set slots unchecked."""
        if self._items.apply(changes):
            self._write({ITEMS: self._items.to_nbt()})

    def send_viewers_away(self) -> None:
        for player in list(self.viewers):
            player.screen.close()

    @property
    def _record(self) -> Compound:
        saved = self._game.world.get_block_entity(self.pos)
        return new_record(self.kind.block_entity_id, self.pos) if saved is None else saved

    def _write(self, fields: Mapping[str, Base]) -> None:
        self._game.world.set_block_entity(self.pos, Compound(self._record, **fields), show=False)
