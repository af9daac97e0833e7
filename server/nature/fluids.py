"""Water and lava: spreading, seeking the way down, drying up, and meeting each other.

A fluid's `liquid_depth` is 0 for a source and rises as it runs thin, to 7. From 8 on it is falling:
the game adds 8 to the depth that it fell from, which changes nothing.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from wildrock.server.blocks.breaking import destroy
from wildrock.server.blocks.directions import opposite
from wildrock.server.blocks.liquids import is_wet, washes_away
from wildrock.server.nature import cues
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import NOT_BELOW, SIDES, seals
from wildrock.server.nature.updates import ENTITY_WORK
from wildrock.world import BlockPos, BlockState, Face, Trait
from wildrock.world.geometry import MIN_Y

if TYPE_CHECKING:
    from wildrock.server.game import Game

SOURCE, THINNEST, FALLING = 0, 7, 8

_FLOW = "flow"
_LOOKS_PER_WORK = 4


@dataclass(frozen=True, slots=True, eq=False)
class Fluid:
    still: str
    flowing: str
    delay: int
    thinning: int
    """How much its depth number rises with each block that it runs."""
    foresight: int
    """How far past the next block it looks for a way down."""


WATER = Fluid("minecraft:water", "minecraft:flowing_water", delay=5, thinning=1, foresight=4)
LAVA = Fluid("minecraft:lava", "minecraft:flowing_lava", delay=30, thinning=2, foresight=2)


class _Ground(Enum):
    """What a place without fluid is to one that reaches it."""

    OPEN = auto()
    WALL = auto()


class _Cell(NamedTuple):
    holds: Fluid | _Ground
    depth: int = SOURCE
    displaceable: bool = True
    """False for water that stands in another block."""


_OPEN, _WALL = _Cell(_Ground.OPEN), _Cell(_Ground.WALL)
_WATERLOGGED = _Cell(WATER, displaceable=False)


def _depth_of(fluid: BlockState) -> int:
    return min(int(fluid.properties.get("liquid_depth", SOURCE)), FALLING)


def _cell_of(block: BlockState) -> _Cell:
    if "liquid_depth" in block.properties and block.traits & (Trait.WATER | Trait.LAVA):
        fluid = WATER if block.traits & Trait.WATER else LAVA
        return _Cell(fluid, _depth_of(block))
    if block.traits & Trait.WATER:
        return _WATERLOGGED
    return _OPEN if washes_away(block) else _WALL


class Fluids:
    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game, self._world, self._updates = game, game.world, game.block_updates
        self._cells: dict[int, _Cell] = {}
        self._states: dict[tuple[Fluid, int], BlockState] = {}
        names = (WATER.still, WATER.flowing, LAVA.still, LAVA.flowing)
        sunken = ("kelp", "seagrass", "bubble_column")
        game.hooks.block_added.add((*names, *sunken), lambda change: self._stir(change.pos))
        game.hooks.neighbour_changed.add((*names, *sunken), lambda pos, _: self._stir(pos))
        game.block_updates.add_kind(_FLOW, self._flow)
        # A stream in a world from elsewhere has no update pending.
        game.hooks.random_tick.add([WATER.flowing], lambda pos, _: self._stir(pos))
        random_ticks.limit([WATER.flowing], When.UNCOVERED)

    def _at(self, pos: tuple[int, int, int]) -> _Cell:
        block = self._world.get_block(pos)
        if block.waterloggable and self._world.is_waterlogged(pos):
            return self._water_in(BlockPos(*pos))
        cell = self._cells.get(block.id) or self._cells.setdefault(block.id, _cell_of(block))
        return cell if pos[1] >= MIN_Y else _WALL

    def _water_in(self, waterlogged: BlockPos) -> _Cell:
        """A source, unless the game has let a stream run through a button or the like."""
        chunk = self._world.chunk(waterlogged.chunk)
        assert chunk is not None
        water = self._world.tables.blocks[chunk.liquid_id(*waterlogged)]
        return _Cell(WATER, _depth_of(water), displaceable=False)

    def _stir(self, pos: BlockPos) -> None:
        fluid = self._at(pos).holds
        if isinstance(fluid, Fluid):
            at_once = fluid is LAVA and self._is_quenched(pos)
            self._updates.schedule(pos, 1 if at_once else fluid.delay, _FLOW)

    def _flow(self, pos: BlockPos, block: BlockState) -> None:
        fluid, depth, displaceable = self._at(pos)
        if not isinstance(fluid, Fluid):
            return
        if fluid is LAVA and self._is_quenched(pos):
            self._harden(pos, "obsidian" if depth == SOURCE else "cobblestone")
        elif depth == SOURCE or (fed := self._depth_fed(pos, fluid)) == depth:
            self._spread(pos, block, fluid, depth)
        elif not displaceable:
            if fed is None or _as_it_lands(fed) > _as_it_lands(depth):
                self._world.set_block(pos, block, waterlogged=False)
        elif fed is None:
            self._game.set_block(pos, "minecraft:air")
        else:
            self._world.set_block(pos, self._state(fluid, fed))

    def _depth_fed(self, pos: BlockPos, fluid: Fluid) -> int | None:
        """The depth that its neighbours keep it at. None if they let it dry up."""
        feeders = [
            cell.depth
            for side in SIDES
            if (cell := self._at(beside := pos.beside(side))).holds is fluid
            and (cell.displaceable or not seals(self._world.get_block(beside), opposite(side)))
        ]
        if fluid is WATER and feeders.count(SOURCE) >= 2:
            below = self._at(pos.beside(Face.DOWN))
            if below is _WALL or (below.holds is WATER and below.depth == SOURCE):
                return SOURCE
        above = pos.beside(Face.UP)
        if self._at(above).holds is fluid and not seals(self._world.get_block(above), Face.DOWN):
            return FALLING
        depth = min(map(_as_it_lands, feeders), default=THINNEST) + fluid.thinning
        return depth if depth <= THINNEST else None

    def _spread(self, pos: BlockPos, block: BlockState, fluid: Fluid, depth: int) -> None:
        below = pos.beside(Face.DOWN)
        under = _WALL if block.boxes and seals(block, Face.DOWN) else self._at(below)
        if under is _OPEN:
            self._pour(below, fluid, FALLING)
        elif fluid is LAVA and under.holds is WATER and under.displaceable:
            self._harden(below, "stone")
        elif depth == SOURCE or not _is_way_down(under, fluid):
            thinner = _as_it_lands(depth) + fluid.thinning
            if thinner <= THINNEST:
                for beside in self._outlets(pos, block, fluid):
                    self._pour(beside, fluid, thinner)

    def _outlets(self, pos: BlockPos, block: BlockState, fluid: Fluid) -> list[BlockPos]:
        """The open sides among those that are nearest to a way down."""
        sides = [pos.beside(side) for side in SIDES if not (block.boxes and seals(block, side))]
        open_sides = [beside for beside in sides if self._at(beside) is _OPEN]
        if not open_sides:
            return []
        # A side that it has taken already still counts, or it would take the others next time.
        ring = {(s.x, s.z): 1 << n for n, s in enumerate(sides) if self._lets_by(s, fluid)}
        nearest = self._nearest_way_down(pos, ring, fluid)
        return [s for s in open_sides if not nearest or ring[s.x, s.z] & nearest]

    def _nearest_way_down(
        self, start: BlockPos, ring: dict[tuple[int, int], int], fluid: Fluid
    ) -> int:
        """Search outwards. Each place has a bit for each side of the start that leads to it."""
        y, seen, found = start.y, {(start.x, start.z), *ring}, 0
        for distance in range(fluid.foresight + 1):
            for (x, z), sides in ring.items():
                if _is_way_down(self._at((x, y - 1, z)), fluid):
                    found |= sides
            if found or distance == fluid.foresight:
                break
            reached: dict[tuple[int, int], int] = {}
            for (x, z), sides in ring.items():
                for step in ((x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)):
                    if step not in seen:
                        reached[step] = reached.get(step, 0) | sides
            seen.update(reached)
            ring = {at: s for at, s in reached.items() if self._lets_by((at[0], y, at[1]), fluid)}
        self._updates.charge(len(seen) // _LOOKS_PER_WORK)
        return found

    def _lets_by(self, pos: tuple[int, int, int], fluid: Fluid) -> bool:
        cell = self._at(pos)
        return cell is _OPEN or (cell.holds is fluid and cell.depth != SOURCE)

    def _pour(self, pos: BlockPos, fluid: Fluid, depth: int) -> None:
        if not self._world.get_block(pos).is_air:
            self._updates.charge(ENTITY_WORK)
            destroy(self._game, pos, drop_chance=float(fluid is WATER), particles=False)
            if fluid is LAVA:
                cues.sound(self._game, "fizz", pos.centre)
        self._world.set_block(pos, self._state(fluid, depth))

    def _is_quenched(self, pos: BlockPos) -> bool:
        return any(is_wet(self._world, pos.beside(face)) for face in NOT_BELOW)

    def _harden(self, pos: BlockPos, into: str) -> None:
        self._game.set_block(pos, into)
        cues.sound(self._game, "fizz", pos.centre)

    def _state(self, fluid: Fluid, depth: int) -> BlockState:
        if (fluid, depth) not in self._states:
            name = fluid.still if depth == SOURCE else fluid.flowing
            self._states[fluid, depth] = self._game.tables.blocks.state(name, liquid_depth=depth)
        return self._states[fluid, depth]


def _as_it_lands(depth: int) -> int:
    """A fall feeds what is beside it as a source does."""
    return SOURCE if depth >= FALLING else depth


def _is_way_down(below: _Cell, fluid: Fluid) -> bool:
    return below is _OPEN or (below.holds is fluid and below.displaceable)
