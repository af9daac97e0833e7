"""Deciding what a click on a block means: using it, using the held item on it, or placing."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from wildrock.plugins import BlockUse, ItemUse
from wildrock.protocol.packets import UseAction, UseItem, UseTrigger
from wildrock.server.blocks import pairs, placing
from wildrock.server.blocks.client_time import ClientTime, Moment
from wildrock.server.blocks.reach import is_editable, reaches
from wildrock.server.hooks import Click
from wildrock.world import BlockPos, Face, ItemStack, Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

ECHO_TICKS = 2
"""The game may report one click again with each frame. No finger is this quick."""
REPEAT_TICKS = 10
"""A button that is held down repeats every 4 to 6 ticks."""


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
        """The last click that counted, or its echo."""
        self._heard_at: Moment | None = None
        self._answered: object = None
        self._leftover: str | None = None
        """What this press has turned the held item into, as it does a bucket."""

    def has_just_answered(self, use: UseItem) -> bool:
        """Whether it echoes the last click within one tick, so that `handle` would add nothing."""
        is_click = use.action == UseAction.CLICK_BLOCK and self._heard_at == self._time.now
        return is_click and self._gist(use) == self._answered

    def handle(self, use: UseItem, face: Face) -> None:
        player, pos = self._player, BlockPos(*use.block_position)
        held, aim = player.inventory.held, self._aim(pos, face)
        block, point = self._game.world.get_block(pos), _within(use.click_position)
        click = Click(player, pos, block, face, point)
        held_down = use.trigger is UseTrigger.SIMULATION_TICK
        repeat = held_down and self._is_recent(self._heard_at, REPEAT_TICKS)
        echo = bool(self._last and aim == self._last[0] and self._is_recent(self._last[1]))
        undoing = repeat and aim.item is not None and aim.item == self._leftover
        counts = not (echo or undoing or (held_down and not use.predicts_success))

        if counts and self._is_possible(click):
            self._carry_out(click, held, repeat=repeat)
        after, self._heard_at = self._aim(pos, face), self._time.now
        if counts:
            self._leftover = after.item if after.item != aim.item else None
        if counts or not held_down:
            self._last = after, self._time.now
        if counts or use.predicts_success:
            self._correct(click, held)
        self._answered = self._gist(use)

    def _gist(self, use: UseItem) -> object:
        inventory = self._player.inventory
        hand = (use.hand, use.hotbar_slot, inventory.selected_slot, inventory.held)
        return (*use.block_position, use.face, use.trigger, use.predicts_success, *hand)

    def _aim(self, pos: BlockPos, face: Face) -> _Aim:
        inventory = self._player.inventory
        return _Aim(
            pos, face, inventory.selected_slot, inventory.held.name if inventory.held else None
        )

    def _is_recent(self, then: Moment | None, ticks: int = ECHO_TICKS) -> bool:
        return then is not None and self._time.ticks_since(then) < ticks

    def _is_possible(self, click: Click) -> bool:
        """Air means that the client clicked a block that is not there, or no longer."""
        within_reach = reaches(self._player, click.pos) and is_editable(self._game.world, click.pos)
        return self._player.can_attack and within_reach and not click.block.is_air

    def _carry_out(self, click: Click, held: ItemStack | None, *, repeat: bool) -> None:
        player, hooks, name = self._player, self._game.hooks, click.block.name
        usable = name in hooks.block_used and not self._game.tables.blocks.is_foreign(click.block)
        if usable and not (held and player.movement.sneaking):
            event = BlockUse(player=player, position=click.pos, block=click.block)
            if repeat or not self._allowed(event, click):
                return
            if hooks.block_used.run(name, click):
                return
        if held is None or not player.can_build:
            return
        if held.name in hooks.item_used_on_block:
            if not self._allowed(ItemUse(player=player, stack=held), click):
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
