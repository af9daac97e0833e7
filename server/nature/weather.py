"""Rain and thunder: their cycle, their place in the level's record, and telling clients."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING

from nbtlib import Float, Int

from wildrock.protocol.packets import LevelEvent, LevelEventType
from wildrock.server.level import DAY_TICKS
from wildrock.server.nature.climate import Climate
from wildrock.world import BlockPos
from wildrock.world.storage import StorageError

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

CALM_TICKS = (12_000, 180_000)
RAIN_TICKS = (12_000, 24_000)
THUNDER_TICKS = (3_600, 15_600)
NIGHT_DARKNESS = 11

_CLOUD_DIMMING = 11 / 16
"""The share of daylight that gets through rain, and of that through thunder."""
_FULL_STRENGTH = 65_535
_NOWHERE = (0.0, 0.0, 0.0)


class Sky(Enum):
    CLEAR = auto()
    RAIN = auto()
    THUNDER = auto()


@dataclass(slots=True)
class _Spell:
    """Rain or thunder. Each comes and goes on a timer of its own."""

    saved_as: str
    """The record has this name with "Level" for its strength, and with "Time" for the timer."""
    lasts: tuple[int, int]
    on: bool = False
    ticks_left: int = 0

    def begin(self, on: bool, ticks: int | None, dice: Random) -> None:
        self.on = on
        self.ticks_left = ticks or dice.randint(*(self.lasts if on else CALM_TICKS))


class Weather:
    def __init__(self, game: Game) -> None:
        """Raises StorageError if the level's record of it makes no sense."""
        self._game = game
        self.climate = Climate(game.world)
        # Dice of its own, so that a seed's weather does not depend on what else has happened.
        self._dice = Random(f"weather {game.level.seed} {game.level.age}")
        self._rain = self._load(_Spell("rain", RAIN_TICKS))
        self._thunder = self._load(_Spell("lightning", THUNDER_TICKS))
        self._shown = self.sky
        game.hooks.before_save.append(self._save)
        game.hooks.player_started.append(self._greet)

    @property
    def raining(self) -> bool:
        return self._rain.on

    @property
    def thundering(self) -> bool:
        """Thunder without rain goes unnoticed."""
        return self._rain.on and self._thunder.on

    @property
    def sky(self) -> Sky:
        return Sky.THUNDER if self.thundering else Sky.RAIN if self.raining else Sky.CLEAR

    @property
    def sky_darkness(self) -> int:
        """What to take off sky light: from 0 on a clear day to 11 at night."""
        since_noon = (self._game.level.time / DAY_TICKS - 0.25) % 1
        # The sun lingers above the horizon, which makes days longer than nights.
        turn = (2 * since_noon + (1 - math.cos(since_noon * math.pi)) / 2) / 3
        daylight = max(0.0, min(0.5 + 2 * math.cos(turn * math.tau), 1.0))
        daylight *= _CLOUD_DIMMING ** (self.raining + self.thundering)
        return int((1 - daylight) * NIGHT_DARKNESS)

    def rains_at(self, pos: BlockPos) -> bool:
        """Not under a roof, in a desert, or where it snows instead."""
        climate = self.climate
        return (
            self.raining
            and self._game.world.is_loaded(pos.chunk)
            and not (climate.is_dry(pos) or climate.is_cold(pos))
            and pos.y >= climate.rain_floor(pos.x, pos.z).y
        )

    def set(self, sky: Sky, ticks: int | None = None) -> None:
        """For this many ticks, or for as long as such weather lasts by itself."""
        self._rain.begin(sky is not Sky.CLEAR, ticks, self._dice)
        self._thunder.begin(sky is Sky.THUNDER, ticks, self._dice)
        if not self._thunder.on:
            # Or the end of a chosen spell would always bring thunder.
            self._thunder.ticks_left = self._rain.ticks_left + self._dice.randint(*CALM_TICKS)
        self._show()

    def clear(self) -> None:
        self.set(Sky.CLEAR)

    def tick(self) -> None:
        if self._game.rules.do_weather_cycle:
            for spell in (self._rain, self._thunder):
                spell.ticks_left -= 1
                if spell.ticks_left <= 0:
                    spell.begin(not spell.on, None, self._dice)
            self._show()

    def _show(self) -> None:
        if self.sky is not self._shown:
            self._shown = self.sky
            for packet in self._packets():
                self._game.roster.send_to_all(packet)

    def _greet(self, player: Player) -> None:
        if self.raining:
            for packet in self._packets():
                player.send(packet)

    def _packets(self) -> list[LevelEvent]:
        event = LevelEventType
        return [
            LevelEvent(start, _NOWHERE, _FULL_STRENGTH) if on else LevelEvent(stop, _NOWHERE)
            for on, start, stop in (
                (self.raining, event.START_RAIN, event.STOP_RAIN),
                (self.thundering, event.START_THUNDER, event.STOP_THUNDER),
            )
        ]

    def _load(self, spell: _Spell) -> _Spell:
        record = self._game.level.record
        try:
            on = float(record.get(f"{spell.saved_as}Level", 0)) > 0
            spell.begin(on, max(0, int(record.get(f"{spell.saved_as}Time", 0))), self._dice)
        except (ValueError, TypeError, OverflowError) as error:
            raise StorageError(f"the saved weather is unreadable: {error}") from error
        return spell

    def _save(self) -> None:
        record = self._game.level.record
        for spell in (self._rain, self._thunder):
            record[f"{spell.saved_as}Level"] = Float(spell.on)
            record[f"{spell.saved_as}Time"] = Int(spell.ticks_left)
