import os
import sqlite3
import stat
import struct
import zipfile
from contextlib import closing
from random import Random

import pytest
from nbtlib import Int, String

from tests.world.game_worlds import (
    Pybedrock,
    chunk_of,
    files_of,
    game_actor,
    level_dat,
    listed_actors,
    old_block,
    records_of,
    unzipped,
    write_world,
    zipped,
)
from tests.world.support import ORIGIN, chunk_key, flat_world, load, nbt, save
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world.interchange import (
    awaits_import,
    export_world,
    import_in_place,
    import_world,
    importing,
)
from wildrock.world.storage import StorageError, WorldStore, keys
from wildrock.world.storage.store import lock_of

RECORDS = {
    **chunk_of(ORIGIN, {(1, -64, 1): old_block("grass")}),
    **listed_actors(ORIGIN, game_actor("llama", 1, (1, -63, 1))),
    chunk_key(ORIGIN, 1, 0, 0, 0, 0x2F, 3): Random(1).randbytes(3000),  # The Nether.
    b"~local_player": nbt(PlayerLevel=Int(30)),
    b"player_server_1234": nbt(PlayerLevel=Int(7)),
    b"scoreboard": b"",
}
OTHER_FILES = {
    "levelname.txt": b"Home",
    "world_icon.jpeg": b"\xff\xd8",
    "world_behavior_packs.json": b"[]",
    "behavior_packs/yaks/manifest.json": b"{}",
}


@pytest.fixture
def original(tmp_path):
    folder = write_world(tmp_path / "original", RECORDS)
    for name, data in OTHER_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture
def target(tmp_path):
    return tmp_path / "worlds" / "level"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "exports" / "out.mcworld"


def assert_refused(source, target, complaint):
    with pytest.raises(StorageError, match=complaint):
        import_world(source, target)
    assert not any(target.parent.glob("*"))


@pytest.mark.parametrize("prefix", [None, "", "Home/", "saves\\Home\\"])
def test_import_then_export_gives_everything_back(original, target, out, prefix):
    before = files_of(original)
    source = original if prefix is None else zipped(original, original.with_suffix(".zip"), prefix)
    summary = import_world(source, target)
    assert (summary.records, summary.chunks, summary.actors) == (len(RECORDS), 1, 1)
    assert files_of(original) == before
    assert os.listdir(target.parent) == ["level"]

    export_world(target, out)
    exported = unzipped(out)
    files = {name: data for name, data in files_of(exported).items() if name[:3] != "db/"}
    assert files == OTHER_FILES | {"level.dat": before["level.dat"]}
    theirs = Pybedrock(exported)
    assert {key: theirs[key] for key in theirs.sizes} == RECORDS


def test_a_world_found_in_place_keeps_its_own_files(original, out):
    before = files_of(original)
    assert awaits_import(original)
    import_in_place(original)
    assert not awaits_import(original)
    with closing(WorldStore.open(original)) as store:
        store.write({b"scoreboard": b"new"})
    assert files_of(original).items() > before.items()
    export_world(original, out)
    assert records_of(unzipped(out)) == RECORDS | {b"scoreboard": b"new"}


def test_a_world_is_never_overwritten(original, target):
    target.mkdir(parents=True)
    import_world(original, target)  # An empty folder is no world.
    before = files_of(target)
    with pytest.raises(StorageError, match="already exists"):
        import_world(original, target)
    assert files_of(target) == before


def test_an_interrupted_import_leaves_nothing(original, target):
    def interrupt(step, done, total):
        if done:
            assert not target.exists()
            raise KeyboardInterrupt

    before = files_of(original)
    with pytest.raises(KeyboardInterrupt):
        import_world(original, target, interrupt)
    with pytest.raises(KeyboardInterrupt):
        import_in_place(original, interrupt)
    assert os.listdir(target.parent) == []
    assert files_of(original).keys() - {"world.lock"} == before.keys()


