"""What clients hear and see of work on blocks, and taking back what they wrongly predicted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEvent, LevelEventType, LevelSoundEvent
from wildrock.server.viewers.level_sync import network_id, update_block
from wildrock.world import BlockPos, BlockState
from wildrock.world.geometry import MAX_Y, MIN_Y

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player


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


def resend(player: Player, places: Iterable[BlockPos]) -> None:
    for pos in places:
        if pos.chunk in player.view.sent and MIN_Y <= pos.y <= MAX_Y:
            player.send(update_block(pos, player.game.world.get_block(pos), player.client.version))
