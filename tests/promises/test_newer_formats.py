"""What a newer Wildrock stored is refused with one clear message, and left as it is."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from nbtlib import Int

from tests.promises.conftest import complaints
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.server.signin.cache import KeyCache
from wildrock.world.interchange import level_dat
from wildrock.world.storage import keys
from wildrock.world.storage.formats import LEVEL_FORMATS

NEWER = 1000
SAM = keys.player_key("3978a320-671a-586d-a21a-e87c9642ed79")
WOLF = keys.actor_key(keys.actor_id(2))


def contents(folder, *, but=()):
    """Every file, bar the empty one that is only ever locked."""
    files = (path for path in folder.rglob("*") if path.is_file())
    ignored = ("world.lock", *but)
    return {p.relative_to(folder): p.read_bytes() for p in files if p.name not in ignored}


def made_newer(nbt, compound):
    record = decode_nbt(nbt, Flavour.LITTLE_ENDIAN)
    record[compound]["format"] = Int(NEWER)
    return encode_nbt(record, Flavour.LITTLE_ENDIAN)


def upgrade(world, part, ending):
    """Have a newer server save this part of a world, and then stop or be killed."""
    live = world.rename(world.with_name("live"))
    with closing(sqlite3.connect(live / "world.sqlite", isolation_level=None)) as database:
        if ending == "killed with a journal":
            database.execute("PRAGMA journal_mode = DELETE")
        if part == "database":
            database.execute(f"PRAGMA user_version = {NEWER}")
        else:
            (nbt,) = database.execute("SELECT nbt FROM level").fetchone()
            database.execute("UPDATE level SET nbt = ?", (made_newer(nbt, part),))
        if ending == "killed after a checkpoint":
            database.execute("PRAGMA wal_checkpoint")
        if ending == "killed with a journal":
            database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE records SET value = '';")
        if ending != "stopped":
            shutil.copytree(live, world)
    shutil.rmtree(live) if world.exists() else live.rename(world)


def assert_refused(result, words=f"was saved by a newer Wildrock, in format {NEWER}; this one"):
    assert result.exit_code == 1
    (message,) = result.output.splitlines()
    assert words in message


@pytest.mark.parametrize(
    ("part", "ending"),
    [
        *((part, "stopped") for part in ("database", *LEVEL_FORMATS)),
        ("database", "killed after a checkpoint"),
        ("database", "killed with a journal"),
        ("database", "killed before a checkpoint"),
        ("wildrock", "killed before a checkpoint"),
    ],
)
def test_a_newer_world_is_not_served_exported_or_restored(part, ending, data, wildrock, tmp_path):
    world, older = data / "worlds" / "Keepsake", tmp_path / "older"
    shutil.copytree(world, older)
    upgrade(world, part, ending)
    assert (len(contents(world)) == 1) == (ending == "stopped")
    # To learn what only the log holds, SQLite rebuilds its index of that log.
    index = ["world.sqlite-shm"] if ending == "killed before a checkpoint" else []
    before = contents(tmp_path, but=index)

    assert_refused(wildrock("serve"))
    assert_refused(wildrock("export", tmp_path / "out.mcworld"))
    assert contents(tmp_path, but=index) == before

    newer = world.rename(tmp_path / "newer")
    older.rename(world)
    packed = shutil.make_archive(tmp_path / "backup", "zip", newer)
    before = contents(tmp_path)

    for backup in (newer, newer / "world.sqlite", packed):
        assert_refused(wildrock("restore", backup))
    assert contents(tmp_path) == before


def test_what_a_newer_server_exported_is_not_imported(data, wildrock, tmp_path):
    assert wildrock("export", tmp_path / "out.mcworld").exit_code == 0
    with zipfile.ZipFile(tmp_path / "out.mcworld") as archive:
        archive.extractall(theirs := tmp_path / "theirs")
    level = theirs / level_dat.NAME
    level.write_bytes(level_dat.level_file(made_newer(level_dat.read_level(level), "wildrock")))
    shutil.rmtree(data / "worlds")
    before = contents(tmp_path)

    assert_refused(wildrock("import", theirs))

    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("key", "compound"),
    [(WOLF, "wildrock"), (WOLF, "wildrock:mob"), (SAM, "wildrock")],
    ids=["actor", "mob", "player"],
)
def test_a_newer_record_is_kept_and_not_loaded(key, compound, data, start, caplog):
    def stored(world):
        with closing(sqlite3.connect(world / "world.sqlite")) as database:
            return database.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()[0]

    world = data / "worlds" / "Keepsake"
    newer = made_newer(stored(world), compound)
    with closing(sqlite3.connect(world / "world.sqlite")) as database, database:
        database.execute("UPDATE records SET value = ? WHERE key = ?", (newer, key))

    sim = start()
    sam = sim.connect("Sam")
    sim.run_until(lambda: sam.kicked_for or sam.is_in_the_world)
    wolf_lives = bool(getattr(sim.entities.by_unique_id(2), "states", None))
    assert (wolf_lives, sam.kicked_for is None) == (key != WOLF, key != SAM)
    sim.close()

    assert stored(data / "world") == newer
    assert caplog.text.count(f"a later version of Wildrock wrote it, in format {NEWER}") == 1


@pytest.mark.parametrize("name", ["bans.json", "known-players.json"])
def test_a_newer_list_stops_the_server_from_starting(name, data, wildrock):
    (data / name).write_text(json.dumps({"version": NEWER, "in another shape": {}}))
    before = contents(data)

    assert_refused(wildrock("serve"), f"{name} was saved by a newer Wildrock, in format {NEWER}")

    assert contents(data) == before


def test_a_newer_key_cache_is_neither_used_nor_replaced(data, caplog):
    cache = KeyCache(data / "signin-keys.json", "http://127.0.0.1:36309/discovery")
    fetched = cache.read()
    cache.path.write_text(newer := json.dumps({"version": NEWER}))

    assert cache.read() is None
    cache.write(fetched)

    assert cache.path.read_text() == newer
    assert ["a newer Wildrock" in line for line in complaints(caplog)] == [True]


def test_a_newer_ecology_profile_is_reported_and_left_out(data, start):
    profile = data / "ecology" / "sheep.yaml"
    profile.write_text(newer := f"format: {NEWER}\nhunger: [in, another, shape]\n")

    (problem,) = start().game.ecology.problems

    assert f"sheep.yaml: format: it is for a newer Wildrock, in format {NEWER}" in problem
    assert profile.read_text() == newer
