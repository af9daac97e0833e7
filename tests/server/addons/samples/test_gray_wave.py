"""The turrets of Gray Wave, and the zombie that they are built against."""

from dataclasses import replace

import pytest

from tests.entity.goals.animals import hit, hold
from tests.entity.support import WALKER, at, build, dropped, record
from tests.server.addons.samples.support import install, summon
from wildrock.entity import Cause, EntitySpawn, Flag

STATE = "mikeamm_gwve:state"
DUMMY = replace(WALKER, health=1000, burns_in_daylight=False, knockback_resistance=1)


@pytest.fixture(autouse=True)
def _installed(sim, tmp_path):
    install(sim, tmp_path, "gray-wave")


@pytest.mark.parametrize(
    ("name", "missile"),
    [
        ("bow_turret", "arrow"),
        ("crossbow_turret", "arrow"),
        ("gray_wave_generator", "arrow"),
        ("shbullet_turret", "shulker_bullet"),
        ("smfireball_turret", "small_fireball"),
        ("axe_turret", None),
    ],
)
def test_a_turret_attacks_monsters_only_while_it_is_active(sim, name, missile):
    turret = summon(sim, f"mikeamm_gwve:{name}")
    monster, cow = sim.spawn(DUMMY, at(7 if missile else 1, 0)), sim.spawn("cow", at(-4, 0))
    blows, spawns = record(sim), record(sim, EntitySpawn)
    sim.run(80)
    assert (turret.looks.properties[STATE], blows, spawns) == ("inactive", [], [])

    sim.command(f"event entity @e[type={turret.identifier}] mikeamm_gwve:activate")
    sim.run_until(lambda: blows, 400)
    blow = blows[0][1]
    assert (blow.victim, blow.attacker) == (monster, turret)
    assert blow.cause is (Cause.PROJECTILE if missile else Cause.ENTITY_ATTACK)
    shot = {event.entity.identifier for _, event in spawns}
    assert shot == {f"minecraft:{missile}"} if missile else blow.amount == 400
    assert turret.looks.properties[STATE] == "active"

    sim.command(f"event entity @e[type={turret.identifier}] mikeamm_gwve:deactivate")
    spawns.clear()
    sim.run(80)
    assert (turret.target, spawns, cow.hurt_at) == (None, [], None)
    hit(turret, monster)
    sim.run(10)
    assert turret.distance_to(at(0, 0)) < 0.01


def test_turrets_drop_their_parts(sim):
    for x in range(30):
        summon(sim, "mikeamm_gwve:bow_turret", x - 15).kill()
    assert {name for name, _ in dropped(sim)} == {"bow", "stone"}


def test_the_wave_answers_dye_only_in_creative_mode_and_falls_to_one_blow(sim):
    bot, wave = sim.join("Ann", at=at(2, 0)), summon(sim, "mikeamm_gwve:gray_wave")
    hold(bot, "red_dye")
    assert not wave._interact_text(bot.player)
    sim.command("gamemode creative Ann")
    assert wave._interact_text(bot.player)
    hit(wave, bot.player)
    assert wave.dead


def test_the_zombie_leader_attacks_turrets_and_drops_flesh(sim):
    turret = summon(sim, "mikeamm_gwve:bow_turret")
    leader, blows = summon(sim, "mikeamm_gwve:gray_zombie_leader", 6), record(sim)
    sim.run_until(lambda: blows)
    assert (blows[0][1].victim, blows[0][1].amount, leader.looks.scale) == (turret, 6, 1.3)
    for x in range(10):
        summon(sim, leader.identifier, x, 9).kill()
    assert {name for name, _ in dropped(sim)} == {"rotten_flesh"}


def test_the_zombie_leader_becomes_a_drowned_where_there_is_such_a_mob(sim):
    sim.entities.registry.register_mob(replace(DUMMY, id="minecraft:drowned"), replace=True)
    build(sim, (-1, 0, -1), (1, 3, 1), "glass")
    build(sim, (0, 0, 0), (0, 2, 0), "water")
    leader, spawns = summon(sim, "mikeamm_gwve:gray_zombie_leader"), record(sim, EntitySpawn)
    assert sim.run_until(lambda: Flag.SHAKING in leader.looks.flags, 640) >= 595
    assert sim.run_until(lambda: leader.removed) == 300
    assert [event.entity.identifier for _, event in spawns] == ["minecraft:drowned"]
