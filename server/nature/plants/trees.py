"""Saplings that grow into trees, and the leaves that decay once a tree is felled."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from wildrock.server.blocks.breaking import destroy
from wildrock.server.nature.plants.grass import DIRT, TURFS
from wildrock.server.nature.random_ticks import RandomTicks, When
from wildrock.server.nature.surroundings import light_at, neighbours
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.geometry import MAX_Y
from wildrock.world.terrain.trees import LEAF_REACH, TREE_KINDS, grow_tree
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game

SAPLINGS = {f"minecraft:{kind}_sapling": kind for kind in TREE_KINDS}
LIGHT_TO_GROW = 9

_GROWTH_CHANCE, _FERTILISED_CHANCE = 1 / 7, 0.45
_FELLED = "felled"
_SPAN = range(-LEAF_REACH, LEAF_REACH + 1)
_WITHIN_REACH = [step for step in product(_SPAN, repeat=3) if sum(map(abs, step)) <= LEAF_REACH]
_FELLING_WORK = len(_WITHIN_REACH) // 10


class Saplings:
    def __init__(self, game: Game) -> None:
        self._game, self._world = game, game.world
        game.hooks.random_tick.add(SAPLINGS, self._grow)

    def fertilise(self, pos: BlockPos, block: BlockState) -> bool:
        if self._game.random.random() < _FERTILISED_CHANCE:
            self._advance(pos, block)
        return True

    def _grow(self, pos: BlockPos, block: BlockState) -> None:
        light = light_at(self._world, pos.beside(Face.UP), self._game.weather.sky_darkness)
        if light >= LIGHT_TO_GROW and self._game.random.random() < _GROWTH_CHANCE:
            self._advance(pos, block)

    def _advance(self, pos: BlockPos, sapling: BlockState) -> None:
        game, world = self._game, self._world
        if not sapling.properties["age_bit"]:
            world.set_block(pos, game.tables.blocks.changed(sapling, age_bit=True))
            return
        tree = grow_tree(SAPLINGS[sapling.name], game.random)
        logs = [pos.offset(*step) for step in tree.logs]
        leaves = [pos.offset(*step) for step in tree.leaves]
        fits = all(at.y <= MAX_Y and world.is_writable(at.chunk) for at in (*logs, *leaves))
        if not (fits and all(at == pos or _gives_way(world.get_block(at)) for at in logs)):
            return
        if world.get_block(pos.beside(Face.DOWN)).name in TURFS:
            game.set_block(pos.beside(Face.DOWN), DIRT)
        for at in logs:
            game.set_block(at, tree.log)
        for at in leaves:
            if world.get_block(at).is_air:
                game.set_block(at, tree.leaf)


class Leaves:
    """Taking a log away sets the `update_bit` of the wild leaves near it. Only those can decay.

    So a hedge, or a crown that never hung on a log, stays whatever happens around it.
    """

    def __init__(self, game: Game, random_ticks: RandomTicks) -> None:
        self._game, self._world, self._blocks = game, game.world, game.tables.blocks
        leaves = self._blocks.having("persistent_bit", "update_bit")
        game.hooks.block_removed.add(filter(_is_log, self._blocks.names), self._note_felling)
        game.block_updates.add_kind(_FELLED, self._loosen_around)
        game.hooks.random_tick.add(leaves, self._decay)
        random_ticks.limit(leaves, lambda leaf: When.ALWAYS if _is_loose(leaf) else When.NEVER)

    def _note_felling(self, change: BlockChange) -> None:
        if not _is_log(change.new.name):
            self._game.block_updates.schedule(change.pos, 1, _FELLED)

    def _loosen_around(self, log: BlockPos, _: BlockState) -> None:
        self._game.block_updates.charge(_FELLING_WORK)
        for x, y, z in _WITHIN_REACH:
            block = self._world.get_block(at := (log.x + x, log.y + y, log.z + z))
            if _is_wild(block) and not _is_loose(block):
                self._world.set_block(at, self._blocks.changed(block, update_bit=True))

    def _decay(self, pos: BlockPos, leaf: BlockState) -> None:
        if self._hangs_on_a_log(pos):
            self._world.set_block(pos, self._blocks.changed(leaf, update_bit=False))
        else:
            destroy(self._game, pos, particles=False)

    def _hangs_on_a_log(self, pos: tuple[int, int, int]) -> bool:
        seen, edge = {pos}, [pos]
        for _ in range(LEAF_REACH):
            reached = {beside for leaf in edge for beside in neighbours(leaf)} - seen
            seen |= reached
            blocks = {at: self._world.get_block(at) for at in reached}
            if any(_is_log(block.name) for block in blocks.values()):
                return True
            edge = [at for at, block in blocks.items() if "persistent_bit" in block.properties]
        return False


def _is_log(name: str) -> bool:
    return name.endswith(("_log", "_wood"))


def _is_wild(block: BlockState) -> bool:
    return block.properties.get("persistent_bit") is False


def _is_loose(block: BlockState) -> bool:
    return _is_wild(block) and bool(block.properties["update_bit"])


def _gives_way(block: BlockState) -> bool:
    return _is_wild(block) or (block.replaceable and "liquid_depth" not in block.properties)
