"""A player's visit to a crafting table, a chest, a barrel or a furnace."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from wildrock.protocol.packets import (
    BlockEvent,
    BlockEventType,
    ContainerId,
    FurnaceGauge,
    LevelSoundEvent,
    WindowType,
)
from wildrock.server.blocks.reach import reaches
from wildrock.server.containers.container import Container
from wildrock.server.containers.furnace import RESULT, Furnace
from wildrock.server.containers.kinds import CRAFTING_TABLE
from wildrock.server.inventory.window import Window
from wildrock.world import BlockPos, ItemStack

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_LEEWAY = 1.0
"""How far beyond their reach a player may drift before the window closes."""


class BlockWindow(Window):
    def __init__(
        self, player: Player, kind: WindowType, position: BlockPos, blocks: Sequence[str]
    ) -> None:
        super().__init__(kind, position)
        self._player = player
        self._game = player.game
        self._blocks = blocks

    @property
    def is_usable(self) -> bool:
        player = self._player
        return reaches(player, self.position, _LEEWAY) and player.can_attack and self._block_stands

    @property
    def _block_stands(self) -> bool:
        return self._game.world.get_block(self.position).name in self._blocks


class TableWindow(BlockWindow):
    """Its grid is part of the player's inventory."""

    def __init__(self, player: Player, position: BlockPos) -> None:
        super().__init__(player, WindowType.WORKBENCH, position, (CRAFTING_TABLE,))


class ContainerWindow(BlockWindow):
    """Shows containers of one kind, one after the other."""

    def __init__(self, player: Player, position: BlockPos, parts: Sequence[Container]) -> None:
        kind = parts[0].kind
        super().__init__(player, kind.window, position, kind.blocks)
        self._parts = parts
        self._slot_names = kind.slot_names * len(parts)

    @property
    def stacks(self) -> Sequence[ItemStack | None]:
        return [stack for part in self._parts for stack in part.stacks]

    @property
    def is_usable(self) -> bool:
        return super().is_usable and all(map(self._game.containers.holds, self._parts))

    def has_slot(self, container: int, index: int) -> bool:
        names = self._slot_names
        return index < len(names) and container in (names[index], ContainerId.LEVEL_ENTITY)

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        size = len(self._parts[0].stacks)
        for number, part in enumerate(self._parts):
            part.apply({n % size: stack for n, stack in changes.items() if n // size == number})

    def on_open(self) -> None:
        for part in self._parts:
            part.viewers.append(self._player)
        if len(self._parts[0].viewers) == 1:
            self._swing(is_open=True)

    def on_close(self) -> None:
        for part in self._parts:
            part.viewers.remove(self._player)
        if not self._parts[0].viewers:
            self._swing(is_open=False)

    def _swing(self, *, is_open: bool) -> None:
        """The first viewer has come, or the last has gone."""

    def _play(self, sound: str) -> None:
        packet = LevelSoundEvent(sound, self.position.centre)
        self._game.level_sync.send_to_chunk(self.position.chunk, packet)


class ChestWindow(ContainerWindow):
    def _swing(self, *, is_open: bool) -> None:
        for part in self._parts:
            lid = BlockEvent(part.pos, BlockEventType.LID, int(is_open))
            self._game.level_sync.send_to_chunk(part.pos.chunk, lid)
        self._play("chest.open" if is_open else "chest.closed")


class BarrelWindow(ContainerWindow):
    def _swing(self, *, is_open: bool) -> None:
        world = self._game.world
        if self._block_stands:
            barrel = world.get_block(self.position)
            world.set_block(self.position, world.tables.blocks.changed(barrel, open_bit=is_open))
            self._play("block.barrel.open" if is_open else "block.barrel.close")


class FurnaceWindow(ContainerWindow):
    def __init__(self, player: Player, furnace: Furnace) -> None:
        super().__init__(player, furnace.pos, (furnace,))
        self._furnace = furnace
        self._earned = 0

    @property
    def gauges(self) -> Mapping[FurnaceGauge, int]:
        return self._furnace.gauges

    def accepts(self, index: int, stack: ItemStack) -> bool:
        return self._furnace.accepts(index, stack)

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        result = self._furnace.stacks[RESULT]
        super().apply(changes)
        if self._furnace.stacks[RESULT] != result:
            self._earned += self._furnace.take_experience()

    def after_request(self) -> None:
        earned, self._earned = self._earned, 0
        if earned:
            self._game.entities.drop_experience(earned, self._player.position)
