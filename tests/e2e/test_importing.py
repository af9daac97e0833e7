"""An owner brings a world from the game, and takes it back."""

import subprocess
import sys

from nbtlib import Byte, Int, String

from tests.world.game_worlds import (
    chunk_of,
    copy_of_sample,
    files_of,
    game_actor,
    listed_actors,
    old_block,
    records_of,
    unzipped,
    write_world,
    zipped,
)
from tests.world.support import ORIGIN


def wildrock(*arguments, status=0):
    command = [sys.executable, "-m", "wildrock.server", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def test_serve_imports_a_world_that_it_finds_and_export_works_meanwhile(data, launch, join):
    records = chunk_of(ORIGIN, {(1, -64, 1): old_block("grass")}) | listed_actors(
        ORIGIN,
        game_actor("painting", 1, (2, -62, 2), Motif=String("Plant"), Direction=Byte(2)),
        game_actor("sniffer", 2, (3, -63, 3)),
    )
    spawn = {"SpawnX": Int(1), "SpawnY": Int(-63), "SpawnZ": Int(1)}
    folder = write_world(data / "worlds" / "Bedrock level", records, **spawn)
    before = files_of(folder)
    server = launch().wait_until_started()
    assert "Importing: 100%" in server.messages
    join(server, "Alex").wait_for_actor("minecraft:sniffer")

    server.command("save", expect="Saved")
    out = data.parent / "out.mcworld"
    assert "Exported" in wildrock("export", out, "--data", data)
    server.stop()
    assert records_of(unzipped(out)).items() > records.items()
    assert files_of(folder).items() > before.items()


def test_a_sample_is_imported_and_served(data, tmp_path, launch, join):
    source = zipped(copy_of_sample("jigsaw-1.21.50", tmp_path), tmp_path / "dungeon.mcworld")
    output = wildrock("import", source, "--data", data)
    assert "Imported 76 chunks and 11 actors" in output
    assert "\x1b" not in output
    refusal = wildrock("import", source, "--data", data, status=1)
    assert refusal.startswith("Error: cannot import")
    assert "already exists" in refusal

    server = launch({"view-distance": 8}).wait_until_started()
    alex = join(server, "Alex")
    for kind in ("chicken", "sheep"):
        alex.wait_for_actor(f"minecraft:{kind}")
    server.stop()
