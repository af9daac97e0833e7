"""A client that we did not write meets the mob of an .mcaddon that was dropped in."""

import base64
import io
import zipfile

from tests.server.addons.packs import MOTH, as_bytes, moth_addon, resource_files, write


def test_a_player_downloads_the_pack_sees_the_mob_change_and_collects_its_loot(data, launch, join):
    write(data / "behavior_packs", {"moth.mcaddon": moth_addon()})
    server = launch().wait_until_started()
    assert f"{MOTH} is fully supported." in server.messages
    alex = join(server)

    archive = zipfile.ZipFile(
        io.BytesIO(base64.b64decode(alex.expect("pack_downloaded")["archive"]))
    )
    sent = {name: archive.read(name) for name in archive.namelist()}
    assert sent == {name: as_bytes(content) for name, content in resource_files().items()}
    listed = alex.expect("available_entity_identifiers")["nbt"]["value"]["idlist"]["value"]["value"]
    (entry,) = (each for each in listed if each["id"]["value"] == MOTH)
    assert entry["bid"]["value"] == "minecraft:bat"

    server.command(f"summon {MOTH} 2.5 -60 0.5", expect="Summoned")
    moth = alex.wait_for_actor(MOTH)
    added = alex.expect("add_entity", lambda packet: packet["entity_type"] == MOTH)
    assert added["properties"]["ints"] == [{"index": 0, "value": 0}]
    server.command(f"event entity @e[type={MOTH}] dusk:gild", expect="Fired")
    gold = {"ints": [{"index": 0, "value": 1}], "floats": [{"index": 1, "value": 0.5}]}
    alex.expect("set_entity_data", lambda packet: packet["properties"] == gold)

    server.command("give Alex iron_sword", expect="Gave")
    alex.hunt(moth, alex.wait_for_item("minecraft:iron_sword"))
    alex.collect("minecraft:glowstone_dust")
    alex.wait_for_item("minecraft:glowstone_dust")
