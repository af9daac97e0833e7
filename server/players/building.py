"""Breaking and placing blocks. The client predicts both, so a refusal must put the block back."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.entity.kernels.spatial import WIDEST_HALF
from wildrock.plugins import BlockBreak, BlockPlace
from wildrock.protocol.packets import LevelEvent, LevelEventType, LevelSoundEvent, Packet
from wildrock.server.clock import TICKS_PER_SECOND
from wildrock.server.viewers.level_sync import network_id, update_block
from wildrock.world import BlockPos, BlockState, Face, ItemStack, Trait
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.tables import VersionTables

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

SURVIVAL_REACH, CREATIVE_REACH = 8.0, 14.0
"""From the eyes to a block's centre, with room for lag and for touch screens."""

_LIQUID = Trait.WATER | Trait.LAVA
_FULLY_CRACKED = 65_535
_SECONDS_PER_HARDNESS, _WITHOUT_THE_RIGHT_TOOL = 1.5, 5.0
_LEEWAY = 0.05
"""A block may be placed this far into an actor, whose position we know only roughly."""


class Building:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._game = player.game
        self._cracking: BlockPos | None = None

    def start_breaking(self, pos: BlockPos) -> None:
        if pos == self._cracking:
            return
        self.stop_breaking()
        block = self._game.world.get_block(pos)
        if self._player.is_creative or not self._may_break(pos, block):
            return
        harvests = self._game.tables.blocks.can_harvest(block, self._tool)
        seconds = block.hardness * (_SECONDS_PER_HARDNESS if harvests else _WITHOUT_THE_RIGHT_TOOL)
        per_tick = _FULLY_CRACKED // max(1, math.ceil(seconds * TICKS_PER_SECOND))
        self._cracking = pos
        self._show(pos, LevelEvent(LevelEventType.START_BLOCK_CRACKING, pos, per_tick))

    def stop_breaking(self) -> None:
        if (pos := self._cracking) is not None:
            self._cracking = None
            self._show(pos, LevelEvent(LevelEventType.STOP_BLOCK_CRACKING, pos))

    def break_block(self, pos: BlockPos) -> None:
        """Clients may report one break twice. The second finds air, and does nothing."""
        self.stop_breaking()
        game, block = self._game, self._game.world.get_block(pos)
        if not self._may_break(pos, block):
            return self._put_back(pos)
        event = BlockBreak(self._player, pos, block, self._drops(block))
        if not (game.events.publish(event) and game.set_block(pos, "minecraft:air")):
            return self._put_back(pos)
        destroyed = LevelEventType.DESTROY_BLOCK
        self._show(pos, lambda v: LevelEvent(destroyed, pos.centre, network_id(block, v)))
        for stack in event.drops:
            game.entities.drop_item(stack, pos.centre)
        return None

    def place_block(self, clicked: BlockPos, face: Face) -> None:
        """Put the held block against a face, or in the clicked block if that gives way."""
        beside, against = clicked.beside(face), self._game.world.get_block(clicked)
        # Air means that the client clicked a block that is not there, or no longer.
        if against.is_air or not self._try_to_place(clicked if against.replaceable else beside):
            self._put_back(clicked)
            self._put_back(beside)
            self._player.screen.resend_held()

    def pick_block(self, pos: BlockPos) -> None:
        item = self._game.tables.blocks.pick_item(self._game.world.get_block(pos))
        if item is not None and self._player.can_use_items and self._reaches(pos):
            self._player.screen.pick(item)

    @property
    def _tool(self) -> str | None:
        held = self._player.inventory.held
        return held.name if held else None

    def _try_to_place(self, pos: BlockPos) -> bool:
        player, game, held = self._player, self._game, self._player.inventory.held
        block = (
            game.tables.items[held.name].block if held and held.name in game.tables.items else None
        )
        if block is None or not (player.can_build and self._reaches(pos)):
            return False
        there = game.world.get_block(pos)
        if not there.replaceable or there == block or self._is_occupied(pos, block):
            return False
        event = BlockPlace(player, pos, block)
        if not game.events.publish(event) or player.inventory.held != held:
            return False
        if event.block == there or not game.world.set_block(pos, event.block):
            return False
        if not player.is_creative:
            player.inventory.consume_held()
        self._show(pos, lambda v: LevelSoundEvent("place", pos.centre, network_id(event.block, v)))
        return True

    def _is_occupied(self, pos: BlockPos, block: BlockState) -> bool:
        shapes = [box.moved(pos).grown(-_LEEWAY, -_LEEWAY, -_LEEWAY) for box in block.boxes]
        return any(
            actor._hittable and any(map(actor.box.intersects, shapes))
            for actor in self._game.entities.actors_near(pos.centre, 2 * WIDEST_HALF)
        )

    def _may_break(self, pos: BlockPos, block: BlockState) -> bool:
        player = self._player
        tangible = not (block.is_air or (block.replaceable and block.traits & _LIQUID))
        breakable = player.is_creative or block.hardness >= 0
        return tangible and breakable and player.can_build and self._reaches(pos)

    def _reaches(self, pos: BlockPos) -> bool:
        reach = CREATIVE_REACH if self._player.is_creative else SURVIVAL_REACH
        in_the_world = MIN_Y <= pos.y <= MAX_Y and max(abs(pos.x), abs(pos.z)) < WORLD_LIMIT
        return in_the_world and self._player.eye_position.distance_to(pos.centre) <= reach

    def _drops(self, block: BlockState) -> list[ItemStack]:
        game = self._game
        if self._player.is_creative or not game.rules.do_tile_drops:
            return []
        rolled = (drop.roll(game.random) for drop in game.tables.blocks.drops(block, self._tool))
        return [stack for stack in rolled if stack]

    def _put_back(self, pos: BlockPos) -> None:
        player = self._player
        if pos.chunk in player.view.sent and MIN_Y <= pos.y <= MAX_Y:
            player.send(update_block(pos, self._game.world.get_block(pos), player.client.version))

    def _show(self, pos: BlockPos, what: Packet | Callable[[VersionTables], Packet]) -> None:
        self._game.level_sync.send_to_chunk(pos.chunk, what)
