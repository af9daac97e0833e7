"""Lightning: where it strikes in a thunderstorm, and what it does there."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wildrock.entity import Behaviour, Cause, Damage, Dimensions, Entity, Host, Physics
from wildrock.entity.kernels.senses import FIRE_TICKS
from wildrock.protocol.packets import LevelSoundEvent
from wildrock.server.nature.survey import Chunks
from wildrock.server.nature.updates import is_live
from wildrock.world import ChunkPos
from wildrock.world.rules import Difficulty

if TYPE_CHECKING:
    from wildrock.server.game import Game

STRIKE_CHANCE = 1 / 100_000
"""For each simulated chunk, in each tick of thunder."""

_FLASH_TICKS = 8
_STRIKE_RADIUS = 3.0
_STRIKE = Damage(5, Cause.LIGHTNING)
_SPARKS = 4


class LightningBolt(Behaviour):
    identifier = "minecraft:lightning_bolt"
    dimensions = Dimensions(width=0.1, height=0.1, has_collision=False)
    physics = Physics(fixed=True)
    hittable = False
    invulnerable = True
    fire_immune = True
    saved = False

    def __init__(self, game: Game) -> None:
        self._game = game
        self._struck = False

    def tick(self, entity: Entity, host: Host) -> None:
        if not self._struck:
            self._struck = True
            self._strike(entity)
        elif entity.age >= _FLASH_TICKS:
            entity.remove()

    def _strike(self, bolt: Entity) -> None:
        game, at = self._game, bolt.position
        for sound in ("thunder", "explode"):
            game.level_sync.send_to_chunk(
                at.chunk, LevelSoundEvent(sound, at, actor_type=self.identifier)
            )
        for actor in game.entities.actors_near(at, _STRIKE_RADIUS):
            if actor.hurt(_STRIKE):
                actor.fire_ticks = max(actor.fire_ticks, FIRE_TICKS)
        if game.rules.do_fire_tick and game.difficulty >= Difficulty.NORMAL:
            game.nature.fire.ignite(at.block)
            for _ in range(_SPARKS):
                game.nature.fire.ignite(at.block.offset(*game.random.choices((-1, 0, 1), k=3)))


class Lightning:
    def __init__(self, game: Game, dice: np.random.Generator) -> None:
        self._game = game
        self._dice = dice
        game.entities.registry.register(LightningBolt.identifier, partial(LightningBolt, game))

    def tick(self, chunks: Chunks) -> None:
        if self._game.weather.thundering:
            for x, z in chunks.keys[self._dice.random(len(chunks.keys)) < STRIKE_CHANCE].tolist():
                self._strike_in(ChunkPos(x, z))

    def _strike_in(self, chunk: ChunkPos) -> None:
        game = self._game
        x, z = (16 * corner + game.random.randrange(16) for corner in chunk)
        pos = game.weather.climate.rain_floor(x, z)
        if is_live(game.world, chunk) and game.weather.rains_at(pos):
            game.entities.spawn(LightningBolt.identifier, pos.bottom_centre)
