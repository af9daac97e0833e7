import os
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.e2e.harness.install import unavailable
from tests.server.support import name_at
from wildrock.server.backups.restoring import find_backup, restore
from wildrock.server.backups.shelf import ID_FILE, STAMP, Shelf
from wildrock.world.storage import StorageError

SPOT = (3, -60, 3)
ID = "0123abcd"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def names(sim):
    return [backup.path.name for backup in sim.game.backups.shelf.backups()]


@pytest.fixture
def backup(start, tmp_path):
    """Of a world with gold at SPOT, which has become diamond since. The server has stopped."""
    sim = start()
    (tmp_path / "world" / "world_icon.jpeg").write_bytes(b"icon")
    sim.set_block(SPOT, "gold_block")
    (reply,) = sim.command("backup")
    assert reply.startswith(f"Backed up to {names(sim)[0]}")
    sim.set_block(SPOT, "diamond_block")
    sim.close()
    return find_backup(Path("latest"), sim.game.backups.shelf)


def test_a_restore_brings_the_backup_back_and_can_itself_be_undone(start, backup, tmp_path):
    before = contents(tmp_path / "world")

    replaced = restore(backup, tmp_path / "world")

    assert contents(replaced) == before
    assert (tmp_path / "world" / "world_icon.jpeg").read_bytes() == b"icon"
    sim = start()
    assert name_at(sim, SPOT) == "gold_block"
    sim.close()
    assert restore(replaced, tmp_path / "world") != replaced
    assert name_at(start(), SPOT) == "diamond_block"


def test_a_zip_of_the_folders_above_the_world_restores_into_an_empty_data_folder(
    start, backup, tmp_path
):
    shutil.unpack_archive(backup, tmp_path / "theirs" / "worlds" / "Old name")
    theirs = Path(shutil.make_archive(tmp_path / "nightly", "zip", tmp_path / "theirs"))

    assert restore(theirs, tmp_path / "new" / "world") is None

    assert name_at(start(tmp_path / "new"), SPOT) == "gold_block"


def test_a_copied_database_restores_by_itself_under_any_name(start, backup, tmp_path):
    shutil.unpack_archive(backup, tmp_path / "copies")
    copy = (tmp_path / "copies" / "world.sqlite").rename(tmp_path / "copies" / "monday.db")

    restore(copy, tmp_path / "world")

    assert not (tmp_path / "world" / "world_icon.jpeg").exists()
    assert name_at(start(), SPOT) == "gold_block"


def test_a_restore_that_is_refused_changes_nothing(start, backup, tmp_path):
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "torn.zip", "w") as torn:
        torn.writestr("world.sqlite", whole.read("world.sqlite")[:-4096])
    with zipfile.ZipFile(tmp_path / "game.mcworld", "w") as theirs:
        theirs.writestr("level.dat", b"")
    before = contents(tmp_path)

    for name, complaint in [
        ("cut.zip", "not a whole zip"),
        ("torn.zip", "its world.sqlite is damaged"),
        ("game.mcworld", "use wildrock import"),
        ("backups", "holds no world.sqlite"),
    ]:
        with pytest.raises(StorageError, match=complaint):
            restore(tmp_path / name, tmp_path / "world")
    with pytest.raises(StorageError, match=f"no backup typo; the newest is .*{backup.name}"):
        find_backup(Path("typo"), Shelf(tmp_path, backup.parent, "world"))
    assert contents(tmp_path) == before

    start()
    with pytest.raises(StorageError, match="stop it first"):
        restore(backup, tmp_path / "world")


def test_only_this_worlds_oldest_backups_are_deleted(start, tmp_path):
    sim = start(backup_keep=2)
    (tmp_path / ID_FILE).write_text(ID)
    (shelf := tmp_path / "backups").mkdir()
    strangers = ["before the wither.zip", f"world 2-20200101-000000-{ID}.zip"]
    future = f"world-29990101-000000-{ID}.zip"  # from a clock that was wrong
    for name in (*strangers, f"world-20200101-000000-{ID}.zip", future):
        (shelf / name).touch()

    replies = [sim.command("backup")[0] for _ in range(2)]

    newest = replies[-1].split()[3]
    assert replies[0].split()[3] != newest
    assert {path.name for path in shelf.iterdir()} == {*strangers, future, newest}
    assert sim.command("backup list")[0] == "Backups: 2"


def test_servers_with_one_level_name_and_one_folder_keep_to_their_own_backups(start, tmp_path):
    def latest(data):
        return find_backup(Path("latest"), Shelf(tmp_path / data, shared, "world")).name

    shared = tmp_path / "shared"
    one, two = (start(tmp_path / name, backup_folder=str(shared), backup_keep=1) for name in "12")
    first = one.command("backup")[0].split()[3]
    assert latest("replaces a lost one") == first

    second = [two.command("backup")[0].split()[3] for _ in range(2)][-1]

    assert {path.name for path in shared.iterdir()} == {first, second}
    assert (latest("1"), latest("2")) == (first, second)
    with pytest.raises(StorageError, match="several servers and none by this one"):
        latest("replaces a lost one")


def test_a_backup_that_fails_says_so_and_costs_no_older_one(start, tmp_path, monkeypatch):
    def fill_the_disk(*_):
        raise OSError("No space left on device")

    sim = start(backup_keep=1)
    sim.command("backup")
    before = contents(tmp_path / "backups")
    with monkeypatch.context() as patch:
        patch.setattr(zipfile.ZipFile, "write", fill_the_disk)
        assert sim.command("backup") == ["The backup failed: No space left on device"]

    assert contents(tmp_path / "backups") == before
    assert sim.command("backup")[0].startswith("Backed up")


def test_the_schedule_goes_on_from_the_last_backup_before_a_restart(start, tmp_path):
    (tmp_path / "backups").mkdir()
    taken = datetime.now(UTC) - timedelta(minutes=30)
    (tmp_path / ID_FILE).write_text(ID)
    (tmp_path / "backups" / f"world-{taken:{STAMP}}-{ID}.zip").touch()
    sim = start(backup_interval=60)

    def count_after(minutes):
        sim.game.ticks += minutes * 60 * 20
        sim.run(3)
        return len(names(sim))

    assert [count_after(minutes) for minutes in (20, 11, 59, 1)] == [1, 2, 2, 3]


def test_what_root_restores_into_an_empty_data_folder_belongs_to_its_owner(backup, tmp_path):
    if not hasattr(os, "geteuid") or os.geteuid():
        unavailable("only root can give files away")
    data = tmp_path / "data"
    data.mkdir()
    os.chown(data, 1234, 99)

    restore(backup, data / "worlds" / "Home")

    assert {(path.stat().st_uid, path.stat().st_gid) for path in data.rglob("*")} == {(1234, 99)}
