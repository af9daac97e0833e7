"""A player's dealings with blocks. The client predicts them, so a refusal must be undone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import UseItem
from wildrock.server.blocks import keepsakes, mining, pairs
from wildrock.server.blocks.clicks import Clicks
from wildrock.server.blocks.client_time import ClientTime
from wildrock.server.blocks.digging import Digging
from wildrock.server.blocks.reach import reaches
from wildrock.world import BlockPos, Face, ItemStack

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


class Building:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._world = player.game.world
        self.time = ClientTime(player.game)
        self._digging = Digging(player, self.time)
        self._clicks = Clicks(player, self.time)

    def on_input(self) -> None:
        """The client has lived another tick. Call it before acting on what it did in that tick."""
        self.time.count_input()
        self._digging.advance()

    def use_on_block(self, use: UseItem) -> None:
        if use.face < len(Face):
            self._clicks.handle(use, Face(use.face))

    def has_just_answered(self, use: UseItem) -> bool:
        return self._clicks.has_just_answered(use)

    def start_breaking(self, pos: BlockPos, face: int) -> None:
        if self._digging.is_at(pos):
            return
        player, block = self._player, self._world.get_block(pos)
        side = Face(face) if 0 <= face < len(Face) else Face.UP
        mining.beat_out_fire(player, pos.beside(side))
        if player.is_creative or not mining.may_break(player, pos, block):
            self._digging.stop()
        else:
            self._digging.start(pos, block, side)

    def stop_breaking(self) -> None:
        self._digging.stop()

    def break_block(self, pos: BlockPos) -> None:
        """Clients may report one break twice. The second finds air, and does nothing."""
        player, block = self._player, self._world.get_block(pos)
        other = pairs.other_half(self._world, pos, block)
        allowed = mining.may_break(player, pos, block)
        if not (allowed and self._digging.finish(pos, block) and mining.mine(player, pos, block)):
            if self._digging.is_at(pos):
                self._digging.stop()
            for place in filter(None, (pos, other)):
                player.game.level_sync.resend(player, place)
            if player.can_use_items:  # Their game has worn the tool already.
                player.screen.resend_held()

    def pick_block(self, pos: BlockPos) -> None:
        item = self._world.tables.blocks.pick_item(self._world.get_block(pos))
        if item is not None and self._player.can_use_items and reaches(self._player, pos):
            record = self._world.get_block_entity(pos)
            self._player.screen.pick(keepsakes.as_dropped(ItemStack(item), record))
