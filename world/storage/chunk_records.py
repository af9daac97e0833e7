"""A chunk to and from the records that the game has used since 1.18.

Records are named here by what follows the position in their key. Those that we have no use for are
neither read nor written, so they stay in the save as they are.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.nbt import Flavour, encode_nbt, read_nbt
from wildrock.world.chunks.chunk import (
    ALL_PLAINS,
    EMPTY_SECTION,
    LOWEST_SECTION,
    SECTION_COUNT,
    Chunk,
    Section,
)
from wildrock.world.chunks.palette import CELLS, SAME_AS_BELOW, Palette, read_words
from wildrock.world.storage.keys import Tag, sub_chunk_suffix
from wildrock.world.storage.verbatim import Verbatim, read_all, to_bytes
from wildrock.world.tables import BlockTable, Trait
from wildrock.world.upgrade import BlockUpgrader, upgrade_items
from wildrock.world.upgrade.blocks import Upgraded

_CHUNK_VERSION = bytes([42])
_LAST_READABLE_VERSION = bytes([50])
"""The game raises it now and then with no change to the records, so there is room for that."""
_VERSION_FIELD = b"\x03\x07\x00version"
_VERSION_AND_END_SIZE = len(_VERSION_FIELD) + 4 + 1
_LONG_ENTRY = 512
_FULLY_GENERATED = (2).to_bytes(4, "little")
_SUB_CHUNK_VERSION = 9
_SUB_CHUNK_VERSION_WITHOUT_Y = 8
_HEIGHT_MAP_SIZE = 16 * 16 * 2
_HOLDS_NUMBERS = 1
"""The low bit of a palette's header: set for biomes, and clear for blocks, which are NBT."""
_TERRAIN_TAGS = frozenset(Tag) - {Tag.ACTORS, Tag.FINALIZED_STATE}
_SUB_CHUNK_SUFFIXES = [sub_chunk_suffix(LOWEST_SECTION + index) for index in range(SECTION_COUNT)]


class UnfinishedChunk(ValueError):
    """The game has yet to add trees and ores, and would put them over anything built here."""

    def __init__(self, chunk: Chunk) -> None:
        super().__init__("the game has not finished generating it")
        self.chunk = chunk
        """The ground that it has so far."""


class UnjoinedSection(Section):
    """One from before stairs were saved with their corners, and fences with their connections."""

    __slots__ = ("unjoined",)
    unjoined: set[int]
    """The states that it holds of that kind."""


