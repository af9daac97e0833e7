"""The manifest: a log of edits that add up to which files make the database."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from wildrock.protocol.binary import Reader, Writer
from wildrock.world.leveldb.compression import MAX_BLOCK_SIZE

_BYTEWISE = b"leveldb.BytewiseComparator"


class _Field(IntEnum):
    COMPARATOR = 1
    LOG_NUMBER = 2
    NEXT_FILE_NUMBER = 3
    LAST_SEQUENCE = 4
    COMPACTION_POINTER = 5
    DELETED_TABLE = 6
    NEW_TABLE = 7
    PREVIOUS_LOG_NUMBER = 9


_NUMBERS = (_Field.LOG_NUMBER, _Field.NEXT_FILE_NUMBER, _Field.LAST_SEQUENCE)


class TableFile(NamedTuple):
    level: int
    number: int
    size: int
    first_key: bytes
    last_key: bytes


@dataclass(slots=True)
class Manifest:
    tables: list[TableFile] = field(default_factory=list)
    log_number: int = 0
    """Logs before this one have gone into tables, save for `previous_log_number`."""
    next_file_number: int = 0
    last_sequence: int = 0
    previous_log_number: int = 0

    def encode(self) -> bytes:
        """As a single edit."""
        writer = Writer()
        writer.uvarint(_Field.COMPARATOR)
        writer.blob(_BYTEWISE)
        numbers = (self.log_number, self.next_file_number, self.last_sequence)
        for tag, number in zip(_NUMBERS, numbers, strict=True):
            writer.uvarint(tag)
            writer.uvarint64(number)
        for table in self.tables:
            for number in (_Field.NEW_TABLE, table.level, table.number, table.size):
                writer.uvarint64(number)
            writer.blob(table.first_key)
            writer.blob(table.last_key)
        return bytes(writer)


def read_manifest(edits: Iterable[bytes]) -> Manifest:
    tables: dict[tuple[int, int], TableFile] = {}
    numbers: dict[int, int] = {}
    for reader in map(Reader, edits):
        while reader.remaining:
            match tag := reader.uvarint():
                case _Field.COMPARATOR:
                    if _blob(reader) != _BYTEWISE:
                        raise ValueError("its keys are in an order that the game does not use")
                case _Field.COMPACTION_POINTER:
                    reader.uvarint()
                    _blob(reader)
                case _Field.DELETED_TABLE:
                    tables.pop((reader.uvarint(), reader.uvarint64()), None)
                case _Field.NEW_TABLE:
                    level, number, size = reader.uvarint(), reader.uvarint64(), reader.uvarint64()
                    keys = _blob(reader), _blob(reader)
                    tables[level, number] = TableFile(level, number, size, *keys)
                case _ if tag in (*_NUMBERS, _Field.PREVIOUS_LOG_NUMBER):
                    numbers[tag] = reader.uvarint64()
                case _:
                    raise ValueError(f"it has the unknown field {tag}")
    if not all(tag in numbers for tag in _NUMBERS):
        raise ValueError("it is incomplete")
    log_number, next_file_number, last_sequence = (numbers[tag] for tag in _NUMBERS)
    previous_log = numbers.get(_Field.PREVIOUS_LOG_NUMBER, 0)
    return Manifest([*tables.values()], log_number, next_file_number, last_sequence, previous_log)


def _blob(reader: Reader) -> bytes:
    return reader.blob(MAX_BLOCK_SIZE)
