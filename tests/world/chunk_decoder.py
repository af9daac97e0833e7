"""Reads a LevelChunk payload as strictly as the client might. It imports nothing from Wildrock."""

import struct
from dataclasses import dataclass

AIR = -604749536
SUB_CHUNKS = range(-4, 20)
BIT_WIDTHS = (0, 1, 2, 3, 4, 5, 6, 8, 16)


class BadChunk(Exception):
    pass


@dataclass
class DecodedChunk:
    sub_chunks: list[list[list[int]]]
    """From the bottom up: each one's layers, as 4096 signed block hashes."""
    biomes: list[list[int]]
    block_entities: list[dict]

    def block(self, x, y, z, layer=0):
        """The signed hash at these coordinates, which may be the world's or the chunk's."""
        layers = self.sub_chunks[SUB_CHUNKS.index(y // 16)]
        return layers[layer][_index(x, y, z)] if layer < len(layers) else AIR

    def biome(self, x, y, z):
        return self.biomes[SUB_CHUNKS.index(y // 16)][_index(x, y, z)]


def decode_chunk(payload, sub_chunk_count=24, *, known_blocks=None, known_biomes=None):
    """Raises BadChunk at the first broken rule. Ids are held to the `known_` sets, if given."""
    _require(sub_chunk_count == len(SUB_CHUNKS), f"{sub_chunk_count} sub-chunks, not all 24")
    stream = _Stream(payload)

    sub_chunks = []
    for y in SUB_CHUNKS:
        version, layer_count, y_index = stream.fixed("<BBb")
        _require(version == 9, f"sub-chunk version {version}")
        _require(layer_count <= 2, f"{layer_count} layers")
        _require(y_index == y, f"sub-chunk {y_index} in the place of {y}")
        sub_chunks.append(
            [_storage(stream, stream.byte(), known_blocks) for _ in range(layer_count)]
        )

    biomes = []
    for _ in SUB_CHUNKS:
        header = stream.byte()
        _require(header != 0xFF or biomes, "the first biome storage repeats nothing")
        biomes.append(biomes[-1] if header == 0xFF else _storage(stream, header, known_biomes))

    _require(stream.byte() == 0, "border blocks")
    block_entities = []
    while stream.at < len(payload):
        _require(stream.byte() == 10, "a block entity is not a compound")
        _tag(stream, 8)
        block_entities.append(_tag(stream, 10))
        _require({"x", "y", "z"} <= block_entities[-1].keys(), "a block entity has no position")
    return DecodedChunk(sub_chunks, biomes, block_entities)


def _require(condition, complaint):
    if not condition:
        raise BadChunk(complaint)


def _index(x, y, z):
    return x % 16 * 256 + z % 16 * 16 + y % 16


def _storage(stream, header, known):
    _require(header % 2 == 1, "a storage header has its low bit clear")
    bits = header // 2
    _require(bits in BIT_WIDTHS, f"{bits} bits per entry")
    indices, size = [0] * 4096, 1
    if bits:
        per_word = 32 // bits
        words = stream.fixed(f"<{(4096 + per_word - 1) // per_word}I")
        indices = [words[i // per_word] >> i % per_word * bits & 2**bits - 1 for i in range(4096)]
        size = stream.signed()
        _require(1 <= size <= min(2**bits, 4096), f"a palette of {size} for {bits} bits")
    palette = [stream.signed() for _ in range(size)]
    _require(max(indices) < size, "an index is outside its palette")
    _require(known is None or all(entry in known for entry in palette), f"unknown id in {palette}")
    return [palette[index] for index in indices]


def _tag(stream, kind):
    match kind:
        case 1 | 2 | 5 | 6:
            return stream.fixed({1: "<b", 2: "<h", 5: "<f", 6: "<d"}[kind])[0]
        case 3 | 4:
            return stream.signed(32 if kind == 3 else 64)
        case 7:
            return stream.take(stream.signed())
        case 8:
            return stream.take(stream.unsigned(32)).decode(errors="surrogateescape")
        case 9 | 11 | 12:
            element = stream.byte() if kind == 9 else kind - 8
            return [_tag(stream, element) for _ in range(stream.signed())]
        case 10:
            compound = {}
            while member := stream.byte():
                name = _tag(stream, 8)
                compound[name] = _tag(stream, member)
            return compound
    raise BadChunk(f"NBT tag type {kind}")


class _Stream:
    def __init__(self, data):
        self.data = data
        self.at = 0

    def take(self, size):
        _require(0 <= size <= len(self.data) - self.at, "the payload ends early")
        self.at += size
        return self.data[self.at - size : self.at]

    def fixed(self, layout):
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def byte(self):
        return self.take(1)[0]

    def unsigned(self, bits):
        value = 0
        for shift in range(0, bits, 7):
            byte = self.byte()
            value += byte % 128 << shift
            if byte < 128 and value < 2**bits:
                return value
        raise BadChunk(f"a varint is wider than {bits} bits")

    def signed(self, bits=32):
        half, negative = divmod(self.unsigned(bits), 2)
        return -half - 1 if negative else half
