"""What clients hear and see of work on blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEvent, LevelEventType, LevelSoundEvent
from wildrock.server.viewers.level_sync import network_id
from wildrock.world import BlockPos, BlockState

if TYPE_CHECKING:
    from wildrock.server.game import Game

_FULLY_CRACKED = 65_535


def play_sound(game: Game, sound: str, pos: BlockPos, block: BlockState) -> None:
    """The client picks the sound to suit the block."""
    game.level_sync.send_to_chunk(
        pos.chunk, lambda version: LevelSoundEvent(sound, pos.centre, network_id(block, version))
    )


def show_particles(game: Game, kind: LevelEventType, pos: BlockPos, block: BlockState) -> None:
    at = pos.centre if kind is LevelEventType.DESTROY_BLOCK else pos
    game.level_sync.send_to_chunk(
        pos.chunk, lambda version: LevelEvent(kind, at, network_id(block, version))
    )


def show_cracks(game: Game, kind: LevelEventType, pos: BlockPos, ticks: int) -> None:
    """Have cracks spread so as to cover the block in this many ticks."""
    pace = _FULLY_CRACKED // max(1, ticks)
    game.level_sync.send_to_chunk(pos.chunk, LevelEvent(kind, pos, pace))


def clear_cracks(game: Game, pos: BlockPos) -> None:
    game.level_sync.send_to_chunk(pos.chunk, LevelEvent(LevelEventType.STOP_BLOCK_CRACKING, pos))
