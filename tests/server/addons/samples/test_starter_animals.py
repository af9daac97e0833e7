"""The four animals of the starter add-on."""

from dataclasses import replace

import pytest

from tests.entity.goals.animals import babies, hit, hold, offer, shows
from tests.entity.support import at, build, dropped, enclose, of_kind, record, reloaded
from tests.server.addons.samples.support import install, summon
from wildrock.entity import Cause, Damage, EntitySpawn
from wildrock.entity.mobs import COD
from wildrock.plugins.addons.runtime import fire_event

SHEEP, MOOSE = "aop_mobs:sheepomelon", "aop_mobs:frost_moose"
BISON, NARWHAL = "aop_mobs:biceson", "aop_mobs:nardolphle"
GROWN, BORN = "minecraft:ageable_grow_up", "minecraft:entity_born"


@pytest.fixture
def bot(sim, tmp_path):
    install(sim, tmp_path, "addon-starter")
    sim.command("difficulty normal")
    return sim.join("Ann", at=at(0, 0))


def test_sheepomelons_greet_follow_melon_and_breed(sim, bot):
    pair = [summon(sim, SHEEP, 6, z, "spawn_adult") for z in (0, 2)]
    hold(bot, "melon_slice")
    sim.run_until(lambda: all(sheep.distance_to(bot.player) < 3.5 for sheep in pair), 200)
    assert sum("Bahhhh melon" in message for message in bot.messages) == 2
    assert offer(sim, bot, "melon_slice", *pair) == 2
    sim.run_until(lambda: babies(sim), 300)
    assert [(lamb.identifier, lamb.looks.scale) for lamb in babies(sim)] == [(SHEEP, 0.5)]


def test_a_shorn_sheepomelon_gives_melon_and_a_salmon_and_turns_on_you(sim, bot):
    sheep, lamb = summon(sim, SHEEP, 3, event="spawn_adult"), summon(sim, SHEEP, -3, 0, BORN)
    sim.entities.registry.register_mob(replace(COD, id="minecraft:salmon"), replace=True)
    blows = record(sim)
    offer(sim, bot, "shears", lamb)
    offer(sim, bot, "shears", sheep)
    ((name, count),) = dropped(sim)
    assert (name, shows(sheep, "SHEARED"), shows(lamb, "SHEARED")) == ("melon_slice", True, False)
    assert 4 <= count <= 8
    sim.run_until(lambda: of_kind(sim, "minecraft:salmon"), 10)
    sim.run_until(lambda: any(blow.victim is bot.player for _, blow in blows), 200)
    assert shows(reloaded(sim, sheep), "SHEARED")


def test_a_sheepomelon_lamb_eats_melons(sim, bot):
    build(sim, (4, -1, -8), (20, -1, 8), "melon_block")
    summon(sim, SHEEP, 12, event=BORN)
    sim.run_until(lambda: sim.entities.blocks_near(at(12, 0, -1), "minecraft:air", 8, 0), 900)


@pytest.mark.parametrize(
    ("animal", "loot"),
    [
        (SHEEP, {"melon_slice", "mutton"}),
        (BISON, {"cod", "salmon"}),
        (MOOSE, {"leather"}),
        (NARWHAL, {"seagrass"}),
    ],
)
def test_adults_drop_their_loot_and_experience(sim, bot, animal, loot):
    for x in range(16):
        hit(summon(sim, animal, x, 9, GROWN), bot.player, 99)
    assert {name for name, _ in dropped(sim)} == loot
    assert of_kind(sim, "minecraft:xp_orb")


def test_a_frost_moose_is_tamed_by_riding_takes_a_chest_and_breeds(sim, bot):
    enclose(sim, (-3, -3), (3, 3), "stone")
    moose, mate = (summon(sim, MOOSE, x, 1, "minecraft:spawn_adult") for x in (-1, 1))
    assert 15 <= moose.max_health <= 30
    assert offer(sim, bot, "wheat", *[moose] * 10) == 10
    offer(sim, bot, None, moose)
    assert moose.riders == [bot.player]
    sim.run_until(lambda: shows(moose, "TAMED"), 1500)
    bot.player.dismount()
    assert (offer(sim, bot, "chest", moose), shows(moose, "CHESTED")) == (1, True)
    fire_event(mate, "minecraft:on_tame")
    assert offer(sim, bot, "hay_block", moose, mate) == 2
    sim.run_until(lambda: babies(sim), 300)


def test_a_frost_moose_spits_at_whoever_hurts_it_and_at_wild_wolves(sim, bot):
    enclose(sim, (-5, -5), (5, 5), "stone")
    moose, blows = summon(sim, MOOSE, 3, event="minecraft:spawn_adult"), record(sim)
    spawns = record(sim, EntitySpawn)
    hit(moose, bot.player)
    sim.run_until(lambda: bot.player.attacker is moose, 80)
    assert {event.entity.identifier for _, event in spawns} == {"minecraft:llama_spit"}
    sim.run_until(lambda: not shows(moose, "ANGRY"), 80)
    bot.player.teleport(at(30, 0))
    wolf = sim.spawn("wolf", at(-3, 0))
    sim.run_until(lambda: any(b.victim is wolf and b.attacker is moose for _, b in blows), 400)


def test_a_biceson_leaves_you_be_until_its_calf_sees_you(sim, bot):
    adult, blows = summon(sim, BISON, 8, event=GROWN), record(sim)
    sim.run(60)
    assert adult.target is None
    summon(sim, BISON, 5, event=BORN)
    sim.run_until(lambda: blows, 400)
    blow = blows[0][1]
    assert (blow.victim, blow.attacker, blow.amount) == (bot.player, adult, 6)


def test_nardolphles_follow_seagrass_breed_and_lay_eggs(sim, bot):
    build(sim, (-12, -1, -12), (12, -1, 12), "sand")
    pair = [summon(sim, NARWHAL, 4, z, GROWN) for z in (0, 2)]
    hold(bot, "seagrass")
    sim.run_until(lambda: all(each.distance_to(bot.player) < 3.5 for each in pair), 300)
    assert offer(sim, bot, "seagrass", *pair) == 2
    sim.run_until(lambda: any("minecraft:pregnant" in each.states for each in pair), 400)
    sim.run_until(lambda: sim.entities.blocks_near(at(0, 0), "minecraft:turtle_egg", 12, 1), 2500)
    assert not babies(sim)


def test_a_young_nardolphle_makes_for_water_grows_on_seagrass_and_dies_of_lightning(sim, bot):
    build(sim, (5, -2, -3), (9, -1, 3), "water")
    young = summon(sim, NARWHAL, 2, event=BORN)
    sim.run_until(lambda: young.in_water)
    young.teleport(at(1, 0))
    while young.is_baby:
        assert offer(sim, bot, "seagrass", young) == 1
    assert ("turtle_scute", 1) in dropped(sim)
    young.hurt(Damage(1, Cause.LIGHTNING))
    assert young.dead