def test_what_a_killed_import_left_is_cleared_but_a_running_one_is_not(original, target):
    scratch = target.with_name(".level.importing")
    (left := scratch / "work" / "world").mkdir(parents=True)
    with lock_of(scratch), pytest.raises(StorageError, match="another process is importing"):
        import_world(original, target)
    assert left.exists()
    import_world(original, target)
    assert os.listdir(target.parent) == ["level"]


def test_progress_reaches_its_total(original, target):
    last = {}
    source = zipped(original, original.with_suffix(".mcworld"))
    import_world(source, target, lambda step, done, total: last.update({step: done / total}))
    assert last == {"Unpacking": 1, "Importing": 1}


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("level.dat", level_dat((1, 17, 41, 1)), r"Minecraft 1\.17\.41, .* before 1\.18"),
        ("level.dat", level_dat(()), "a very old game"),
        ("level.dat", level_dat()[:-4], "level.dat is damaged"),
        ("level.dat", b"", "level.dat is damaged"),
        ("level.dat", b"\x1f\x8b\x08", "Java Edition"),
        ("db/000002.ldb", b"", "db/000002.ldb is damaged"),
    ],
    ids=["old", "ancient", "short", "empty", "java", "table"],
)
def test_a_world_that_cannot_be_imported_says_why(original, target, name, content, complaint):
    (original / name).write_bytes(content)
    assert_refused(original, target, complaint)


def test_what_is_no_world_says_so(original, target, tmp_path):
    assert_refused(tmp_path / "absent", target, "no such file")
    assert_refused(original / "db", target, "holds no level.dat")
    assert_refused(original / "level.dat", target, "not a zip")
    assert_refused(zipped(original / "db", tmp_path / "db.zip"), target, "holds no level.dat")
    assert_refused(original, original / "worlds" / "level", "would be inside it")


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("../../../../escaped", "leads outside"),
        ("db/..\\..\\..\\..\\..\\escaped", "leads outside"),
        ("{tmp}/escaped", "leads outside"),
        ("C:escaped", "leads outside"),
        (".. /escaped", "leads outside"),
        (link("pack"), "is a link"),
        ("./level.dat", "clashes"),
        ("level.dat/x", "clashes"),
    ],
)
def test_a_zip_that_escapes_is_refused(original, target, tmp_path, entry, complaint):
    source = zipped(original, tmp_path / "evil.mcworld")
    with zipfile.ZipFile(source, "a") as archive:
        archive.writestr(entry.format(tmp=tmp_path) if isinstance(entry, str) else entry, "db")
    assert_refused(source, target, complaint)
    assert not list(tmp_path.rglob("*escaped*"))


def test_a_zip_of_two_worlds_is_refused(original, target, tmp_path):
    source = zipped(original, tmp_path / "two.zip", "one/")
    with zipfile.ZipFile(source, "a") as archive:
        archive.writestr("two/level.dat", level_dat())
    assert_refused(source, target, "more than one world")


def test_a_zip_that_inflates_without_bound_is_refused(original, target, tmp_path):
    source = zipped(original, tmp_path / "bomb.mcworld")
    with zipfile.ZipFile(source, "a", zipfile.ZIP_DEFLATED) as zip_, zip_.open("x", "w") as bomb:
        for _ in range(80):
            bomb.write(bytes(1 << 20))
    assert_refused(source, target, "would inflate to 80 MiB")

    honest, lie = struct.pack("<I", 80 << 20), struct.pack("<I", 100)
    source.write_bytes(source.read_bytes().replace(honest, lie))
    assert_refused(source, target, "damaged")

    with zipfile.ZipFile(zipped(original, source), "a", zipfile.ZIP_BZIP2) as zip_:
        zip_.writestr("x", "zipfile sets no limit on this method")
    assert_refused(source, target, "not packed by deflate")


