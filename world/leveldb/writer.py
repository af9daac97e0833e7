"""Makes a new database out of sorted records."""

from collections.abc import Iterable, Iterator

from wildrock.world.leveldb.coding import stored_key
from wildrock.world.leveldb.log import log_of
from wildrock.world.leveldb.manifest import Manifest, TableFile
from wildrock.world.leveldb.table import TableBuilder

TABLE_SIZE = 2 << 20

_MANIFEST_NAME = "MANIFEST-000001"
_FIRST_TABLE_NUMBER = 2
_DEEPEST_LEVEL = 6
"""It has no limit on its size, so the game will not begin by compacting the whole world."""
_SEQUENCE = 1
"""Each key is written once, so one number will do for all."""


def database_files(records: Iterable[tuple[bytes, bytes]]) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file, one at a time. Keys must ascend."""
    tables = []
    for number, builder in enumerate(_fill_tables(records), _FIRST_TABLE_NUMBER):
        data = builder.finish()
        keys = builder.first_key, builder.last_key
        tables.append(TableFile(_DEEPEST_LEVEL, number, len(data), *keys))
        yield f"{number:06}.ldb", data
    log_number = _FIRST_TABLE_NUMBER + len(tables)
    yield f"{log_number:06}.log", b""
    yield _MANIFEST_NAME, log_of(Manifest(tables, log_number, log_number + 1, _SEQUENCE).encode())
    yield "CURRENT", f"{_MANIFEST_NAME}\n".encode()


def _fill_tables(records: Iterable[tuple[bytes, bytes]]) -> Iterator[TableBuilder]:
    builder, previous = TableBuilder(), None
    for key, value in records:
        if previous is not None and key <= previous:
            raise ValueError(f"the key {key!r} is out of order")
        builder.add(stored_key(key, _SEQUENCE), value)
        previous = key
        if builder.size >= TABLE_SIZE:
            yield builder
            builder = TableBuilder()
    if builder.first_key:
        yield builder
