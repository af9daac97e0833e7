"""`save hold`, `query` and `resume`, as a script that was written for Mojang's server uses them."""

import shutil
from contextlib import closing

from tests.server.commands.support import refused
from tests.server.support import name_at
from wildrock.world.storage import StorageError, WorldStore
from wildrock.world.storage.database import read_only

SPOT = (3, -60, 3)
NOT_DONE = ["A previous save has not been completed."]


def query(sim):
    heading, files = sim.command("save query")[0].split("\n")
    assert heading == "Data saved. Files are now ready to be copied."
    return {name: int(length) for name, length in (f.split(":") for f in files.split(", "))}


def test_the_words_are_the_dedicated_servers(start):
    sim = start()

    assert sim.command("save query") == sim.command("save resume") == NOT_DONE
    assert sim.command("save hold") == ["Saving..."]
    assert sim.command("save hold") == ["The command is already running"]
    assert list(query(sim)) == ["world/world.sqlite"]
    assert sim.command("save resume") == ["Changes to the world are resumed."]
    assert sim.command("save query") == NOT_DONE


def test_the_files_stay_as_they_are_through_saves_and_a_stop_and_nothing_is_lost(start, tmp_path):
    sim = start()
    (tmp_path / "world" / "levelname.txt").write_text("Home")
    sim.set_block(SPOT, "gold_block")
    sim.command("save hold")
    files = query(sim)
    held = {name: (tmp_path / name).read_bytes() for name in files}
    assert {name: len(data) for name, data in held.items()} == files
    assert list(files) == ["world/levelname.txt", "world/world.sqlite"]

    sim.set_block(SPOT, "diamond_block")
    sim._store.write({b"enough to bring on a checkpoint": bytes(8_000_000)})
    assert sim.command("save") == ["Saved."]
    assert sim.command("backup")[0].startswith("Backed up")
    shutil.copytree(tmp_path / "world", tmp_path / "whole" / "world")
    sim.close()

    (tmp_path / "copy" / "world").mkdir(parents=True)
    for name in files:
        assert (tmp_path / name).read_bytes() == held[name]
        shutil.copyfile(tmp_path / name, tmp_path / "copy" / name)
    assert name_at(start(tmp_path / "copy"), SPOT) == "gold_block"
    assert name_at(start(tmp_path / "whole"), SPOT) == "diamond_block"
    assert name_at(start(), SPOT) == "diamond_block"


def test_a_hold_waits_for_an_export_that_is_reading(start, tmp_path):
    sim = start()
    with closing(read_only(tmp_path / "world" / "world.sqlite")) as export:
        export.execute("BEGIN")
        export.execute("SELECT * FROM level").fetchall()
        sim.command("save hold")
        sim.run(30)
        assert sim.command("save query") == NOT_DONE

    sim.run(30)
    assert query(sim)


def test_a_hold_whose_save_fails_names_no_files_and_can_be_tried_again(start, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    sim, error = start(), "An error occurred when trying to pause the world storage."
    with monkeypatch.context() as patch:
        patch.setattr(WorldStore, "write", fail)
        assert sim.command("save hold") == ["Saving...", error]
    assert sim.command("save query") == [error]

    sim.command("save hold")
    assert query(sim)


def test_an_operator_cannot_end_a_scripts_hold(start):
    sim = start(view_distance=1)
    steve = sim.join()
    sim.command("op Steve")
    sim.command("save hold")

    assert refused(sim, steve, "save resume") == "Only the console may do that."


def test_a_script_that_gives_up_waiting_leaves_no_hold_behind(start, tmp_path):
    sim = start()
    with closing(read_only(tmp_path / "world" / "world.sqlite")) as export:
        export.execute("BEGIN")
        export.execute("SELECT * FROM level").fetchall()
        sim.command("save hold")
        assert sim.command("save resume") == NOT_DONE
    sim.run(30)
    sim.set_block(SPOT, "gold_block")

    assert sim.command("save hold") == ["Saving..."]
    (name,) = query(sim)
    (tmp_path / "copy" / "world").mkdir(parents=True)
    shutil.copyfile(tmp_path / name, tmp_path / "copy" / name)
    assert name_at(start(tmp_path / "copy"), SPOT) == "gold_block"