def test_tables_that_inflate_again_inside_a_zip_are_refused(target, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "ALWAYS_ALLOWED", 1 << 20)
    bomb = write_world(tmp_path / "bomb", {b"%d" % n: bytes(1 << 20) for n in range(8)})
    assert_refused(zipped(bomb, tmp_path / "bomb.zip"), target, "records inflate")


def test_neither_links_nor_a_planted_database_are_carried(original, target, tmp_path):
    (tmp_path / "secret").write_text("key")
    (original / "world.sqlite-wal").write_text("planted")
    try:
        (original / "behavior_packs" / "link").symlink_to(tmp_path / "secret")
    except OSError:
        pytest.skip("this account may not make links")
    assert import_world(original, target).links == ["behavior_packs/link"]
    assert files_of(target).keys() == {*OTHER_FILES, "world.sqlite"}


def test_an_export_is_one_save_though_the_server_goes_on(original, target, out):
    import_world(original, target)
    with closing(WorldStore.open(target)) as store:
        store.write({b"scoreboard": b"still in the log"})
        export_world(target, out, lambda *_: store.write(dict.fromkeys([*RECORDS, b"zz"], b"late")))
    assert records_of(unzipped(out)) == RECORDS | {b"scoreboard": b"still in the log"}


def test_an_export_replaces_a_file_only_if_told_to_and_only_when_whole(original, target, out):
    def fail(step, done, total):
        raise OSError("the disk is full")

    import_world(original, target)
    out.parent.mkdir()
    out.write_bytes(b"precious")
    with pytest.raises(StorageError, match="already exists"):
        export_world(target, out)
    with pytest.raises(StorageError, match="disk is full"):
        export_world(target, out, fail, overwrite=True)
    with pytest.raises(StorageError, match="would be inside it"):
        export_world(target, target / "world.sqlite", overwrite=True)
    assert files_of(out.parent) == {out.name: b"precious"}
    export_world(target, out, overwrite=True)
    assert records_of(unzipped(out)) == RECORDS


def test_there_must_be_a_world_to_export(target, out):
    with pytest.raises(StorageError, match="no Wildrock world"):
        export_world(target, out)
    assert not target.exists()
    assert not out.parent.exists()


def test_a_world_born_here_gets_the_level_data_that_the_game_needs(target, out, tmp_path):
    with closing(WorldStore.open(target)) as store:
        store.write({keys.actor_key(keys.actor_id(41)): b"a cow"}, nbt(LevelName=String("Ours")))
    export_world(target, out)
    files = files_of(unzipped(out))
    level = decode_nbt(files["level.dat"][8:], Flavour.LITTLE_ENDIAN)
    assert struct.unpack_from("<ii", files["level.dat"]) == (10, len(files["level.dat"]) - 8)
    assert (level["LevelName"], files["levelname.txt"]) == ("Ours", b"Ours")
    assert level["lastOpenedWithVersion"][:2] == [1, 26]
    assert level["abilities"]["walkSpeed"] > 0

    # Its level data has no count of ids, as after a visit to the game.
    import_world(out, tmp_path / "back")
    with closing(WorldStore.open(tmp_path / "back")) as store:
        assert store.level["wildrock"]["last_unique_id"] == 41


def test_damaged_terrain_costs_one_chunk_and_stops_an_export(original, target, out, tables, caplog):
    import_world(original, target)
    with closing(sqlite3.connect(target / "world.sqlite")) as connection, connection:
        connection.execute("UPDATE records SET value = substr(value, 1, 20) WHERE deflated")
    with closing(WorldStore.open(target)) as store:
        world = flat_world(tables, store)
        load(world, ORIGIN, ORIGIN._replace(x=1))
        assert [world.is_writable(ORIGIN._replace(x=x)) for x in (0, 1)] == [False, True]
        save(world)
    assert "Chunk 0, 0 cannot be read" in caplog.text
    with pytest.raises(StorageError, match=r"the record 0000\w+ is damaged"):
        export_world(target, out)
