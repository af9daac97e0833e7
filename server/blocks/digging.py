"""One player's work on the block that they are breaking: its cracks, and whether it is done."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEventType
from wildrock.server.blocks import feedback
from wildrock.server.blocks.break_time import break_ticks, fewest_break_ticks
from wildrock.server.blocks.client_time import ClientTime, Moment
from wildrock.world import BlockPos, BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_SHARE_REQUIRED, _SPARE_TICKS = 0.8, 2
"""Room for rounding, and for clients that time a break by the wall clock."""
_TICKS_BETWEEN_BLOWS = 4


@dataclass(slots=True)
class _Dig:
    pos: BlockPos
    block: BlockState
    face: Face
    began: Moment
    fewest_ticks: int
    """With the best tool and effects that they have had since it began."""
    shown_ticks: int
    """What the pace of the cracks was last worked out from."""
    stopped_after: int | None = None


class Digging:
    def __init__(self, player: Player, time: ClientTime) -> None:
        self._player = player
        self._game = player.game
        self._time = time
        self._dig: _Dig | None = None
        self._held_since: Moment | None = None
        """When the last block gave way or was refused, if the button has been down ever since."""

    def is_at(self, pos: BlockPos) -> bool:
        return self._dig is not None and self._dig.pos == pos and self._dig.stopped_after is None

    def start(self, pos: BlockPos, block: BlockState, face: Face) -> None:
        self.stop()
        ticks, fewest = break_ticks(self._player, block), fewest_break_ticks(self._player, block)
        self._dig = _Dig(pos, block, face, self._time.now, fewest, ticks)
        self._show_cracks(LevelEventType.START_BLOCK_CRACKING, self._dig)

    def stop(self) -> None:
        """The work is remembered, since some clients say that they stopped before they say why."""
        self._held_since = None
        if (dig := self._dig) is not None and dig.stopped_after is None:
            dig.stopped_after = self._time.ticks_since(dig.began)
            feedback.clear_cracks(self._game, dig.pos)

    def advance(self) -> None:
        """Call it for each of the client's ticks."""
        player, dig = self._player, self._dig
        if dig is None or dig.stopped_after is not None:
            return
        block = self._game.world.get_block(dig.pos)
        if block.is_air or not player.can_build:
            self.stop()
        elif block.hardness != dig.block.hardness:
            self.start(dig.pos, block, dig.face)
        else:
            dig.fewest_ticks = min(dig.fewest_ticks, fewest_break_ticks(player, block))
            if (ticks := break_ticks(player, block)) != dig.shown_ticks:
                dig.shown_ticks = ticks
                self._show_cracks(LevelEventType.UPDATE_BLOCK_CRACKING, dig)
            self._show_blow(dig)

    def finish(self, pos: BlockPos, block: BlockState) -> bool:
        """The client says that the block has given way. Whether it could have."""
        dig, needed = self._dig, fewest_break_ticks(self._player, block)
        if dig is not None and dig.pos == pos:
            if dig.block.hardness == block.hardness:
                needed = min(needed, dig.fewest_ticks)
            stopped = dig.stopped_after
            spent = self._time.ticks_since(dig.began) if stopped is None else stopped
        else:
            # A client that finds a block back under its crosshair digs on without a new start.
            spent = 0 if self._held_since is None else self._time.ticks_since(self._held_since)
        self.stop()
        self._dig, self._held_since = None, self._time.now
        return spent + _SPARE_TICKS >= needed * _SHARE_REQUIRED

    def _show_cracks(self, kind: LevelEventType, dig: _Dig) -> None:
        feedback.show_cracks(self._game, kind, dig.pos, dig.shown_ticks)

    def _show_blow(self, dig: _Dig) -> None:
        if self._time.ticks_since(dig.began) % _TICKS_BETWEEN_BLOWS == 1:
            chips = LevelEventType(LevelEventType.PUNCH_BLOCK_DOWN + dig.face)
            feedback.show_particles(self._game, chips, dig.pos, dig.block)
            feedback.play_sound(self._game, "hit", dig.pos, dig.block)
