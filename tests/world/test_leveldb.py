import shutil
import struct
import zlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.world.game_worlds import Pybedrock, records_of, write_database
from wildrock.protocol.binary import Writer
from wildrock.world.leveldb import Database, DatabaseError, compression, table, writer
from wildrock.world.leveldb.coding import checksum
from wildrock.world.leveldb.compression import Compression, decompress
from wildrock.world.leveldb.log import log_of
from wildrock.world.leveldb.manifest import Manifest, TableFile

LOG = "000003.log"
TABLE = "000002.ldb"


def batch(sequence, *writes):
    """A value of None is a deletion."""
    out = Writer()
    out.raw(struct.pack("<QI", sequence, len(writes)))
    for key, value in writes:
        out.u8(value is not None)
        out.blob(key)
        if value is not None:
            out.blob(value)
    return log_of(bytes(out))


def add_table(folder, number, entries):
    builder = table.TableBuilder()
    for key, sequence, value in entries:
        builder.add(key + struct.pack("<Q", sequence << 8 | (value is not None)), value or b"")
    size = (folder / f"{number:06}.ldb").write_bytes(builder.finish())
    return TableFile(0, number, size, builder.first_key, builder.last_key)


def set_tables(folder, *tables):
    (folder / "MANIFEST-000001").write_bytes(log_of(Manifest(list(tables), 3, 99, 99).encode()))


@pytest.fixture
def db(tmp_path):
    return write_database(tmp_path / "db", [(b"a", b"1"), (b"b", b"2")])


def read(db):
    return dict(Database(db).records())


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.dictionaries(st.binary(max_size=12), st.binary(max_size=40)))
def test_any_records_come_back_in_order(tmp_path_factory, records):
    db = write_database(tmp_path_factory.mktemp("any") / "db", sorted(records.items()))
    assert list(Database(db).records()) == sorted(records.items())


def test_mojangs_library_reads_ours_and_we_read_what_it_then_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "TABLE_SIZE", 100_000)
    rng = Random(1)
    records = {b"key%03d" % n: rng.randbytes(rng.randrange(1, 4000)) for n in range(200)}
    write_database(tmp_path / "db", sorted(records.items()))
    assert len(list(tmp_path.glob("db/*.ldb"))) > 2

    theirs = Pybedrock(tmp_path)
    assert theirs.sizes == {key: len(value) for key, value in records.items()}
    assert all(theirs[key] == records[key] for key in list(records)[::20])

    library = pytest.importorskip("pybedrock")
    library.rmkey(str(tmp_path), "key007")
    del records[b"key007"]
    for key, size in (("key100", 50), ("large", 100_000)):
        records[key.encode()] = rng.randbytes(size)
        library.writebinary(str(tmp_path), key, records[key.encode()])
    assert records_of(tmp_path) == records


def test_the_latest_write_wins_wherever_it_is(db):
    set_tables(
        db,
        add_table(db, 10, [(b"a", 9, b"new"), (b"a", 2, b"old"), (b"c", 8, None), (b"d", 1, b"x")]),
        add_table(db, 11, [(b"a", 5, None), (b"b", 3, b"kept"), (b"c", 4, b"gone")]),
    )
    (db / LOG).write_bytes(batch(20, (b"d", None), (b"e", b"first"), (b"e", b"second")))
    (db / "000001.log").write_bytes(batch(50, (b"b", b"from a log that is obsolete")))
    assert read(db) == {b"a": b"new", b"b": b"kept", b"e": b"second"}


def test_a_log_torn_anywhere_loses_only_its_last_write(db):
    whole, torn = batch(5, (b"a", b"saved")), batch(6, (b"b", b"half written"))
    for length in range(len(torn)):
        for padding in (b"", bytes(40_000)):
            (db / LOG).write_bytes(whole + torn[:length] + padding)
            assert read(db) == {b"a": b"saved", b"b": b"2"}


