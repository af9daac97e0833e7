"""The custom projectiles, the golem that throws them, and the robot."""

from dataclasses import replace

from tests.entity.goals.animals import hit, hold
from tests.entity.support import BEAST, at, build, of_kind, record
from tests.server.addons.samples.support import install, summon
from wildrock.entity import Cause, EffectType
from wildrock.protocol.packets import PlaySound


def test_the_golem_pelts_chickens_and_its_snowballs_hurt_only_blazes(sim, tmp_path):
    install(sim, tmp_path, "custom-projectiles")
    golem, blows = summon(sim, "my:custom_snow_golem"), record(sim)
    for families, amount in ((("chicken",), 0), (("chicken", "blaze"), 3)):
        victim = sim.spawn(replace(BEAST, families=families), at(6, 0))
        sim.run_until(lambda: blows)
        blow = blows.pop()[1]
        assert (blow.victim, blow.attacker, blow.amount) == (victim, golem, amount)
        victim.remove()


def test_the_arrow_hurts_by_its_speed_or_sticks_in_the_ground(sim, tmp_path):
    install(sim, tmp_path, "custom-projectiles")
    bot, victim, blows = sim.join("Ann", at=at(0, 3)), sim.spawn(BEAST, at(8, 0)), record(sim)
    arrow = sim.entities.launch("my:custom_arrow", at(0, 0, 1.5), (5, 0, 0), owner=bot.player)
    sim.run_until(lambda: arrow.removed, 5)
    blow = blows[0][1]
    assert (blow.victim, blow.attacker, blow.cause) == (victim, bot.player, Cause.PROJECTILE)
    assert 5 < blow.amount < 7

    lying = summon(sim, "my:custom_arrow", -4, up=3)
    snowball = summon(sim, "my:custom_snowball", -8, up=3)
    sim.run(30)
    assert (lying.alive, lying.velocity.length, snowball.removed) == (True, 0, True)


def test_robots_come_in_three_colours_follow_diamonds_and_leave_experience(sim, tmp_path):
    install(sim, tmp_path, "robot")
    robots = [summon(sim, "sample:robot", x - 10, 20) for x in range(20)]
    assert {robot.looks.variant for robot in robots} == {0, 1, 2}
    bot, robot = sim.join("Ann", at=at(6, 0)), summon(sim, "sample:robot")
    hold(bot, "diamond")
    sim.run_until(lambda: robot.distance_to(bot.player) < 3, 100)
    hit(robot, bot.player, 99)
    assert sum(orb.looks.value for orb in of_kind(sim, "minecraft:xp_orb")) == 8


def test_water_poisons_the_robot_and_it_mends_when_dry(sim, tmp_path):
    install(sim, tmp_path, "robot")
    bot, robot = sim.join("Ann", at=at(9, 0)), summon(sim, "sample:robot")
    build(sim, (-1, 0, -1), (1, 2, 1), "glass")
    build(sim, (0, 0, 0), (0, 2, 0), "air")
    sim.set_block(at(0, 0), "water")
    sim.run(70)
    assert robot.effect_level(EffectType.POISON) == 1
    robot.teleport(at(5, 5))
    sim.run_until(lambda: robot.effect_level(EffectType.REGENERATION) == 5, 10)
    assert "random.fizz" in [packet.sound for packet in bot.received(PlaySound)]
