"""A chunk as the payload of a LevelChunk packet: whole, with hashed block ids and no blob cache."""

import functools

from isal import isal_zlib
from nbtlib import Compound

from wildrock.protocol.binary import Writer
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world.chunks.chunk import LOWEST_SECTION, PLAINS, Chunk
from wildrock.world.chunks.palette import SAME_AS_BELOW, Palette
from wildrock.world.tables import VersionTables

_SUB_CHUNK_VERSION = 9
_HOLDS_NETWORK_IDS = 1
_NO_BORDER_BLOCKS = 0
_PRIVATE_FIELDS = frozenset({"Items", "item", "LootTable", "LootTableSeed", "wildrock"})
_SHOWS_ITS_ITEMS = "Shelf"
_KEPT_WHOLE = 512
"""More than one view, for players who join together."""


def chunk_payload(chunk: Chunk, version: VersionTables) -> bytes:
    """Every sub-chunk, then biomes and block entities."""
    return _inflated(prepare_payload(chunk, version))


def prepare_payload(chunk: Chunk, version: VersionTables) -> bytes:
    """It is kept until the chunk changes, and deflated, or it would outweigh the chunk."""
    deflated = chunk.payloads.get(version.release)
    if deflated is None:
        deflated = chunk.payloads[version.release] = isal_zlib.compress(_encode(chunk, version))
    return deflated


@functools.lru_cache(maxsize=_KEPT_WHOLE)
def _inflated(deflated: bytes) -> bytes:
    return isal_zlib.decompress(deflated)


def public_part(block_entity: Compound) -> Compound:
    """A block entity without what only someone who opens it may learn."""
    if str(block_entity.get("id")) == _SHOWS_ITS_ITEMS:
        return block_entity
    return Compound({key: tag for key, tag in block_entity.items() if key not in _PRIVATE_FIELDS})


def _encode(chunk: Chunk, version: VersionTables) -> bytes:
    writer = Writer()
    for y, section in enumerate(chunk.sections, LOWEST_SECTION):
        layers = section.compact_layers()
        writer.u8(_SUB_CHUNK_VERSION)
        writer.u8(len(layers))
        writer.i8(y)
        for layer in layers:
            network_ids = version.block_network_ids[layer.values].tolist()
            _write_palette(writer, layer.translated(network_ids))

    below = None
    for biomes in chunk.biomes:
        if biomes is below:
            writer.u8(SAME_AS_BELOW)
        else:
            # A biome that the client does not know would crash it.
            known = (id_ if id_ in version.biome_ids else PLAINS for id_ in biomes.values)
            _write_palette(writer, biomes.translated(known))
        below = biomes

    writer.u8(_NO_BORDER_BLOCKS)
    for block_entity in chunk.block_entities:
        writer.raw(encode_nbt(public_part(block_entity), Flavour.NETWORK))
    return bytes(writer)


def _write_palette(writer: Writer, palette: Palette) -> None:
    writer.u8(palette.bits << 1 | _HOLDS_NETWORK_IDS)
    if palette.bits:
        writer.raw(palette.pack())
        writer.svarint(len(palette.values))
    for value in palette.values:
        writer.svarint(value)
