"""The food bar: effort empties it, a full one heals, and an empty one hurts."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.entity import Cause, Damage, EffectType
from wildrock.world import Vec3
from wildrock.world.rules import Difficulty

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

MAX_FOOD = 20
FIRST_SATURATION = 5.0
EXHAUSTION_PER_POINT = 4.0
"""This much exhaustion takes a point of saturation, or of food once that is gone."""
HEALS_FROM = 18
PULSE_TICKS, PEACEFUL_PULSE_TICKS = 80, 20

# What each effort adds to exhaustion.
ATTACKING = BEING_HURT = 0.1
_HEALING = 6.0
_JUMP, _SPRINT_JUMP = 0.05, 0.2
_SPRINTED_BLOCK, _SWUM_BLOCK = 0.1, 0.01
_HUNGER_EFFECT_TICK = 0.005

_LONGEST_STRIDE = 2.0
"""A longer move in one tick is a teleport."""
_STARVES_DOWN_TO = {Difficulty.EASY: 10, Difficulty.NORMAL: 1, Difficulty.HARD: 0}


class Hunger:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.reset()

    def reset(self) -> None:
        self.food = MAX_FOOD
        self.saturation = FIRST_SATURATION
        self.exhaustion = 0.0
        self._waited = 0

    def feed(self, food: int, saturation: float) -> None:
        self.food = min(MAX_FOOD, self.food + food)
        self.saturation = min(self.food, self.saturation + saturation)

    def exhaust(self, amount: float) -> None:
        """Nothing tires those who cannot be hurt, nor visitors, who may not eat."""
        player = self._player
        if not (player.is_mortal and player.can_attack):
            return
        points, self.exhaustion = divmod(self.exhaustion + amount, EXHAUSTION_PER_POINT)
        from_food = max(0, int(points) - math.ceil(self.saturation))
        self.saturation = max(0.0, self.saturation - points)
        if player.game.difficulty is not Difficulty.PEACEFUL:
            self.food = max(0, self.food - from_food)

    def exert(self, move: Vec3, *, jumped: bool) -> None:
        """Pay for one tick's movement."""
        player = self._player
        if jumped:
            self.exhaust(_SPRINT_JUMP if player.movement.sprinting else _JUMP)
        if move.length > _LONGEST_STRIDE:
            return
        if player.in_water:
            self.exhaust(_SWUM_BLOCK * move.length)
        elif player.movement.sprinting:
            self.exhaust(_SPRINTED_BLOCK * math.hypot(move.x, move.z))

    def tick(self) -> None:
        player, difficulty = self._player, self._player.game.difficulty
        if level := player.effect_level(EffectType.HUNGER):
            self.exhaust(_HUNGER_EFFECT_TICK * level)
        if level := player.effect_level(EffectType.SATURATION):
            self.feed(level, 2 * level)

        regenerates = player.game.rules.natural_regeneration
        wounded = regenerates and player.health < player.max_health
        if difficulty is Difficulty.PEACEFUL:
            if self._pulse(wounded or self.food < MAX_FOOD, PEACEFUL_PULSE_TICKS):
                self.feed(1, 0)
                player.heal(1 if wounded else 0)
        elif self.food == 0:
            if self._pulse(player.health > _STARVES_DOWN_TO[difficulty], PULSE_TICKS):
                player.hurt(Damage(1, Cause.STARVE))
        elif self._pulse(wounded and self.food >= HEALS_FROM, PULSE_TICKS):
            player.heal(1)
            self.exhaust(_HEALING)

    def _pulse(self, condition: bool, period: int) -> bool:
        """True once for each period through which the condition has held."""
        self._waited = self._waited + 1 if condition else 0
        if self._waited < period:
            return False
        self._waited = 0
        return True
