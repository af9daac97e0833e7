"""Packs in a server's folders, as its owner and players meet them."""

import shutil
from dataclasses import replace
from uuid import UUID

import pytest

from tests.server.addons.packs import (
    MOTH,
    behaviour_files,
    behaviour_manifest,
    entity,
    moth,
    moth_addon,
    resource_files,
    table,
    write,
)
from wildrock.entity import ItemBehaviour
from wildrock.plugins.addons.discovery import active_packs
from wildrock.plugins.addons.loot_stock import STOCK
from wildrock.plugins.addons.report import Report
from wildrock.protocol import packets
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.testing import Simulation

HERE = (3.5, -60, 3.5)


@pytest.fixture
def start(tmp_path):
    def start():
        return Simulation(
            pinned_radius=1,
            view_distance=2,
            prepare=lambda game: game.addons.load(tmp_path, tmp_path / "world"),
        )

    return start


def dropped(sim):
    things = (entity.behaviour for entity in sim.entities.snapshot())
    return sorted(each.stack.name for each in things if isinstance(each, ItemBehaviour))


def test_the_worlds_lists_choose_packs_their_versions_and_their_order(tmp_path):
    def active():
        kinds = active_packs(tmp_path, tmp_path / "world", report := Report())
        return [[pack.title.rpartition("/")[2] for pack in packs] for packs in kinds], report

    write(tmp_path / "behavior_packs/old", behaviour_files(version=[1, 0, 0]))
    write(tmp_path / "behavior_packs/new", behaviour_files(version="2.0.0"))
    write(tmp_path / "behavior_packs/other", behaviour_files(20))
    write(tmp_path / "world/behavior_packs/own", behaviour_files(30))
    write(tmp_path / "resource_packs/looks", resource_files())
    assert active()[0] == [["own", "new", "other"], ["looks"]]

    listed = [{"pack_id": str(UUID(int=n)), "version": [1, 0, 0]} for n in (20, 10, 77)]
    write(
        tmp_path / "world", {"world_behavior_packs.json": listed, "world_resource_packs.json": []}
    )
    packs, report = active()

    assert packs == [["other", "old"], []]
    assert report.errors == [f"world_behavior_packs.json: the pack {UUID(int=77)} is not installed"]
    assert sum("To use it, add" in note for note in report.notes) == 2


def test_a_player_is_told_of_the_mob_and_each_client_keeps_its_own_properties(tmp_path, start):
    pack = write(tmp_path / "behavior_packs/moth", behaviour_files())
    sim = start()
    early = sim.join("Early")
    sim.command(f'summon {MOTH} 3 -60 3 0 0 none "Old Grey"')
    (live,) = sim.entities.snapshot()

    (listing,) = early.received(packets.AvailableActorIdentifiers)
    entry = decode_nbt(listing.data, Flavour.NETWORK)["idlist"][-1]
    assert (entry["id"], entry["bid"], entry["hasspawnegg"]) == (MOTH, "minecraft:bat", 1)
    told = decode_nbt(early.received(packets.SyncActorProperty)[-1].data, Flavour.NETWORK).unpack()
    assert told["properties"] == [
        {"name": "dusk:colour", "type": 3, "enum": ["grey", "gold"]},
        {"name": "dusk:glow", "type": 1, "min": 0.0, "max": 1.0},
    ]
    assert early.received(packets.AddActor)[-1].identifier == MOTH

    write(pack, {"entities/moth.json": moth(colours=("blue", "grey", "gold"))})
    assert "1 fully" in sim.command("reload")[0]
    late = sim.join("Late")
    assert sim.command('event entity @e[name="Old Grey"] dusk:gild') == [
        "Fired dusk:gild on Old Grey."
    ]

    assert live.alive
    for bot, gold in ((early, 1), (late, 2)):
        sent = [p for p in bot.received(packets.SetActorData) if p.runtime_id == live.runtime_id]
        assert sent[-1].properties == packets.ActorProperties(((0, gold),), ((1, 0.5),))


def test_summoning_with_an_event(tmp_path, start):
    write(tmp_path / "resource_packs", {"moth.mcaddon": moth_addon()})
    sim = start()

    sim.command(f"summon {MOTH} 3 -60 3 dusk:gild Goldie")
    sim.command("summon cow 5 -60 5 0 0 minecraft:entity_born")
    (refusal,) = sim.command(f"summon {MOTH} 3 -60 3 dusk:gold")

    goldie, calf = sim.entities.snapshot()
    assert (goldie.name, goldie.looks.properties["dusk:colour"]) == ("Goldie", "gold")
    assert calf.is_baby
    assert refusal == f"{MOTH} has no event dusk:gold. It has: dusk:gild."
    assert sim.command("event entity @e[type=cow] {x}") == ["There is no event {x} for Cow."]
    assert sim.game.packs.models() == {MOTH}


