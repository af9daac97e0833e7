from dataclasses import replace

import pytest

from tests.server.commands.support import done, refused
from tests.server.support import items_on_the_ground
from wildrock.entity import EffectType, EntitySpawn
from wildrock.entity.mobs import COW
from wildrock.protocol import packets
from wildrock.server.testing import Simulation


def test_a_summoned_mob_is_seen_centred_and_turned_and_is_persistent(sim, steve):
    sim.command("tick freeze")

    done(sim, steve, "/summon minecraft:Cow -3 -60 4.0 90 20")

    (seen,), (cow,) = steve.received(packets.AddActor), sim.entities.snapshot()
    assert (seen.identifier, tuple(seen.position)) == ("minecraft:cow", (-2.5, -60, 4))
    assert (seen.yaw, seen.pitch) == (90, 20)
    assert cow.persistent


def test_the_console_summons_at_the_spawn_and_a_name_may_come_first(sim):
    assert sim.command("summon pig") == ["Summoned Pig at 0.50 -60.00 0.50."]
    assert sim.command('summon pig "Mr Pig" ~2~1~') == ["Summoned Mr Pig at 2.50 -59.00 0.50."]
    assert [pig.name for pig in sim.entities.snapshot()] == ["", "Mr Pig"]


def test_a_summoned_animal_is_always_an_adult(sim):
    for _ in range(30):
        sim.command("summon rabbit")
    assert [rabbit.is_baby for rabbit in sim.entities.snapshot()] == [False] * 30


def test_summon_refuses_with_a_reason(sim, steve):
    sim.command("difficulty peaceful")
    sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())

    for line, reason in {
        "summon zombie": "peaceful",
        "summon pig 5000 -60 0": "not loaded",
        "summon pig 0 99999999999 0": "from -29990000 to 29990000",
        "summon pig ~ ~-29990000 ~": "outside the world",
        "summon pig 5": "Syntax error",
        "summon item": "expected an entity type",
        "summon pig": "plugin",
    }.items():
        assert reason in refused(sim, steve, line)
    assert not sim.entities.snapshot()


def test_a_custom_type_needs_its_namespace_only_when_another_shares_its_name(sim):
    for identifier in ("alps:ibex", "alps:yak", "andes:yak", "alps:cow"):
        sim.entities.registry.register_mob(replace(COW, id=identifier))

    assert "expected alps:yak or andes:yak" in sim.command("summon yak")[0]
    for name in ("ibex", "andes:yak", "cow"):
        sim.command(f"summon {name}")

    summoned = [entity.identifier for entity in sim.entities.snapshot()]
    assert summoned == ["alps:ibex", "andes:yak", "minecraft:cow"]


def test_kill_leaves_loot_and_then_removes_that_too(sim):
    for _ in range(12):
        sim.spawn("minecraft:cow", (5, -60, 5))
    sim.spawn("minecraft:arrow", (5, 0, 5))

    assert sim.command("kill @e")[0].endswith("Cow and 3 more.")
    assert items_on_the_ground(sim)["beef"] >= 12
    sim.command("kill @e[type=item]")
    sim.run(20)
    assert not sim.entities.snapshot()


def test_kill_alone_kills_the_sender_even_in_creative(sim, steve):
    done(sim, steve, "/gamemode creative")

    assert done(sim, steve, "/kill") == ["Killed Steve."]
    assert steve.received(packets.DeathInfo)
    assert refused(sim, steve, "/kill") == "Could not kill Steve."


