"""Every container in the loaded world: its making, its ticks and its end."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nbtlib import Byte, Compound, String

from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.containers import opening, pairing, records
from wildrock.server.containers.container import Container
from wildrock.server.containers.furnace import Furnace
from wildrock.server.containers.kinds import (
    CHESTS,
    FURNACES,
    KIND_OF_BLOCK,
    SHULKER_BOX_ENDING,
    FurnaceKind,
)
from wildrock.server.crafting.smelting import Smelting
from wildrock.world import BlockPos, ChunkPos, Face, ItemStack
from wildrock.world.item_nbt import tags_of
from wildrock.world.world import BlockChange

if TYPE_CHECKING:
    from wildrock.server.game import Game

_FURNACE_IDS = tuple(kind.block_entity_id for kind in FURNACES)


class Containers:
    def __init__(self, game: Game) -> None:
        self._game = game
        # The oldest version's recipes, so that every client knows what comes out.
        self.smelting = Smelting(game.tables.for_protocol(PROTOCOLS[0]), game.tables.items)
        self._loaded: defaultdict[ChunkPos, dict[BlockPos, Container]] = defaultdict(dict)
        self._awake: dict[BlockPos, Furnace] = {}
        self._spills = True
        game.world.watchers.append(self._on_change)
        game.hooks.chunk_loaded.append(self._wake_furnaces)
        game.hooks.chunk_unloading.append(self._unload)
        game.hooks.before_save.append(self._write_counters)
        game.hooks.player_leaving.append(lambda player: player.screen.close())
        opening.install(game)

    def at(self, pos: BlockPos) -> Container | None:
        """The container there, if it is one that we can open. Of a double chest, that half."""
        kind = KIND_OF_BLOCK.get(self._game.world.get_block(pos).name)
        if kind is None:
            return None
        in_chunk = self._loaded[pos.chunk]
        if pos not in in_chunk:
            in_chunk[pos] = (
                Furnace(self._game, pos, kind, self.smelting, self._wake)
                if isinstance(kind, FurnaceKind)
                else Container(self._game, pos, kind)
            )
        return in_chunk[pos]

    def slots_at(self, pos: BlockPos) -> list[tuple[Container, int]]:
        """As a player who opened it would see them: of a double chest, both halves'."""
        parts = filter(None, map(self.at, pairing.halves_of(self._game.world, pos)))
        return [(part, index) for part in parts for index in range(len(part.stacks))]

    def holds(self, container: Container) -> bool:
        """False once it has been broken, unloaded, paired or parted."""
        return self._loaded.get(container.pos.chunk, {}).get(container.pos) is container

    def tick(self) -> None:
        for pos, furnace in list(self._awake.items()):
            may_work = self._game.world.is_simulated(pos.chunk) and self.holds(furnace)
            if may_work and not furnace.tick():
                self._awake.pop(pos, None)

    @contextmanager
    def discarding(self) -> Iterator[None]:
        """Containers that are replaced meanwhile vanish with their contents."""
        spilled, self._spills = self._spills, False
        try:
            yield
        finally:
            self._spills = spilled

    def unpack(self, pos: BlockPos, stack: ItemStack) -> None:
        """Give a block that was just placed the name and the contents that its item had."""
        world, tags = self._game.world, tags_of(stack)
        name = world.get_block(pos).name
        record = world.get_block_entity(pos)
        if name.endswith(SHULKER_BOX_ENDING):
            record = record or Compound(records.new_record("ShulkerBox", pos), facing=Byte(Face.UP))
        elif record is None or name not in KIND_OF_BLOCK:
            self._spill(pos, tags)
            return
        record = Compound(record)
        if records.ITEMS in tags:
            record[records.ITEMS] = tags[records.ITEMS]
        if title := stack.custom_name:
            record["CustomName"] = String(title)
        world.set_block_entity(pos, record)
        self._forget(pos)
        self._wake_at(pos)

    def _on_change(self, change: BlockChange) -> None:
        old, new = KIND_OF_BLOCK.get(change.old.name), KIND_OF_BLOCK.get(change.new.name)
        pos, record, world = change.pos, change.block_entity, self._game.world
        if (old is None and new is None and record is None) or change.old == change.new:
            return
        if old is new and new is not None and record is not None:
            world.set_block_entity(pos, record)
            record = None
        if new is not None and world.get_block_entity(pos) is None:
            world.set_block_entity(pos, records.new_record(new.block_entity_id, pos))
        ended = [] if old is new else [pos]
        if old in CHESTS:
            ended += pairing.part_around(world, pos)
        if new in CHESTS:
            ended += pairing.join(world, pos)
        # Closing windows and dropping items run plugins, so they come last.
        self._forget(*ended)
        self._wake_at(pos)
        if record is not None and self._spills:
            self._spill(pos, record)

    def _spill(self, pos: BlockPos, record: Compound) -> None:
        entities = self._game.entities
        for stack in records.items_in(record):
            entities.drop_item(stack, pos.centre)
        if (points := records.number_in(record, records.STORED_EXPERIENCE) or 0) > 0:
            entities.drop_experience(points, pos.centre)

    def _forget(self, *places: BlockPos) -> None:
        forgotten = [self._loaded[pos.chunk].pop(pos, None) for pos in places]
        for pos in places:
            self._awake.pop(pos, None)
        for container in filter(None, forgotten):
            container.send_viewers_away()

    def _wake(self, furnace: Furnace) -> None:
        self._awake[furnace.pos] = furnace

    def _wake_at(self, pos: BlockPos) -> None:
        if isinstance(furnace := self.at(pos), Furnace):
            self._wake(furnace)

    def _wake_furnaces(self, chunk_pos: ChunkPos) -> None:
        """Those with nothing to do fall asleep again at their first tick."""
        chunk = self._game.world.chunk(chunk_pos)
        for record in chunk.block_entities if chunk else ():
            if record.get("id") in _FURNACE_IDS and (pos := records.position_of(record)):
                self._wake_at(pos)

    def _write_counters(self) -> None:
        for furnace in self._awake.values():
            furnace.write_counters()

    def _unload(self, chunk: ChunkPos) -> None:
        places = list(self._loaded.get(chunk, ()))
        for furnace in filter(None, map(self._awake.get, places)):
            furnace.write_counters()
        self._forget(*places)
        self._loaded.pop(chunk, None)
