"""LevelDB. An input is a manifest, a write batch and a table's block, which all get checksums;
then, if there is more, a log and a table as they lie on the disk."""

import struct

from tests.fuzz.target import Target, joined, parts_of, put
from wildrock.protocol.binary import Writer
from wildrock.world.leveldb import Database, DatabaseError, database_files
from wildrock.world.leveldb.coding import VALUE, checksum, stored_key
from wildrock.world.leveldb.compression import Compression, deflate
from wildrock.world.leveldb.log import log_of
from wildrock.world.leveldb.manifest import Manifest, TableFile

TABLE_SIZE = 1 << 15  # every table is padded to this, so that the manifest stays true
FOOTER_SIZE = 48
SOUND_TABLE = dict(database_files([(b"a", b"1"), (b"b", b"2")]))["000002.ldb"]
MAGIC = SOUND_TABLE[-8:]


def varints(*numbers):
    writer = Writer()
    for number in numbers:
        writer.uvarint(number)
    return bytes(writer)


def block_of(key, value):
    return varints(0, len(key), len(value)) + key + value + struct.pack("<II", 0, 1)


def table_of(block):
    """The block ends with its kind of compression."""
    index = block_of(b"z", varints(0, len(block) - 1)) + bytes([Compression.NONE])
    body = b"".join(each + struct.pack("<I", checksum(each)) for each in (block, index))
    handles = varints(0, 0, len(block) + 4, len(index) - 1)
    return body + handles.ljust(FOOTER_SIZE - len(MAGIC), b"\0") + MAGIC


def leveldb(folder):
    (folder / "CURRENT").write_bytes(b"MANIFEST-000001\n")

    def feed(data):
        manifest, batch, block, log, table = parts_of(data, 5)
        table = table or table_of(block or b"\0")
        padded = table[:-FOOTER_SIZE].ljust(TABLE_SIZE - FOOTER_SIZE, b"\0") + table[-FOOTER_SIZE:]
        put(folder / "MANIFEST-000001", manifest and log_of(manifest))
        put(folder / "000002.ldb", padded)
        put(folder / "000003.log", (batch and log_of(batch)) + log)
        keys = [key for key, _ in Database(folder).records()]
        assert keys == sorted(set(keys))

    key = stored_key(b"key", 1)
    manifest = Manifest([TableFile(0, 2, TABLE_SIZE, key, key)], 3, 4, 2).encode()
    batch, block = struct.pack("<QIB", 2, 1, VALUE) + b"\3new\5value", block_of(key, b"value")
    blocks = {
        Compression.NONE: block,
        Compression.RAW_DEFLATE: deflate(block),
        Compression.SNAPPY: bytes([len(block), len(block) - 1 << 2]) + block,
    }
    seeds = [joined(manifest, batch, data + bytes([kind])) for kind, data in blocks.items()]
    seeds.append(joined(manifest, b"", b"", log_of(batch), SOUND_TABLE))
    return Target(feed, seeds, (DatabaseError,))
