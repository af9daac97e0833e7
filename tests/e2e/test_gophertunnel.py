"""gophertunnel, a second opinion on the protocol, reads everything that the server can say."""

import shutil

import pytest

from tests.e2e import screens_plugin
from tests.e2e.harness import Gopher
from tests.e2e.scene import play_busy_scene
from wildrock.protocol.packets import PACKET_TYPES

NEVER_SENT = {
    "BlockPickRequest", "ClientCacheStatus", "ClientToServerHandshake", "CommandRequest",
    "Interact", "InventoryTransaction", "ItemStackRequest", "Login", "PacketViolationWarning",
    "PlayerAction", "PlayerAuthInput", "PlayerHotbar", "RequestAbility", "RequestChunkRadius",
    "RequestNetworkSettings", "ResourcePackClientResponse", "ServerboundLoadingScreen",
    "SetDefaultGameType", "SetLocalPlayerAsInitialized", "ModalFormResponse",
}  # fmt: skip
"""Any other packet that we declare must be part of the scene."""
_ONLY_IN_IMPORTED_WORLDS = {"AddPainting"}
_ONLY_WITH_PACKS = {"ResourcePackChunkData", "ResourcePackChunkRequest", "ResourcePackDataInfo"}
"""It reads these in test_golem.py."""
_MAX_TRADE_TIER = "102"
"""The key of metadata that only a trader has."""
_OWN_EVENTS = {"spawned", "closed"}


@pytest.fixture
def server(data, launch):
    (data / "plugins").mkdir(parents=True)
    shutil.copy(screens_plugin.__file__, data / "plugins")
    return launch().wait_until_started()


def test_every_kind_of_packet_decodes_with_nothing_left_over(server, join):
    with Gopher(server.port, "Gopher") as gopher:
        assert gopher.expect("spawned") == 2168
        server.wait_for_log("Gopher joined")
        alex = join(server)

        play_busy_scene(server, alex)
        use_the_inventory(server, gopher)
        open_containers(server, gopher)
        visit_a_trader(server, gopher)
        use_commands(server, gopher)
        see_what_plugins_show(server, gopher)
        die_and_respawn(server, gopher)
        alex.leave()
        server.wait_for_log("Alex left")
        join(server, "Gopher")

        assert "another place" in gopher.expect("Disconnect")["Message"]
        assert gopher.faults == []
        seen = {kind.replace("Armour", "Armor") for kind, _ in gopher.events} - _OWN_EVENTS
        declared = {kind.__name__ for kind in PACKET_TYPES}
        assert seen == declared - NEVER_SENT - _ONLY_IN_IMPORTED_WORLDS - _ONLY_WITH_PACKS


def use_the_inventory(server, gopher):
    since = gopher.mark()
    server.command("give Gopher apple 37", expect="Gave")
    given = gopher.expect(
        "InventorySlot", lambda p: p["NewItem"]["Stack"]["Count"] == 37, since=since
    )

    gopher.write("ping")
    assert gopher.expect("NetworkStackLatency") == {"Timestamp": 258, "NeedsResponse": False}
    gopher.write("open")
    gopher.expect("ContainerOpen")
    gopher.write(f"drop {given['Slot']} {given['NewItem']['StackNetworkID']}")
    (response,) = gopher.expect("ItemStackResponse")["Responses"]
    assert response["ContainerInfo"][0]["SlotInfo"][0]["Count"] == 36
    gopher.write("close")
    gopher.expect("ContainerClose")


def open_containers(server, gopher):
    server.command("tp Gopher -9.5 -60 0.5", expect="Teleported")
    for z, block, sign_of_life in ((2, "chest", "BlockEvent"), (-2, "furnace", "ContainerSetData")):
        server.command(f"setblock -10 -60 {z} {block}", expect="Placed")
        since = gopher.mark()
        gopher.write(f"use -10 -60 {z}")
        window = gopher.expect("ContainerOpen", since=since)["WindowID"]
        gopher.expect(sign_of_life, since=since)
        gopher.write(f"close {window}")
        gopher.expect("ContainerClose", since=since)


def visit_a_trader(server, gopher):
    for _ in range(12):  # A few villagers are children or nitwits.
        since = gopher.mark()
        server.command("summon villager -10.5 -60 0.5", expect="Summoned")
        villager = gopher.expect("AddActor", lambda p: "villager" in p["EntityType"], since=since)
        if _MAX_TRADE_TIER in villager["EntityMetadata"]:
            break
    gopher.write(f"interact {villager['EntityRuntimeID']}")
    update = gopher.expect("UpdateTrade")
    assert (update["VillagerUniqueID"], update["TradeTier"]) == (villager["EntityUniqueID"], 0)
    gopher.write("close 255")
    gopher.expect("ContainerClose", since=since)


def use_commands(server, gopher):
    gopher.write("chat Hello from Go")
    server.wait_for_log("^<Gopher> Hello from Go$")
    server.command("op Gopher", expect="Gopher")
    gopher.expect("AvailableCommands", lambda p: "summon" in [c["Name"] for c in p["Commands"]])

    gopher.write("command /list")
    assert "Alex" in str(gopher.expect("CommandOutput")["OutputMessages"])


def see_what_plugins_show(server, gopher):
    server.command("showcase", expect="Shown")
    assert [entry["Score"] for entry in gopher.expect("SetScore")["Entries"]] == [-1, 3, 3]
    gopher.expect("RemoveObjective")
    server.command(f"transfer Gopher 127.0.0.1 {server.port}", expect="Sent")
    assert gopher.expect("Transfer")["Port"] == server.port


def die_and_respawn(server, gopher):
    server.command("kill @a", expect="Killed")
    gopher.expect("DeathInfo")
    since = gopher.mark()
    gopher.write("respawn")
    gopher.expect("MovePlayer", since=since)
