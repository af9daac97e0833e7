import pytest
from nbtlib import Compound, List, Short

from wildrock.protocol import packets as p
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack, Vec3
from wildrock.world.item_nbt import with_tags
from wildrock.world.rules import GameMode

SPRINT_JUMPING = 0.36


@pytest.fixture
def sim(no_errors_logged):
    return Simulation(movement_checks=True)


@pytest.fixture
def alex(sim):
    bot = sim.join("Alex")
    sim.run(2)
    bot.raw.clear()
    return bot


def was_put_back(bot):
    return bool(bot.received(p.MovePlayer))


def travel(sim, bot, step, ticks):
    for _ in range(ticks):
        bot.position += step
        sim.run()


def fly_through_the_air(sim, bot, up, forward=0.0, floor=-60):
    """The game's own gravity and drag, until the feet are back on the floor."""
    while True:
        x, y, z = bot.position
        bot.position = Vec3(x + forward, max(floor, y + up), z)
        sim.run()
        if bot.position.y <= floor or was_put_back(bot):
            return up
        up = (up - 0.08) * 0.98


def test_sprinting_with_jumps_is_never_questioned(sim, alex):
    for _ in range(60):
        fly_through_the_air(sim, alex, up=0.42, forward=SPRINT_JUMPING)
    assert alex.player.position.x > 200
    assert not was_put_back(alex)


def test_a_leap_across_the_map_is_undone(sim, alex):
    alex.position += (12, 0, 0)
    sim.run(2)
    assert alex.position == pytest.approx((0.5, -60, 0.5), abs=1e-3)


def test_running_at_three_times_the_speed_is_stopped(sim, alex):
    travel(sim, alex, (3 * SPRINT_JUMPING, 0, 0), 250)
    assert was_put_back(alex)


def test_the_same_speed_is_fine_on_ice(sim, alex):
    sim.fill((-20, -61, 0), (20, -61, 0), "packed_ice")
    for direction in (1, -1) * 9:
        travel(sim, alex, (3 * SPRINT_JUMPING * direction, 0, 0), 15)
    assert not was_put_back(alex)


@pytest.mark.parametrize("whose_fault", ["the network's", "ours"])
def test_eight_seconds_of_steps_may_arrive_at_once(sim, alex, whose_fault):
    alex.before_tick = lambda: None
    for direction in (1, -1) * 3:
        if whose_fault == "ours":
            sim.game.clock.record(sim.game.clock.due, sim.game.clock.due + 8)
        else:
            sim.run(160)
        for _ in range(160):
            alex.position += (SPRINT_JUMPING * direction, 0, 0)
            alex.send_input()
        sim.run()
    assert not was_put_back(alex)


def test_a_wall_cannot_be_walked_through_but_its_corner_can_be_cut(sim, alex):
    sim.fill((2, -60, -3), (2, -58, 0), "stone")
    travel(sim, alex, (0.3, 0, 0), 20)
    assert alex.player.position.x < 2

    alex.walk_to((1.7, -60, 0.9))
    alex.raw.clear()
    travel(sim, alex, (0.4, 0, 0.4), 3)
    assert not was_put_back(alex)


def test_someone_buried_can_walk_out(sim, alex):
    sim.fill((0, -60, 0), (1, -59, 0), "stone")
    travel(sim, alex, (0.2, 0, 0), 15)
    assert not was_put_back(alex)


def test_rising_into_the_sky_ends_on_the_ground(sim, alex):
    travel(sim, alex, (0, 0.4, 0), 100)
    assert was_put_back(alex)
    assert alex.player.position.y < -56


def test_walking_on_air_ends_at_the_ledge(sim, alex):
    sim.set_block((0, -41, 0), "stone")
    alex.player.teleport((0.5, -40, 0.5))
    sim.run(2)
    travel(sim, alex, (0.2, 0, 0), 95)
    assert alex.player.position.x < 5


@pytest.mark.parametrize("block", ["ladder", "water", "scaffolding"])
def test_climbing_and_swimming_up_are_not_flying(sim, alex, block):
    sim.fill((1, -60, 0), (1, -35, 0), "stone")
    sim.fill((0, -60, 0), (0, -35, 0), block)
    travel(sim, alex, (0, 0.2, 0), 110)
    assert not was_put_back(alex)


def test_a_long_fall_and_its_bounce_are_allowed(sim, alex):
    sim.command("gamerule falldamage false")
    sim.set_block((0, -61, 0), "slime")
    alex.player.teleport((0.5, 300, 0.5))
    sim.run(2)
    alex.raw.clear()
    impact = fly_through_the_air(sim, alex, up=0)
    fly_through_the_air(sim, alex, up=-impact)
    assert not was_put_back(alex)


def test_a_blast_may_throw_a_player_far(sim, alex):
    alex.player.impulse((2.5, 2.0, 0))
    sim.run(20)
    fly_through_the_air(sim, alex, up=2.0, forward=2.0)
    assert not was_put_back(alex)


def test_creative_players_fly_and_spectators_pass_through_walls(sim, alex):
    alex.player.game_mode = GameMode.CREATIVE
    travel(sim, alex, (1.1, 0.2, 0), 250)
    alex.player.game_mode = GameMode.SPECTATOR
    travel(sim, alex, (0, -0.5, 0), 106)
    assert alex.player.position.y == pytest.approx(-63)
    assert not was_put_back(alex)


def test_bubbles_may_throw_someone_high_out_of_the_water(sim, alex):
    sim.game.rules.fall_damage = False
    sim.set_block((0, -61, 0), "bubble_column")
    sim.run()
    fly_through_the_air(sim, alex, up=1.2)
    assert not was_put_back(alex)


@pytest.mark.parametrize("riptide", [0, 3])
def test_only_riptide_lets_a_trident_launch_its_owner(sim, alex, riptide):
    sim.game.rules.fall_damage = False
    enchantments = List[Compound]([Compound(id=Short(30), lvl=Short(riptide))])
    alex.player.inventory.held = with_tags(ItemStack("trident"), Compound(ench=enchantments))
    fly_through_the_air(sim, alex, up=2.0, forward=0.4)
    assert was_put_back(alex) == (not riptide)
