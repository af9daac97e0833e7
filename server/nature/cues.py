"""Sounds and particles, for the players who have the chunk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import LevelEvent, LevelEventType, LevelSoundEvent
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.game import Game


def show(game: Game, event: LevelEventType, at: Vec3) -> None:
    game.level_sync.send_to_chunk(at.chunk, LevelEvent(event, at))


def sound(game: Game, name: str, at: Vec3) -> None:
    game.level_sync.send_to_chunk(at.chunk, LevelSoundEvent(name, at))
