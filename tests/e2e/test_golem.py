"""Clients that we did not write download the fire golem's pack, and meet the golem."""

import base64
import hashlib
import io
import shutil
import zipfile
from pathlib import Path
from random import Random

import pytest

from tests.e2e.harness import Gopher, network
from wildrock.plugins.examples import fire_golem

GOLEM = "example:fire_golem"
PADDING = Random(1).randbytes(300_000)


@pytest.fixture
def pack(data):
    """The plugin is installed, with enough added to its pack to take three chunks."""
    plugin = shutil.copytree(Path(fire_golem.__file__).parent, data / "plugins" / "fire_golem")
    (plugin / "resource_pack" / "padding.bin").write_bytes(PADDING)
    return plugin / "resource_pack"


def check_download(bot, pack):
    """Returns the archive's hash."""
    download = bot.expect("pack_downloaded")
    archive = base64.b64decode(download["archive"])
    assert hashlib.sha256(archive).digest() == base64.b64decode(download["hash"])
    files = zipfile.ZipFile(io.BytesIO(archive))
    assert {name: files.read(name) for name in files.namelist()} == {
        path.relative_to(pack).as_posix(): path.read_bytes()
        for path in pack.rglob("*")
        if path.is_file()
    }
    (stacked,) = bot.expect("resource_pack_stack")["resource_packs"]
    assert stacked["uuid"] in (pack / "manifest.json").read_text()
    return hashlib.sha256(archive).hexdigest()


def test_a_player_downloads_the_pack_kills_the_golem_and_collects_its_loot(pack, launch, join):
    server = launch().wait_until_started()
    alex = join(server)
    sha256 = check_download(alex, pack)
    listed = alex.expect("available_entity_identifiers")["nbt"]["value"]["idlist"]["value"]["value"]
    assert GOLEM in [entry["id"]["value"] for entry in listed]

    server.command("give Alex netherite_sword", expect="Gave")
    sword = alex.wait_for_item("minecraft:netherite_sword")
    server.command("effect Alex resistance 100 4", expect="Alex")
    server.command(f"summon {GOLEM} 3.5 -60 0.5", expect="Summoned")
    golem = alex.wait_for_actor(GOLEM)
    alex.wait_for_actor("minecraft:small_fireball")
    alex.hunt(golem, sword)
    alex.collect("minecraft:magma_cream")
    alex.wait_for_item("minecraft:magma_cream")
    server.command(f"give Alex {GOLEM}_spawn_egg", expect="Gave")
    alex.wait_for_item(f"{GOLEM}_spawn_egg")

    with Gopher(server.port, "Gopher") as gopher:
        assert gopher.expect("pack") == {"name": "Fire Golem", "sha256": sha256}
        assert gopher.faults == []


def test_the_pack_comes_over_nethernet_too(pack, launch, join):
    with network.lan() as lan:
        server = launch(on=lan.server).wait_until_started()
        check_download(join(server, on=lan.client, nethernet=lan.address), pack)
        server.stop()
