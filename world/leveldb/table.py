"""Tables: sorted entries in compressed blocks, then an index of the blocks, then a footer."""

import os
from collections.abc import Callable, Iterator
from typing import BinaryIO

from wildrock.protocol.binary import Reader, Writer
from wildrock.world.leveldb.coding import DELETION, TRAILER_SIZE, VALUE, Entry, checksum
from wildrock.world.leveldb.compression import MAX_BLOCK_SIZE, Compression, decompress, deflate

_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_FOOTER_SIZE = 48
_BLOCK_TRAILER_SIZE = 5
"""The kind of compression, and a checksum."""
_BLOCK_SIZE = 64 * 1024
_MAX_KEY_SIZE = 64 * 1024


def read_table(file: BinaryIO, advance: Callable[[int], object]) -> Iterator[Entry]:
    """Holds a block at a time, and tells `advance` its size. Raises ValueError for damage."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - _FOOTER_SIZE))
    footer = Reader(file.read())
    if size < _FOOTER_SIZE or not footer.data.endswith(_MAGIC):
        raise ValueError("it does not end as a table does")
    _read_handle(footer)  # Of the filters, which only speed up look-ups.
    index = _read_block(file, *_read_handle(footer))
    done = 0
    for _, handle in _read_pairs(index):
        offset, length = _read_handle(Reader(handle))
        if offset < done:
            raise ValueError("its blocks overlap")
        for key, value in _read_pairs(_read_block(file, offset, length)):
            yield _entry(key, value)
        advance(offset + length - done)
        done = offset + length
    advance(size - done)


class TableBuilder:
    """Takes keys, with their trailers, in order."""

    def __init__(self) -> None:
        self.first_key = self.last_key = b""
        self._data = bytearray()
        self._block, self._index = _BlockBuilder(), _BlockBuilder()

    @property
    def size(self) -> int:
        return len(self._data)

    def add(self, key: bytes, value: bytes) -> None:
        self.first_key, self.last_key = self.first_key or key, key
        self._block.add(key, value)
        if self._block.size >= _BLOCK_SIZE:
            self._end_block()

    def finish(self) -> bytes:
        if self._block.size:
            self._end_block()
        handles = self._append(_BlockBuilder()) + self._append(self._index)
        return bytes(self._data) + handles.ljust(_FOOTER_SIZE - len(_MAGIC), b"\0") + _MAGIC

    def _end_block(self) -> None:
        self._index.add(self.last_key, self._append(self._block))
        self._block = _BlockBuilder()

    def _append(self, block: "_BlockBuilder") -> bytes:
        """Returns the block's handle."""
        packed = deflate(block.finish())
        handle = Writer()
        handle.uvarint64(len(self._data))
        handle.uvarint64(len(packed))
        packed += bytes([Compression.RAW_DEFLATE])
        self._data += packed + checksum(packed).to_bytes(4, "little")
        return bytes(handle)


class _BlockBuilder:
    """Spells out every key, and leaves it to deflate to find what they share."""

    def __init__(self) -> None:
        self.size = 0
        self._pairs: list[bytes] = []

    def add(self, key: bytes, value: bytes) -> None:
        lengths = Writer()
        for length in (0, len(key), len(value)):
            lengths.uvarint(length)
        self._pairs.append(bytes(lengths) + key + value)
        self.size += len(self._pairs[-1])

    def finish(self) -> bytes:
        """A block ends with the places where a search may start, and their count."""
        restarts, offset = Writer(), 0
        for pair in self._pairs or [b""]:
            restarts.u32(offset)
            offset += len(pair)
        restarts.u32(len(self._pairs) or 1)
        return b"".join(self._pairs) + bytes(restarts)


def _read_handle(reader: Reader) -> tuple[int, int]:
    return reader.uvarint64(), reader.uvarint64()


def _read_block(file: BinaryIO, offset: int, length: int) -> bytes:
    if length > MAX_BLOCK_SIZE or offset + length + _BLOCK_TRAILER_SIZE > file.seek(0, os.SEEK_END):
        raise ValueError("a block is too large, or lies beyond the end")
    file.seek(offset)
    data = file.read(length + 1)
    if checksum(data) != int.from_bytes(file.read(4), "little"):
        raise ValueError(f"the block at byte {offset} fails its checksum")
    return decompress(data[:-1], data[-1])


def _read_pairs(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each key gives how much it shares with the one before, and then the rest."""
    end = len(block) - 4 * (int.from_bytes(block[-4:], "little") + 1)
    if end < 0:
        raise ValueError("a block is cut short")
    reader, key = Reader(block[:end]), b""
    while reader.remaining:
        shared, own, value_size = reader.uvarint(), reader.uvarint(), reader.uvarint()
        if shared > len(key) or shared + own > _MAX_KEY_SIZE:
            raise ValueError("a key is malformed")
        key = key[:shared] + reader.take(own)
        yield key, reader.take(value_size)


def _entry(key: bytes, value: bytes) -> Entry:
    sequence, kind = divmod(int.from_bytes(key[-TRAILER_SIZE:], "little"), 256)
    if len(key) < TRAILER_SIZE or kind not in (DELETION, VALUE):
        raise ValueError("a key is malformed")
    return Entry(key[:-TRAILER_SIZE], -sequence, value if kind == VALUE else None)