class ChunkCodec:
    def __init__(self, blocks: BlockTable) -> None:
        self._blocks = blocks
        self._shades = (blocks.arrays.traits & Trait.BLOCKS_SKY) != 0
        self._entries: dict[int, bytes] = {}
        self._upgrader = BlockUpgrader(blocks)
        self._states: dict[bytes, Upgraded] = {}

    def decode(self, records: Mapping[bytes, bytes]) -> Chunk | None:
        """None if the chunk was never generated, though the game may have made notes on it.

        Raises ValueError if a record is damaged, or in a form that we do not know.
        """
        if not any(suffix[0] in _TERRAIN_TAGS for suffix in records if suffix):
            return None
        if (version := records.get(Tag.VERSION.suffix, b"")) > _LAST_READABLE_VERSION:
            raise ValueError(f"it has the unknown version {version[0]}")
        data_3d = records.get(Tag.DATA_3D.suffix)
        if not data_3d and (Tag.DATA_2D.suffix in records or Tag.LEGACY_TERRAIN.suffix in records):
            raise ValueError("it is in a format from before 1.18")
        sections = [
            self.decode_section(records[suffix]) if suffix in records else EMPTY_SECTION
            for suffix in _SUB_CHUNK_SUFFIXES
        ]
        biomes = ALL_PLAINS if data_3d is None else _decode_biomes(data_3d)
        block_entities = self._decode_block_entities(records.get(Tag.BLOCK_ENTITIES.suffix, b""))
        chunk = Chunk(sections, biomes, block_entities, stored=True)
        if records.get(Tag.FINALIZED_STATE.suffix, _FULLY_GENERATED) != _FULLY_GENERATED:
            raise UnfinishedChunk(chunk)
        return chunk

    def encode(self, chunk: Chunk) -> dict[bytes, bytes | None]:
        """The records that may differ from those in the save. None marks one to delete."""
        block_entities = b"".join(map(to_bytes, chunk.block_entities))
        records = {
            Tag.DATA_3D.suffix: self._encode_data_3d(chunk),
            Tag.BLOCK_ENTITIES.suffix: block_entities or None,
        }
        if not chunk.stored:
            records[Tag.VERSION.suffix] = _CHUNK_VERSION
            records[Tag.FINALIZED_STATE.suffix] = _FULLY_GENERATED
        for y, section in enumerate(chunk.sections, LOWEST_SECTION):
            if not section.stored and section is not EMPTY_SECTION:
                records[sub_chunk_suffix(y)] = self._encode_section(section, y)
        return records

    def decode_section(self, record: bytes) -> Section:
        reader = Reader(record)
        version = reader.u8()
        if version not in (_SUB_CHUNK_VERSION, _SUB_CHUNK_VERSION_WITHOUT_Y):
            raise ValueError(f"a sub-chunk has the unknown version {version}")
        count = reader.u8()
        if version == _SUB_CHUNK_VERSION:
            reader.i8()  # The key gives the y too.
        unjoined: set[int] = set()
        read_state = partial(self._read_state, unjoined)
        layers = [_read_palette(reader, reader.u8(), read_state) for _ in range(count)]
        reader.expect_end()
        if not unjoined:
            return Section(layers or EMPTY_SECTION.layers, stored=True)
        section = UnjoinedSection(layers, stored=True)
        section.unjoined = unjoined
        return section

    def _decode_block_entities(self, record: bytes) -> list[Verbatim]:
        block_entities = read_all(record)
        for block_entity in block_entities:
            upgrade_items(block_entity, self._upgrader)
        return block_entities

    def _encode_section(self, section: Section, y: int) -> bytes | None:
        layers = section.compact_layers()
        if not layers:
            return None
        writer = Writer()
        writer.u8(_SUB_CHUNK_VERSION)
        writer.u8(len(layers))
        writer.i8(y)
        for layer in layers:
            _write_palette(writer, layer, 0, self._write_state)
        return bytes(writer)

    def _encode_data_3d(self, chunk: Chunk) -> bytes:
        writer = Writer()
        writer.raw(chunk.heights(self._shades).T.astype("<i2").tobytes())
        below = None
        for biomes in chunk.biomes:
            if biomes is below:
                writer.u8(SAME_AS_BELOW)
            else:
                _write_palette(writer, biomes, _HOLDS_NUMBERS, Writer.i32)
            below = biomes
        return bytes(writer)

    def _read_state(self, unjoined: set[int], reader: Reader) -> int:
        data, start = reader.data, reader.offset
        # An entry usually ends with its version, so one that we have met needs no parsing.
        end = data.find(_VERSION_FIELD, start, start + _LONG_ENTRY) + _VERSION_AND_END_SIZE
        found = self._states.get(data[start:end])
        if found is None:
            entry = read_nbt(reader, Flavour.LITTLE_ENDIAN)
            encoded = data[start : reader.offset]
            found = self._states.get(encoded) or self._upgrader.read(entry)
            self._states[encoded] = found
        else:
            reader.offset = end
        if found.unjoined:
            unjoined.add(found.state.id)
        return found.state.id

    def _write_state(self, writer: Writer, state_id: int) -> None:
        if state_id not in self._entries:
            entry = self._blocks.to_nbt(state_id)
            self._entries[state_id] = encode_nbt(entry, Flavour.LITTLE_ENDIAN)
        writer.raw(self._entries[state_id])


def _decode_biomes(data_3d: bytes) -> Sequence[Palette]:
    reader = Reader(data_3d)
    reader.take(_HEIGHT_MAP_SIZE)
    cubes: list[Palette] = []
    while len(cubes) < SECTION_COUNT:
        # The game may leave off the upper ones.
        header = reader.u8() if reader.remaining else SAME_AS_BELOW
        if header != SAME_AS_BELOW:
            cubes.append(_read_palette(reader, header, Reader.i32))
        elif cubes:
            cubes.append(cubes[-1])
        else:
            raise ValueError("its lowest biomes are missing")
    return cubes


def _read_palette(reader: Reader, header: int, read_value: Callable[[Reader], int]) -> Palette:
    bits = header >> 1
    words = read_words(reader, bits)
    count = reader.checked_length(reader.i32(), CELLS) if bits else 1
    return Palette.unpack(words, bits, [read_value(reader) for _ in range(count)])


def _write_palette(
    writer: Writer, palette: Palette, flag: int, write_value: Callable[[Writer, int], None]
) -> None:
    writer.u8(palette.bits << 1 | flag)
    if palette.bits:
        writer.raw(palette.pack())
        writer.i32(len(palette.values))
    for value in palette.values:
        write_value(writer, value)
