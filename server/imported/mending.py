"""Gives the blocks of a saved chunk what an older game kept elsewhere, or worked out as it drew.

This runs on a worker, before anyone has seen the chunk. It does not count as a change, so the
sub-chunks stay in the save as they were, and are mended again when they next load.
"""

from collections.abc import Iterator, Set
from contextlib import suppress

import numpy as np
from nbtlib import Byte, Int

from wildrock.server.blocks import connections, doors
from wildrock.server.imported.wires import wired
from wildrock.world import BlockPos, BlockState, ChunkPos
from wildrock.world.chunks.chunk import EMPTY_SECTION, LOWEST_SECTION, Chunk, Section
from wildrock.world.chunks.palette import cell
from wildrock.world.geometry import MAX_Y, MIN_Y
from wildrock.world.storage import StorageError, WorldStore, keys
from wildrock.world.storage.chunk_records import ChunkCodec, UnjoinedSection
from wildrock.world.tables import GameTables
from wildrock.world.tables.states import AIR_ID

_HEADS = (
    *("skeleton_skull", "wither_skeleton_skull", "zombie_head", "player_head", "creeper_head"),
    *("dragon_head", "piglin_head"),
)
"""By SkullType. Until 1.21.40 they were one block, which upgrades to the first."""


class Mender:
    def __init__(self, tables: GameTables, store: WorldStore) -> None:
        self._tables, self._store = tables, store
        self._codec = ChunkCodec(tables.blocks)
        self._doors = frozenset(tables.blocks.having("door_hinge_bit"))

    def mend(self, pos: ChunkPos, chunk: Chunk) -> None:
        view, blocks = (
            _Surroundings(self._tables, self._store, self._codec, pos, chunk),
            self._tables.blocks,
        )
        for y, section in enumerate(chunk.sections, LOWEST_SECTION):
            if isinstance(section, UnjoinedSection):
                for place in _places(pos, y, section, section.unjoined):
                    block = connections.joined(view, place, view.get_block(place))
                    view.put(place, wired(view, place, block))
            door_ids = {i for i in section.layers[0].values if blocks[i].name in self._doors}
            for place in _places(pos, y, section, door_ids):
                view.put(place, doors.whole(view, place)[place])
        for record in chunk.block_entities:
            kind, where = record.get("SkullType"), [record.get(axis) for axis in "xyz"]
            if isinstance(kind, Byte) and all(isinstance(number, Int) for number in where):
                self._name_head(view, BlockPos(*map(int, where)), int(kind))

    def _name_head(self, view: "_Surroundings", place: BlockPos, kind: int) -> None:
        blocks, block = self._tables.blocks, view.get_block(place)
        if block.name == f"minecraft:{_HEADS[0]}" and 0 < kind < len(_HEADS):
            view.put(place, blocks.state(_HEADS[kind], block.properties))


class _Surroundings:
    """One chunk, and whatever the save holds around it."""

    def __init__(
        self, tables: GameTables, store: WorldStore, codec: ChunkCodec, pos: ChunkPos, chunk: Chunk
    ) -> None:
        self.tables = tables
        self._store, self._codec, self._pos = store, codec, pos
        self._sections = {(pos, y): s for y, s in enumerate(chunk.sections, LOWEST_SECTION)}

    def get_block(self, pos: BlockPos) -> BlockState:
        """A foreign state acts as a cube, and its properties may be anything, so it is stone."""
        blocks, inside = self.tables.blocks, MIN_Y <= pos.y <= MAX_Y
        block = blocks[self._section(pos).layers[0][cell(*pos)] if inside else AIR_ID]
        return blocks.state("stone") if blocks.is_foreign(block) else block

    def put(self, pos: BlockPos, block: BlockState) -> None:
        if pos.chunk == self._pos and block != self.get_block(pos):
            self._section(pos).layers[0][cell(*pos)] = block.id

    def _section(self, pos: BlockPos) -> Section:
        chunk, y = place = pos.chunk, pos.y >> 4
        if place not in self._sections:
            self._sections[place] = EMPTY_SECTION
            key = keys.chunk_prefix(chunk) + keys.sub_chunk_suffix(y)
            with suppress(ValueError, StorageError):  # It is reported when its own chunk loads.
                for record in self._store.read([key]).values():
                    self._sections[place] = self._codec.decode_section(record)
        return self._sections[place]


def _places(pos: ChunkPos, y: int, section: Section, state_ids: Set[int]) -> Iterator[BlockPos]:
    if state_ids:
        wanted = np.isin(section.layers[0].cells(), list(state_ids)).reshape(16, 16, 16)
        for dx, dz, dy in np.argwhere(wanted).tolist():
            yield BlockPos(16 * pos.x + dx, 16 * y + dy, 16 * pos.z + dz)