@pytest.mark.parametrize(
    ("line", "position", "yaw", "pitch"),
    [
        ("tp 5 -50 -5", (5.5, -50, -4.5), 90, 0),
        ("teleport ~~1~ true", (0.5, -59, 0.5), 90, 0),
        ("tp ^1 ^2 ^3", (-2.5, -58, 1.5), 90, 0),
        ("tp ~ ~ ~ ~100 ~-200", (0.5, -60, 0.5), -170, -90),
        ("tp @s 1.0 -60 1.0 45", (1, -60, 1), 45, 0),
        ("tp 0 -60 0 facing 10 -48.38 0", (0.5, -60, 0.5), -90, -45),
        ("tp Steve 8 -60 9 facing 8 -58.38 20", (8.5, -60, 9.5), 0, 0),
        ("tp 0 -60 8 facing Alex", (0.5, -60, 8.5), -90, 0),
        ("tp Steve 8 -60 0 facing Alex false", (8.5, -60, 0.5), 0, 0),
        ("tp Alex", (8.5, -60, 8.5), 30, 10),
        ("tp @s Alex", (8.5, -60, 8.5), 30, 10),
    ],
)
def test_tp_moves_and_turns_the_client(sim, steve, line, position, yaw, pitch):
    alex = sim.join("Alex", at=(8.5, -60, 8.5))
    steve.yaw, alex.yaw, alex.pitch = 90, 30, 10
    sim.run()

    done(sim, steve, line)

    assert steve.received(packets.MovePlayer)
    assert (*steve.position, steve.yaw, steve.pitch) == pytest.approx(
        (*position, yaw, pitch), abs=0.01
    )


def test_tp_brings_mobs_where_others_see_them(sim, steve):
    cow = sim.spawn("minecraft:cow", (20, -60, 20))
    sim.command("tick freeze")

    done(sim, steve, "/tp @e[type=cow] ~2 ~ ~")

    assert steve.actors[cow.runtime_id].position == (2.5, -60, 0.5)


def test_tp_refuses_with_a_reason(sim, steve):
    sim.set_block((4, -60, 4), "oak_fence")

    for line, reason in {
        "tp 4 -59 4 true": "blocked",
        "tp 9000 -60 0 true": "not loaded",
        "tp ^ ~ ^": "a ^ for y",
        "tp ~ ~ ^": "a number or ~ for z",
        "tp 0 0 0 0 91": "from -90 to 90",
        "tp NaN 0 0": "Syntax error",
    }.items():
        assert reason in refused(sim, steve, line)
    assert steve.position == (0.5, -60, 0.5)
    assert "name a target" in sim.command("tp 0 0 0")[0]


def test_a_mob_at_the_lowest_position_dies_in_the_void_and_harms_nothing(sim):
    sim.command("summon cow 0 -29990000 0")

    sim.run_until(lambda: not sim.entities.snapshot())


def test_a_mob_sent_beyond_the_loaded_land_is_there_after_a_restart(tmp_path):
    before = Simulation(folder=tmp_path)
    before.command("summon cow Daisy")
    before.command("tp @e 3000 -60 0")
    before.close()

    after = Simulation(folder=tmp_path)
    after.join(at=(3000, -60, 0))
    assert after.command("testfor @e[type=cow]") == ["Found 1: Daisy."]
    after.close()


def test_an_effect_reaches_the_client_and_can_be_taken_away(sim, steve):
    done(sim, steve, "/effect @s speed 10 2 true")
    (sent,) = steve.received(packets.MobEffect)
    assert sent == packets.MobEffect(
        sent.runtime_id, sent.operation, EffectType.SPEED, 2, False, 200
    )
    assert "stronger" in refused(sim, steve, "/effect @s speed")

    for effect in ("haste infinite", "nausea", "darkness", "speed 0", "clear nausea"):
        done(sim, steve, f"/effect @s {effect}")
    haste, darkness = steve.player.active_effects()
    assert haste.ticks > 10**9
    assert darkness.type is EffectType.DARKNESS

    done(sim, steve, "/effect @s clear")
    assert not steve.player.active_effects()
    assert "nothing to take" in refused(sim, steve, "/effect @s clear")
    assert "from 0 to 255" in refused(sim, steve, "/effect @s speed 1 256")


def test_damage_hurts_blames_and_respects_immunity(sim, steve):
    cow = sim.spawn("minecraft:cow", (4, -60, 0))

    done(sim, steve, "/damage @e[type=cow] 3 entity_attack entity @s")
    assert (cow.health, cow.attacker) == (7, steve.player)
    assert refused(sim, steve, "/damage @e[type=cow] 3") == "Could not hurt Cow."

    done(sim, steve, "/damage @s 20 fall")
    assert "Steve fell too far" in steve.messages


def test_a_villager_is_named_without_its_ids_version(sim):
    assert sim.command("summon villager 0.5 -60 0.5") == ["Summoned Villager at 0.50 -60.00 0.50."]
