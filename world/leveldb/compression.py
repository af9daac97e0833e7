"""The ways in which a table's blocks are compressed. Mojang added the two kinds of deflate."""

from enum import IntEnum

from isal import isal_zlib

from wildrock.protocol.binary import Reader

MAX_BLOCK_SIZE = 64 << 20
"""The game aims for 160 kB, but a record is never split, and a saved structure can be large."""

_RAW_WINDOW = -isal_zlib.MAX_WBITS
_LITERAL, _NEAR_COPY = 0, 1
_LONG_LITERAL = 60


class Compression(IntEnum):
    NONE = 0
    SNAPPY = 1
    ZLIB = 2
    RAW_DEFLATE = 4


def deflate(block: bytes) -> bytes:
    return isal_zlib.compress(block, isal_zlib.ISAL_BEST_COMPRESSION, _RAW_WINDOW)


def decompress(data: bytes, kind: int) -> bytes:
    match kind:
        case Compression.NONE:
            return data
        case Compression.SNAPPY:
            return _unsnap(Reader(data))
        case Compression.ZLIB:
            return _inflate(data, isal_zlib.MAX_WBITS)
        case Compression.RAW_DEFLATE:
            return _inflate(data, _RAW_WINDOW)
    raise ValueError(f"a block has the unknown compression {kind}")


def _inflate(data: bytes, window: int) -> bytes:
    inflater = isal_zlib.decompressobj(window)
    try:
        block = inflater.decompress(data, MAX_BLOCK_SIZE + 1)
    except isal_zlib.error as error:  # type: ignore[misc]  # its stub declares an instance
        raise ValueError(f"a block does not inflate ({error})") from error
    _check_size(len(block))
    if not inflater.eof:
        raise ValueError("a compressed block is cut short")
    return block


def _unsnap(reader: Reader) -> bytes:
    """Only other people's tools write Snappy, so it is not worth a dependency."""
    size = reader.uvarint()
    _check_size(size)
    block = bytearray()
    while reader.remaining and len(block) <= size:
        length, kind = divmod(reader.u8(), 4)
        if kind == _LITERAL:
            if length >= _LONG_LITERAL:
                length = int.from_bytes(reader.take(length - _LONG_LITERAL + 1), "little")
            block += reader.take(length + 1)
            continue
        if kind == _NEAR_COPY:
            length, distance = (length & 7) + 4, length >> 3 << 8 | reader.u8()
        else:
            length, distance = length + 1, reader.u16() if kind == 2 else reader.u32()
        if not 0 < distance <= len(block):
            raise ValueError("a Snappy block refers to bytes before its start")
        start = len(block) - distance
        # A copy that overlaps its own output repeats it.
        block += (block[start : start + length] * (length // distance + 1))[:length]
    if len(block) != size:
        raise ValueError("a Snappy block is not of the size that it claims")
    return bytes(block)


def _check_size(size: int) -> None:
    if size > MAX_BLOCK_SIZE:
        raise ValueError(f"a block inflates to more than {MAX_BLOCK_SIZE >> 20} MiB")
