"""The members of `wildrock.plugins.Server` that entities have no need of."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from wildrock.entity import Entity
from wildrock.entity.actor import WORLD_LIMIT, checked_position
from wildrock.plugins.checks import checked_text, checked_whole
from wildrock.protocol.packets import SetSpawnPosition, SpawnKind
from wildrock.server.config.list_file import same_name
from wildrock.server.containers.contents import Contents
from wildrock.server.mobs.surroundings import Surroundings
from wildrock.server.nature.weather import Sky
from wildrock.world import BlockPos
from wildrock.world.geometry import MAX_Y, MIN_Y, Point

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_LATEST_TIME = 2**62
_LONGEST_WEATHER = 1_000_000
_SKIES = {sky.name.lower(): sky for sky in Sky}


class Facilities(Surroundings):
    """A base of Game, kept apart so that each has one job."""

    @property
    def time(self) -> int:
        return self._game.level.time

    @time.setter
    def time(self, time: int) -> None:
        self._game.level.time = checked_whole(time, "time", 0, _LATEST_TIME)

    @property
    def world_spawn(self) -> BlockPos:
        return self._game.level.spawn

    @world_spawn.setter
    def world_spawn(self, at: BlockPos) -> None:
        game, spawn = self._game, checked_position(at, WORLD_LIMIT).block
        checked_whole(spawn.y, "the spawn's height", MIN_Y, MAX_Y + 1)
        game.level.spawn = spawn
        game.roster.send_to_all(
            SetSpawnPosition(kind=SpawnKind.WORLD, position=spawn, block_position=spawn)
        )

    def find_player(self, name: str) -> Player | None:
        return next((p for p in self._game.players if same_name(p.name, name)), None)

    def run_command(self, line: str) -> list[str]:
        replies: list[str] = []
        self._game.commands.run_console(checked_text(line, "a command"), replies.append)
        return replies

    def _run_as_entity(self, entity: Entity, line: str) -> None:
        self._game.commands.from_entities.ask(entity, line)

    def set_weather(
        self, sky: Literal["clear", "rain", "thunder"], ticks: int | None = None
    ) -> None:
        if sky not in _SKIES:
            raise ValueError(f"the weather is one of {tuple(_SKIES)}, not {sky!r}")
        if ticks is not None:
            checked_whole(ticks, "ticks", 1, _LONGEST_WEATHER)
        self._game.weather.set(_SKIES[sky], ticks)

    def surface_at(self, x: float, z: float) -> BlockPos | None:
        x, z = math.floor(x), math.floor(z)
        top = self._game.world.highest_block_y(x, z)
        return BlockPos(x, top + 1, z) if top >= MIN_Y else None

    def container_at(self, at: Point) -> Contents | None:
        game, pos = self._game, checked_position(at).block
        return None if game.containers.at(pos) is None else Contents(game, pos)
