"""Clients that we did not write download the fire golem's pack, and meet the golem."""

from tests.e2e.golem import GOLEM, check_download, install_golem
from tests.e2e.harness import Gopher


def test_a_player_downloads_the_pack_kills_the_golem_and_collects_its_loot(data, launch, join):
    pack = install_golem(data)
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
