"""Time, rules and difficulty, and the pace of ticks."""

import pytest

from wildrock.protocol import packets as p
from wildrock.server.clock import Clock
from wildrock.server.level import Level
from wildrock.world.rules import Difficulty


def times(bot):
    return [packet.time for packet in bot.received(p.SetTime)]


def rules_of(packet_rules):
    return {rule.name: rule.value for rule in packet_rules}


def test_clients_keep_time_by_themselves_with_a_reminder_now_and_then(sim):
    alex = sim.join()
    alex.raw.clear()
    sim.run(400)

    assert times(alex) == [18_200, 18_400]


def test_a_change_of_time_is_sent_at_once_and_fits_the_packet(sim):
    alex = sim.join()
    sim.game.level.time = 24_000 * 10**9 + 999
    sim.run()

    assert times(alex)[-1] % 24_000 == 1000


def test_whatever_a_plugin_may_set_can_be_saved_and_read_back(sim):
    game = sim.game
    with pytest.raises(ValueError, match="from 0 to 4096"):
        game.rules.random_tick_speed = 2**31
    game.time = 2**62
    sim.run()

    assert Level(game.level.to_nbt(), game.settings, game.tables).time == 2**62 + 1


def test_the_sun_stands_still_when_the_rule_says_so(sim):
    alex = sim.join()
    alex.raw.clear()
    sim.game.rules.do_daylight_cycle = False
    stopped_at = sim.game.level.time
    sim.run(400)

    (changed,) = alex.received(p.GameRulesChanged)
    assert rules_of(changed.rules)["dodaylightcycle"] is False
    assert set(times(alex)) == {stopped_at}
    start = sim.join("Sam").received(p.StartGame)[0]
    assert rules_of(start.game_rules) == rules_of(changed.rules)


def test_dawn_sets_zombies_alight(sim):
    zombie = sim.spawn("minecraft:zombie", (0, -60, 0))
    sim.game.level.time = 23_400
    sim.run(50)
    assert not zombie.on_fire
    sim.run(50)
    assert zombie.on_fire


def test_peaceful_is_announced_and_clears_monsters_away(sim):
    alex = sim.join()
    sim.spawn("minecraft:zombie", (9, -60, 0))
    sim.run()
    assert alex.actors

    sim.game.level.difficulty = Difficulty.PEACEFUL
    sim.run()

    assert (alex.received(p.SetDifficulty), alex.actors) == ([p.SetDifficulty(0)], {})


def test_a_frozen_world_stands_still_while_players_move_and_a_sprint_runs_ahead(sim):
    alex, cow = sim.join(), sim.spawn("minecraft:cow", (9, -50, 0))
    sim.game.frozen, before, finished = True, sim.game.level.time, []
    alex.walk_to((3, -60, 0))
    assert (sim.game.level.time, cow.position.y, alex.player.position.x) == (before, -50, 3)

    sim.game.sprint(300, lambda: finished.append(sim.game.level.time))
    sim.run(2)

    assert finished == times(alex)[-1:] == [before + 300]
    assert alex.actors[cow.runtime_id].position.y == -60


def test_the_clock_makes_up_for_a_short_delay(caplog):
    clock = Clock()
    clock.record(100.0, 100.01)
    clock.record(100.05, 100.55)

    assert clock.due == pytest.approx(100.1)
    assert (clock.ticks_per_second, clock.tick_seconds(1)) == pytest.approx((20, 0.5))
    assert not caplog.messages


def test_the_clock_skips_a_long_delay_and_seldom_says_so(caplog):
    clock = Clock()
    clock.record(100.0, 103.08)
    clock.record(103.08, 106.0)

    assert clock.due == 106
    assert caplog.messages == ["The server cannot keep up: skipped 60 ticks."]
