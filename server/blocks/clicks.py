"""Deciding what a click on a block means: using it, using the held item on it, or placing."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from wildrock.plugins import BlockUse, ItemUse
from wildrock.protocol.packets import UseItem, UseTrigger
from wildrock.server.blocks import pairs, placing
from wildrock.server.blocks.client_time import ClientTime, Moment
from wildrock.server.blocks.reach import is_editable, reaches
from wildrock.server.hooks import Click
from wildrock.world import BlockPos, Face, ItemStack, Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

ECHO_TICKS = 2
"""The game may report one click again with each frame. No finger is this quick."""


class _Aim(NamedTuple):
    pos: BlockPos
    face: Face
    slot: int
    item: str | None


class Clicks:
    def __init__(self, player: Player, time: ClientTime) -> None:
        self._player = player
        self._game = player.game
        self._time = time
        self._last: tuple[_Aim, Moment] | None = None
        self._pressed_with: str | None = None
        """What was in hand when the button went down."""

    def handle(self, use: UseItem, face: Face) -> None:
        player, pos = self._player, BlockPos(*use.block_position)
        held, aim = player.inventory.held, self._aim(pos, face)
        click = Click(
            player, pos, self._game.world.get_block(pos), face, _within(use.click_position)
        )
        repeat = use.trigger is UseTrigger.SIMULATION_TICK
        echo = self._is_echo(aim)
        if not (echo or repeat):
            self._pressed_with = aim.item
        # Holding on would refill the bucket just emptied, or place what the client did not.
        stray = repeat and not (use.predicts_success and aim.item == self._pressed_with)
        if not (echo or stray) and self._is_possible(click):
            self._carry_out(click, held, repeat=repeat)
        # A held button repeats at its own pace, and must not keep its own repeats away.
        if not (repeat and (echo or stray)):
            self._last = self._aim(pos, face), self._time.now
        if use.predicts_success or not (echo or stray):
            self._correct(click, held)

    def _aim(self, pos: BlockPos, face: Face) -> _Aim:
        inventory = self._player.inventory
        return _Aim(pos, face, inventory.selected_slot, inventory.held and inventory.held.name)

    def _is_echo(self, aim: _Aim) -> bool:
        if self._last is None:
            return False
        return aim == self._last[0] and self._time.ticks_since(self._last[1]) < ECHO_TICKS

    def _is_possible(self, click: Click) -> bool:
        """Air means that the client clicked a block that is not there, or no longer."""
        within_reach = reaches(self._player, click.pos) and is_editable(self._game.world, click.pos)
        return self._player.can_attack and within_reach and not click.block.is_air

    def _carry_out(self, click: Click, held: ItemStack | None, *, repeat: bool) -> None:
        player, hooks, name = self._player, self._game.hooks, click.block.name
        usable = name in hooks.block_used and not self._game.tables.blocks.is_foreign(click.block)
        if usable and not (held and player.movement.sneaking):
            if repeat or not self._allowed(BlockUse(player, click.pos, click.block), click):
                return
            if hooks.block_used.run(name, click):
                return
        if held is None or not player.can_build:
            return
        if held.name in hooks.item_used_on_block:
            if not self._allowed(ItemUse(player, held), click):
                return
            if hooks.item_used_on_block.run(held.name, click):
                return
        placing.place(click, held)

    def _allowed(self, event: BlockUse | ItemUse, click: Click) -> bool:
        """A handler that changes the block or the hand has made it another click."""
        player, held = self._player, self._player.inventory.held
        if not self._game.events.publish(event):
            return False
        same = (player.inventory.held, self._game.world.get_block(click.pos)) == (held, click.block)
        return same and player.can_attack

    def _correct(self, click: Click, held: ItemStack | None) -> None:
        """Send the truth about all that the client may have predicted, which we cannot know."""
        tables, places = self._game.tables, [click.pos, click.beside]
        if other := pairs.other_half(self._game.world, click.pos, click.block):
            places.append(other)
        block = tables.items[held.name].block if held and held.name in tables.items else None
        if block and pairs.place_of_other_half(tables.blocks, click.pos, block):
            places += map((click.pos if click.block.replaceable else click.beside).beside, Face)
        for pos in dict.fromkeys(places):
            self._game.level_sync.resend(self._player, pos)
        self._player.screen.resend_held()


def _within(point: tuple[float, float, float]) -> Vec3:
    return Vec3(*(0.5 if math.isnan(n) else min(1.0, max(0.0, n)) for n in point))
