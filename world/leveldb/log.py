"""Logs: checksummed records, cut into fragments so that none straddles a 32 kB block.

The latest writes are kept in one, a batch to a record, and the manifest is another.
"""

from collections.abc import Iterator
from struct import Struct
from typing import BinaryIO

from wildrock.protocol.binary import Reader
from wildrock.world.leveldb.coding import DELETION, VALUE, Entry, checksum
from wildrock.world.leveldb.compression import MAX_BLOCK_SIZE

_BLOCK_SIZE = 32 * 1024
_HEADER = Struct("<IHB")
"""A fragment's checksum, length and kind."""
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4


def read_records(file: BinaryIO) -> Iterator[bytes]:
    """A last record that a crash left half written is dropped. Other damage is a ValueError."""
    parts: list[bytes] = []
    for kind, fragment in _fragments(file):
        if kind in (_WHOLE, _FIRST):
            # Old writers left an empty first fragment at the end of a block.
            if any(parts):
                raise ValueError("a record has no end")
            parts = [fragment]
        elif kind in (_MIDDLE, _LAST) and parts:
            parts.append(fragment)
        else:
            raise ValueError("a record has no start")
        if kind in (_WHOLE, _LAST):
            yield b"".join(parts)
            parts = []


def read_batch(record: bytes) -> Iterator[Entry]:
    reader = Reader(record)
    first_sequence, count = reader.u64(), reader.u32()
    for sequence in range(first_sequence, first_sequence + count):
        kind, key = reader.u8(), reader.blob(MAX_BLOCK_SIZE)
        if kind not in (DELETION, VALUE):
            raise ValueError(f"a write is of the unknown kind {kind}")
        yield Entry(key, -sequence, reader.blob(MAX_BLOCK_SIZE) if kind == VALUE else None)
    reader.expect_end()


def log_of(record: bytes) -> bytes:
    """A log that holds just this record."""
    room = _BLOCK_SIZE - _HEADER.size
    parts = [record[start : start + room] for start in range(0, len(record), room)]
    kinds = [_FIRST, *[_MIDDLE] * (len(parts) - 2), _LAST] if len(parts) > 1 else [_WHOLE]
    return b"".join(
        _HEADER.pack(checksum(bytes([kind]) + part), len(part), kind) + part
        for kind, part in zip(kinds, parts, strict=True)
    )


def _fragments(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    while block := file.read(_BLOCK_SIZE):
        start = 0
        while start + _HEADER.size <= len(block):
            expected, length, kind = _HEADER.unpack_from(block, start)
            end = start + _HEADER.size + length
            if len(block) < end <= _BLOCK_SIZE:
                return
            checked = block[start + _HEADER.size - 1 : end]
            if checksum(checked) != expected:
                offset = file.tell() - len(block) + start
                # Some systems lengthen a file with zeros before its data reaches the disk.
                if end <= len(block) and _only_zeros(block[end - 1 :], file):
                    return
                raise ValueError(f"the record at byte {offset} fails its checksum")
            yield kind, checked[1:]
            start = end


def _only_zeros(start: bytes, rest: BinaryIO) -> bool:
    while start and not any(start):
        start = rest.read(_BLOCK_SIZE)
    return not start