def test_a_write_longer_than_a_block_is_whole_or_absent(db):
    log = batch(5, (b"a", b"x" * 100_000))
    (db / LOG).write_bytes(log)
    assert read(db)[b"a"] == b"x" * 100_000
    (db / LOG).write_bytes(log[:65536])
    assert read(db)[b"a"] == b"1"
    (db / LOG).write_bytes(log[32768:])
    with pytest.raises(DatabaseError, match=f"{LOG} is damaged: a record has no start"):
        read(db)


@pytest.mark.parametrize("name", ["CURRENT", "MANIFEST-000001", TABLE, LOG])
def test_a_changed_byte_is_named_by_its_file(db, name):
    (db / LOG).write_bytes(batch(5, (b"a", b"one")) + batch(6, (b"b", b"two")))
    data = bytearray((db / name).read_bytes())
    data[8] ^= 0x40
    (db / name).write_bytes(data)
    with pytest.raises(DatabaseError, match=f"db/{name} is damaged"):
        read(db)


def test_no_changed_byte_of_a_table_changes_a_record(db):
    intact, refusals = (db / TABLE).read_bytes(), 0
    for place in range(len(intact)):
        (db / TABLE).write_bytes(intact[:place] + bytes([intact[place] ^ 1]) + intact[place + 1 :])
        try:
            assert read(db) == {b"a": b"1", b"b": b"2"}
        except DatabaseError:
            refusals += 1
    assert refusals > len(intact) / 2  # The rest is padding, and the unused list of filters.


@pytest.mark.parametrize("name", ["CURRENT", "MANIFEST-000001", TABLE])
def test_a_missing_or_shortened_file_is_named(db, name):
    (db / name).write_bytes((db / name).read_bytes()[:-3])
    with pytest.raises(DatabaseError, match=f"db/{name} is damaged"):
        read(db)
    (db / name).unlink()
    with pytest.raises(DatabaseError, match=f"db/{name} is missing"):
        read(db)


def test_a_table_may_have_its_old_extension(db):
    shutil.move(db / TABLE, db / "000002.sst")
    assert read(db) == {b"a": b"1", b"b": b"2"}


def test_keys_out_of_order_are_refused_both_ways(db, tmp_path):
    set_tables(db, add_table(db, 10, [(b"b", 1, b""), (b"a", 1, b"")]))
    with pytest.raises(DatabaseError, match="out of order"):
        read(db)
    with pytest.raises(ValueError, match="out of order"):
        write_database(tmp_path / "other", [(b"b", b""), (b"a", b"")])


def test_the_checksum_is_leveldbs():
    crc = 0x8A9136AA  # Of 32 zeros, from RFC 3720.
    assert checksum(bytes(32)) == ((crc >> 15 | crc << 17) + 0xA282EAD8) % 2**32


def test_every_kind_of_compression_is_read():
    text = b"abcabcabcabcabcabcabcZabcabcZ"
    # A literal, an overlapping near copy, a far copy, a long literal and a very far copy.
    snappy = b"\x1d" + b"\x08abc" + b"\x15\x03" + b"\x22\x06\x00" + b"\xf0\x00Z" + b"\x1b\x07\0\0\0"
    for kind, data in {
        Compression.NONE: text,
        Compression.SNAPPY: snappy,
        Compression.ZLIB: zlib.compress(text),
        Compression.RAW_DEFLATE: zlib.compress(text, wbits=-15),
    }.items():
        assert decompress(data, kind) == text
        if kind:
            with pytest.raises(ValueError):  # noqa: PT011
                decompress(data[:-5], kind)
    with pytest.raises(ValueError, match="unknown compression 7"):
        decompress(text, 7)


def test_a_block_that_inflates_without_bound_is_refused(tmp_path):
    db = write_database(tmp_path / "db", [(b"bomb", bytes(compression.MAX_BLOCK_SIZE + 1))])
    with pytest.raises(DatabaseError, match=f"{TABLE} is damaged: a block inflates to more than"):
        read(db)
    with pytest.raises(ValueError, match="inflates to more than"):
        decompress(b"\xff\xff\xff\xff\x07", Compression.SNAPPY)
