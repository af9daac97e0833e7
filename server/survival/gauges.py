"""Keeping a client's food bar, experience bar and air bubbles equal to the player's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.protocol.packets import Attribute, UpdateAttributes
from wildrock.server.survival.experience import MAX_LEVEL
from wildrock.server.survival.hunger import FIRST_SATURATION, MAX_FOOD
from wildrock.server.viewers.appearance import actor_data

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

HUNGER = "minecraft:player.hunger"
SATURATION = "minecraft:player.saturation"
EXHAUSTION = "minecraft:player.exhaustion"
LEVEL = "minecraft:player.level"
PROGRESS = "minecraft:player.experience"
RANGES = {
    HUNGER: (MAX_FOOD, MAX_FOOD),
    SATURATION: (FIRST_SATURATION, MAX_FOOD),
    EXHAUSTION: (0, 20),
    LEVEL: (0, MAX_LEVEL),
    PROGRESS: (0, 1),
}
"""The game's attributes, each with its default and its maximum."""

_FANFARE_LEVELS = 5


def readings(player: Player) -> dict[str, float]:
    hunger, experience = player.hunger, player.experience
    return {
        HUNGER: hunger.food,
        SATURATION: hunger.saturation,
        EXHAUSTION: hunger.exhaustion,
        LEVEL: experience.level,
        PROGRESS: experience.progress,
    }


def _bars(player: Player) -> tuple[float, ...]:
    hunger, experience = player.hunger, player.experience
    return experience.level, experience.progress, hunger.food, hunger.saturation


class Gauges:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._shown: tuple[float, ...] = ()
        self._shown_air = player.air

    def resend(self) -> None:
        """Send them whether or not they have changed, which undoes what the client predicted."""
        values, self._shown = readings(self._player), _bars(self._player)
        attributes = tuple(
            Attribute(name=name, value=values[name], default=default, max=most, default_max=most)
            for name, (default, most) in RANGES.items()
        )
        self._player.send(UpdateAttributes(self._player.runtime_id, attributes))

    def flush(self) -> None:
        """Send what has changed. Exhaustion, which no bar shows, only travels with the rest."""
        player = self._player
        if _bars(player) != self._shown:
            shown_level = self._shown[0] if self._shown else MAX_LEVEL
            if player.experience.level // _FANFARE_LEVELS > shown_level // _FANFARE_LEVELS:
                player.play_sound("random.levelup")
            self.resend()
        if (air := max(0, player.air)) != self._shown_air:
            self._shown_air = air
            player.send(actor_data(player))
