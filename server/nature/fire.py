"""Fire: where it can be, how it spreads and burns, and when it goes out."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.server.nature.fluids import LAVA
from wildrock.server.nature.fuel import MOST_SPREAD, NOT_FUEL, Fuel, fuel_of
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import NOT_BELOW, SIDES, neighbours, seals
from wildrock.server.nature.tnt import TNT, light_tnt
from wildrock.world import BlockPos, BlockState, Face

if TYPE_CHECKING:
    from wildrock.server.game import Game

FIRE, SOUL_FIRE = "minecraft:fire", "minecraft:soul_fire"
TICK_DELAY = (30, 39)
OLDEST = 15

_STARVES_AFTER_AGE = 3
_EVERLASTING = frozenset({"minecraft:netherrack", "minecraft:magma"})
_SOUL_GROUND = frozenset({"minecraft:soul_sand", "minecraft:soul_soil"})
_LEAPS = [step for step in product((-1, 0, 1), range(-1, 5), (-1, 0, 1)) if any(step)]
_LEAP_BASE, _LEAP_PER_DIFFICULTY, _LEAP_DAMPING = 40, 7, 30
_BURN_ODDS_BESIDE, _BURN_ODDS_UPRIGHT = 300, 250
_RAIN_DOUSES, _RAIN_DOUSES_PER_AGE = 0.2, 0.03
_SPREAD_WORK = 8


class Fire:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game, self._world, self._random = game, game.world, game.random
        hooks, lava = game.hooks, (LAVA.still, LAVA.flowing)
        hooks.block_added.add([FIRE], lambda change: self._tend_later(change.pos))
        hooks.scheduled_tick.add([FIRE], self._burn)
        hooks.neighbour_changed.add([FIRE, SOUL_FIRE], self._settle)
        # Fire in a world from elsewhere has no update pending.
        hooks.random_tick.add([FIRE], lambda pos, _: self._tend_later(pos))
        hooks.random_tick.add(lava, self._spark)
        random_ticks.limit(lava, When.UNCOVERED)

    def flame_for(self, pos: BlockPos, age: int = 0) -> BlockState | None:
        """The fire that would burn there. None if it has neither a floor nor fuel."""
        blocks, floor = self._game.tables.blocks, self._world.get_block(pos.beside(Face.DOWN))
        if floor.name in _SOUL_GROUND:
            return blocks.state(SOUL_FIRE)
        if seals(floor, Face.UP) or fuel_of(floor.name) is not NOT_FUEL:
            return blocks.state(FIRE, age=age)
        clings = {
            f"minecraft:connection_{face.name.lower()}": True
            for face in NOT_BELOW
            if self._fuel_at(pos.beside(face)) is not NOT_FUEL
        }
        return blocks.state(FIRE, clings, age=age) if clings else None

    def ignite(self, pos: BlockPos, age: int = 0) -> bool:
        """Light a fire, if there is air there that can hold one."""
        flame = self.flame_for(pos, age) if self._world.get_block(pos).is_air else None
        return flame is not None and self._world.set_block(pos, flame)

    def _tend_later(self, pos: BlockPos) -> None:
        self._game.block_updates.schedule(pos, self._random.randint(*TICK_DELAY))

    def _settle(self, pos: BlockPos, block: BlockState) -> None:
        self._put(pos, int(block.properties["age"]))

    def _put(self, pos: BlockPos, age: int) -> bool:
        """Make it fire, or air if fire cannot be there. Returns whether it burns."""
        flame = self.flame_for(pos, age)
        self._game.set_block(pos, flame or "minecraft:air")
        return flame is not None

    def _burn(self, pos: BlockPos, block: BlockState) -> None:
        if not self._game.rules.do_fire_tick:
            self._tend_later(pos)
            return
        age = int(block.properties["age"])
        everlasting = self._world.get_block(pos.beside(Face.DOWN)).name in _EVERLASTING
        if not everlasting and self._dies(pos, age):
            self._game.set_block(pos, "minecraft:air")
        elif self._put(pos, self._older(age, one_in=3)):
            self._tend_later(pos)
            if everlasting or self._spread_to(pos):
                self._game.block_updates.charge(_SPREAD_WORK)
                self._consume_neighbours(pos, age)
                self._leap(pos, age)

    def _dies(self, pos: BlockPos, age: int) -> bool:
        chance = self._random.random
        if self._is_rained_on(pos) and chance() < _RAIN_DOUSES + age * _RAIN_DOUSES_PER_AGE:
            return True
        if not self._spread_to(pos):
            return age > _STARVES_AFTER_AGE
        spent = age == OLDEST and self._fuel_at(pos.beside(Face.DOWN)) is NOT_FUEL
        return spent and chance() < 1 / 4

    def _consume_neighbours(self, pos: BlockPos, age: int) -> None:
        for face in Face:
            fuel = pos.beside(face)
            odds = _BURN_ODDS_BESIDE if face in SIDES else _BURN_ODDS_UPRIGHT
            if self._random.randrange(odds) >= self._fuel_at(fuel).burn:
                continue
            if self._world.get_block(fuel).name == TNT:
                light_tnt(self._game, fuel)
            elif self._random.randrange(age + 10) < 5 and not self._game.weather.rains_at(fuel):
                self._put(fuel, self._older(age, one_in=5))
            else:
                self._game.set_block(fuel, "minecraft:air")

    def _leap(self, pos: BlockPos, age: int) -> None:
        """Into air that has fuel beside it, upwards most of all."""
        boost = _LEAP_BASE + _LEAP_PER_DIFFICULTY * self._game.difficulty
        best = (MOST_SPREAD + boost) // (age + _LEAP_DAMPING)
        for dx, dy, dz in _LEAPS:
            # Rolling first spares nearly every look at the blocks.
            roll = int(self._random.random() * 100 * max(1, dy))
            if roll <= best and (spread := self._spread_to(to := pos.offset(dx, dy, dz))):
                catches = roll <= (spread + boost) // (age + _LEAP_DAMPING)
                if catches and not self._is_rained_on(to):
                    self.ignite(to, self._older(age, one_in=5))

    def _spark(self, pos: BlockPos, _: BlockState) -> None:
        """Lava lights the air above it that has fuel beside it, or the top of fuel at its edge."""
        if not self._game.rules.do_fire_tick:
            return
        sway, rise = self._random.randint, self._random.randrange(3)
        for _step in range(rise):
            pos = pos.offset(sway(-1, 1), 1, sway(-1, 1))
            if self._world.get_block(pos).boxes or (self._spread_to(pos) and self.ignite(pos)):
                return
        for _try in range(0 if rise else 3):
            edge = pos.offset(sway(-1, 1), 0, sway(-1, 1))
            if self._fuel_at(edge) is not NOT_FUEL:
                self.ignite(edge.beside(Face.UP))

    def _older(self, age: int, one_in: int) -> int:
        return min(OLDEST, age + (self._random.randrange(one_in) == 0))

    def _fuel_at(self, pos: tuple[int, int, int]) -> Fuel:
        fuel = fuel_of(self._world.get_block(pos).name)
        return NOT_FUEL if fuel is NOT_FUEL or self._world.is_waterlogged(pos) else fuel

    def _spread_to(self, pos: BlockPos) -> int:
        return max([self._fuel_at(beside).spread for beside in neighbours(pos)])

    def _is_rained_on(self, pos: BlockPos) -> bool:
        weather = self._game.weather
        return weather.raining and any(map(weather.rains_at, (pos, *map(pos.beside, SIDES))))
