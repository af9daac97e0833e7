import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from nbtlib import Long

from tests.world.support import nbt
from wildrock.world.storage import StorageError, WorldStore

RECORDS = {b"key %d" % n: bytes([n % 256]) * 100 for n in range(2000)}


@pytest.fixture
def folder(tmp_path):
    """A saved world, at a path that would trip up a careless URI."""
    folder = tmp_path / "worlds" / "Bedrock level #1 100%"
    with closing(WorldStore.open(folder)) as store:
        store.write(RECORDS, nbt(Time=Long(6000)))
    return folder


@pytest.fixture
def database(folder):
    return folder / "world.sqlite"


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def assert_refused(database, complaint):
    before = database.read_bytes()
    for _ in range(2):  # The first attempt must not leave the world locked.
        with pytest.raises(StorageError, match=complaint):
            WorldStore.open(database.parent)
    assert database.read_bytes() == before


def test_a_world_is_read_back(folder, database):
    with closing(WorldStore.open(folder)) as store:
        assert store.read([*RECORDS, b"absent"]) == RECORDS
        assert store.level == {"Time": 6000}
    assert run_sql(database, "PRAGMA journal_mode") == [("wal",)]


def test_a_save_survives_a_crash_straight_after_it(folder):
    script = (
        "import os, pathlib, sys; from wildrock.world.storage import WorldStore;"
        "store = WorldStore.open(pathlib.Path(sys.argv[1])); store.write({b'last': b'words'});"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, folder], check=True)
    assert (folder / "world.sqlite-wal").stat().st_size

    with closing(WorldStore.open(folder)) as store:
        assert store.read([b"last"]) == {b"last": b"words"}


def test_a_write_that_fails_half_way_leaves_nothing_behind(folder, database):
    run_sql(
        database,
        "CREATE TRIGGER refuse BEFORE INSERT ON level BEGIN SELECT RAISE(ABORT, 'no room'); END",
    )
    changes = {b"key 0": None, b"new": b"value"}
    with closing(WorldStore.open(folder)) as store:
        with pytest.raises(StorageError, match=r"cannot save .*no room"):
            store.write(changes, nbt(Time=Long(1)))
        assert store.read(changes) == {b"key 0": RECORDS[b"key 0"]}
        assert store.level == {"Time": 6000}

        store.write(changes)
        assert store.read(changes) == {b"new": b"value"}


def test_a_second_server_is_refused(folder):
    with closing(WorldStore.open(folder)), pytest.raises(StorageError, match="another server"):
        WorldStore.open(folder)


def test_a_closed_store_says_so(store):
    store.close()
    with pytest.raises(StorageError, match="closed"):
        store.write(RECORDS)


@pytest.mark.parametrize("kept", [0, 50, 4096, 40_960, -4096, -1])
def test_a_truncated_database_is_refused(database, kept):
    database.write_bytes(database.read_bytes()[:kept])
    assert_refused(database, "is damaged")


def test_a_corrupt_database_is_refused_until_it_is_moved_away(folder, database):
    with database.open("r+b") as file:
        file.seek(20 * 4096)
        file.write(b"\xaa" * 4096)
    assert_refused(database, "is damaged")

    database.rename(folder / "broken")
    with closing(WorldStore.open(folder)) as store:
        assert store.level == {}


def test_damaged_level_data_is_refused(database):
    run_sql(database, "UPDATE level SET nbt = x'0a00'")
    assert_refused(database, "level data cannot be read")


def test_a_newer_format_is_refused(database):
    run_sql(database, "PRAGMA user_version = 2")
    assert_refused(database, "newer Wildrock, in format 2")


def test_files_that_are_not_ours_are_refused(tmp_path):
    database = tmp_path / "world.sqlite"
    run_sql(database, "CREATE TABLE recipes (name)")
    assert_refused(database, "not a Wildrock world")
    database.write_text("A shopping list")
    assert_refused(database, "not a Wildrock world")


def test_a_log_without_its_database_is_refused(folder, database):
    log = database.rename(folder / "world.sqlite-wal")
    with pytest.raises(StorageError, match="is missing"):
        WorldStore.open(folder)
    assert (log.exists(), database.exists()) == (True, False)


def test_the_games_own_world_is_left_alone(tmp_path):
    (tmp_path / "db").mkdir()
    with pytest.raises(StorageError, match="LevelDB"):
        WorldStore.open(tmp_path)
    assert os.listdir(tmp_path) == ["db"]


def test_a_folder_that_cannot_be_made_is_refused(database):
    with pytest.raises(StorageError, match="cannot write to the world folder"):
        WorldStore.open(database / "level")


@pytest.fixture
def unprivileged_folder():
    """A folder whose permissions bind this process, which they would not if it stayed root."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    user, nobody = os.geteuid(), 65534
    os.seteuid(user or nobody)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("read_only", [".", "world.sqlite"])
def test_a_world_that_could_not_be_saved_is_refused_at_once(unprivileged_folder, read_only):
    WorldStore.open(unprivileged_folder).close()
    (unprivileged_folder / read_only).chmod(0o555)
    assert_refused(unprivileged_folder / "world.sqlite", r"cannot (write to|open .* for writing)")