def test_removing_a_pack_restores_the_games_mobs_and_loses_none_of_its_own(tmp_path, start):
    files = behaviour_files() | {
        "entities/cow.json": entity(
            "minecraft:cow", {"minecraft:loot": {"table": "Loot_Tables/Entities/Pig"}}
        ),
        "loot_tables/entities/chicken.json": table("minecraft:diamond"),
    }
    pack = write(tmp_path / "behavior_packs/moth", files)
    sim = start()
    cow = sim.spawn("minecraft:cow", HERE)
    sim.spawn(MOTH, HERE).name = "Kept"
    for name in ("cow", "chicken"):
        sim.spawn(f"minecraft:{name}", HERE).kill()
    assert set(dropped(sim)) == {"minecraft:diamond", "minecraft:porkchop"}
    assert cow.max_health == 4

    shutil.rmtree(pack)
    sim.command("reload")
    assert cow.max_health == 10
    assert MOTH not in sim.entities.registry

    write(pack, files)
    sim.command("reload")
    assert [e.name for e in sim.entities.snapshot() if e.identifier == MOTH] == ["Kept"]


def test_the_top_pack_wins_and_a_broken_client_entity_is_still_delivered(tmp_path, start, caplog):
    write(tmp_path / "behavior_packs/b", behaviour_files())
    on_top = {"manifest.json": behaviour_manifest(20), "loot_tables/moth.json": table("bone")}
    write(tmp_path / "behavior_packs/a", on_top)
    write(tmp_path / "resource_packs/r", resource_files() | {"entity/bad.json": b"{"})
    write(tmp_path / "behavior_packs", {"torn.mcpack": b"PK"})
    sim = start()

    sim.spawn(MOTH, HERE).kill()

    assert dropped(sim) == ["minecraft:bone"]
    assert len(sim.game.packs.ids) == 1
    assert "resource_packs/r/entity/bad.json: Expecting" in caplog.text
    assert "behavior_packs/torn.mcpack: it is neither" in caplog.text


def test_an_egg_hatches_even_what_cannot_be_summoned(tmp_path, start):
    shy = entity(is_summonable=False, is_spawnable=True)
    write(tmp_path / "behavior_packs/moth", behaviour_files() | {"entities/moth.json": shy})
    sim = start()
    bot = sim.join()
    sim.command(f"give Steve {MOTH}_spawn_egg")

    bot.click_block((2, -61, 2))
    sim.run(2)

    assert [each.identifier for each in sim.entities.snapshot()] == [MOTH]


def test_a_plugins_change_to_a_packs_mob_outlives_a_reload(tmp_path, start):
    write(tmp_path / "behavior_packs/moth", behaviour_files())
    sim = start()
    sim.game.plugins.install("tough", lambda p: p.change_mob(MOTH, lambda t: replace(t, health=50)))
    live = sim.spawn(MOTH, HERE)

    sim.command("reload")

    assert (live.alive, live.max_health) == (True, 50)


def test_a_pack_may_name_the_games_own_tables(tmp_path, start):
    names = ("sheep_sheared", "ender_dragon")
    entries = [{"type": "loot_table", "name": f"loot_tables/entities/{name}"} for name in names]
    loot = {"pools": [{"entries": entry} for entry in entries]}
    write(tmp_path / "behavior_packs/moth", behaviour_files() | {"loot_tables/moth.json": loot})
    sim = start()

    sim.spawn(MOTH, HERE).kill()

    assert dropped(sim) == ["minecraft:mutton"]
    (moths,) = sim.game.addons.reload().entities
    assert moths.unsupported == ("loot.table.loot_tables/entities/ender_dragon.json",)
    items = {item for lines in STOCK.values() for line in lines for item in line._items()}
    assert [item for item in items if item not in sim.game.tables.items] == []


def test_a_pack_that_cannot_be_looked_into_fails_alone(tmp_path):
    write(tmp_path / "behavior_packs/moth", behaviour_files())
    (tmp_path / "behavior_packs/locked").symlink_to("x" * 300)  # This stops root too.
    behaviour, _ = active_packs(tmp_path, tmp_path / "world", report := Report())
    assert [pack.title for pack in behaviour] == ["behavior_packs/moth"]
    assert [error.partition(":")[0] for error in report.errors] == ["behavior_packs/locked"]
