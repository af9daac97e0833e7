"""Explosions: what they break, whom they hurt and throw, and what they leave."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from wildrock.entity import Actor, Cause, Damage, Entity
from wildrock.entity.actor import checked_position
from wildrock.plugins import Explosion
from wildrock.protocol.packets import LevelEventType
from wildrock.server.blocks.breaking import Heaps, remove, roll_drops
from wildrock.server.blocks.liquids import is_wet
from wildrock.server.nature import cues
from wildrock.server.nature.blast_kernels import (
    DIRECTIONS,
    LOSS_PER_STEP,
    STEP,
    exposure,
    trace_rays,
)
from wildrock.server.nature.tnt import SHORT_FUSE_TICKS, TNT, light_tnt
from wildrock.world import BlockPos, Vec3
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.server.game import Game

MAX_POWER = 32.0
WORK_PER_TICK = 300
"""Blocks broken and actors reached. TNT whose fuse ends after this much waits for the next tick."""

_RAY_WORK = 30
_RAY_STRENGTH = (0.7, 1.3)
_HARM_RADIUS_PER_POWER = 2
_DAMAGE_PER_RADIUS = 3.5
_FASTEST_THROW = 5.0
_FIRE_CHANCE = 1 / 3
_HEAP_SIZE = 16


class Explosions:
    def __init__(self, game: Game, dice: np.random.Generator) -> None:
        self._game = game
        self._dice = dice
        self._work = 0

    @property
    def busy(self) -> bool:
        """Whether this tick has had its share, so that whatever can wait should."""
        return self._work >= WORK_PER_TICK

    def tick(self) -> None:
        self._work = 0

    def explode(
        self,
        centre: Point,
        power: float,
        *,
        source: Actor | None = None,
        cause: Cause = Cause.ENTITY_EXPLOSION,
        breaks_blocks: bool = True,
        causes_fire: bool = False,
        drop_chance: float | None = None,
    ) -> bool:
        """False if a plugin cancels it. By default one broken block in `power` leaves its drops."""
        if not 0 < power <= MAX_POWER:
            raise ValueError(f"an explosion's power is above 0 and at most {MAX_POWER:g}: {power}")
        game, centre = self._game, checked_position(centre)
        muffled = is_wet(game.world, centre.block)
        blocks = self._trace(centre, power) if breaks_blocks and not muffled else []
        event = Explosion(position=centre, power=power, source=source, blocks=blocks)
        self._work += _RAY_WORK
        if not game.events.publish(event):
            return False
        cues.sound(game, "explode", centre)
        cues.show(game, LevelEventType.EXPLOSION, centre)
        # Actors first: the walls still shelter them, and what drops is not destroyed with them.
        self._strike_actors(centre, power * _HARM_RADIUS_PER_POWER, source, cause)
        self._break_blocks(event.blocks, 1 / power if drop_chance is None else drop_chance)
        for pos in event.blocks if causes_fire else ():
            if game.random.random() < _FIRE_CHANCE:
                game.nature.fire.ignite(pos)
        return True

    def _trace(self, centre: Vec3, power: float) -> list[BlockPos]:
        world = self._game.world
        strengths = power * self._dice.uniform(*_RAY_STRENGTH, len(DIRECTIONS))
        reach = math.ceil(power * _RAY_STRENGTH[1] / LOSS_PER_STEP * STEP)
        broken = np.zeros((2 * reach + 1,) * 3, np.bool_)
        resistance = world.tables.blocks.energy.blast_resistance
        trace_rays(world.grid, resistance, (*centre,), DIRECTIONS, strengths, broken)
        found = map(BlockPos._make, (np.argwhere(broken) + centre.block - reach).tolist())
        return [pos for pos in found if not world.is_waterlogged(pos)]

    def _strike_actors(
        self, centre: Vec3, radius: float, source: Actor | None, cause: Cause
    ) -> None:
        for actor in self._game.entities.actors_near(centre, radius):
            self._work += 1
            seen = exposure(self._game.world.grid, (*centre,), (*actor.box,))
            impact = (1 - actor.distance_to(centre) / radius) * seen
            if actor is source or impact <= 0:
                continue
            amount = int((impact * impact + impact) * _DAMAGE_PER_RADIUS * radius + 1)
            blamed = source if source is not None and source._hittable else None
            actor.hurt(Damage(amount, cause, attacker=blamed))
            if self._can_be_thrown(actor):
                thrown = actor.velocity + (actor.eye_position - centre).normalized() * impact
                actor.impulse(thrown.normalized() * min(thrown.length, _FASTEST_THROW))

    def _can_be_thrown(self, actor: Actor) -> bool:
        if player := self._game.player_of(actor):
            return not player.movement.flying
        return isinstance(actor, Entity) and not (actor.removed or actor.behaviour.physics.fixed)

    def _break_blocks(self, blocks: list[BlockPos], drop_chance: float) -> None:
        game, heaps = self._game, Heaps(self._game, _HEAP_SIZE)
        self._work += len(blocks)
        for pos in blocks:
            block = game.world.get_block(pos)
            if block.name == TNT and game.rules.tnt_explodes:
                light_tnt(game, pos, game.random.randint(*SHORT_FUSE_TICKS))
            elif not block.is_air:
                drops = roll_drops(game, pos, game.tables.blocks.harvest(block))
                if remove(game, pos, particles=False) and game.random.random() < drop_chance:
                    heaps.add(drops, pos)
        heaps.let_fall()
