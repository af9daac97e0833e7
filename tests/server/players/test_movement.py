import math
from random import Random

import pytest

from tests.server.support import EYES, near, screen
from wildrock.protocol import packets as p
from wildrock.server.network.messages import Congested
from wildrock.server.testing import Simulation
from wildrock.world import ChunkPos


def press(sim, bot, *flags):
    bot.send_input(flags=frozenset(flags))
    sim.run()


def test_others_see_a_player_walk_and_turn(sim, alex, sam):
    alex.yaw, alex.pitch = 90, 45
    alex.walk_to((4.5, -60, 6.5))

    move = sam.received(p.MoveActorAbsolute)[-1]
    assert move.position == near((4.5, -60 + 1.621, 6.5), 1e-5)
    assert (move.pitch, move.yaw, move.head_yaw) == (45, 90, 90)
    assert move.flags == p.MoveFlag.ON_GROUND
    assert alex.player.runtime_id not in {m.runtime_id for m in alex.received(p.MoveActorAbsolute)}


def test_others_see_a_player_sneak_and_stand_up(sim, alex, sam):
    shown = screen(sam).actors[alex.player.runtime_id]

    press(sim, alex, p.InputFlag.START_SNEAKING)
    screen(sam)
    assert shown.has(p.ActorFlag.SNEAKING)

    press(sim, alex, p.InputFlag.STOP_SNEAKING)
    screen(sam)
    assert not shown.has(p.ActorFlag.SNEAKING)


def test_sprinting_is_faster(sim, alex):
    press(sim, alex, p.InputFlag.START_SPRINTING)
    assert screen(alex).me.attributes["minecraft:movement"] == pytest.approx(0.13)
    press(sim, alex, p.InputFlag.STOP_SPRINTING)
    assert screen(alex).me.attributes["minecraft:movement"] == pytest.approx(0.1)


def test_inputs_from_before_a_teleport_do_not_undo_it(sim, alex):
    alex.player.teleport((200.5, -60, 0.5))
    for _ in range(5):
        alex.send_input(position=(0.5, -58.38, 0.5))
        sim.run()
        assert alex.player.position == (200.5, -60, 0.5)

    alex.walk_to((203.5, -60, 0.5))
    assert alex.player.position == near((203.5, -60, 0.5))


def test_a_teleport_that_the_client_missed_is_sent_again(sim, alex):
    alex.player.teleport((30.5, -60, 0.5))
    sim.run()
    alex.position -= (30, 0, 0)

    sim.run(45)

    assert alex.position == alex.player.position == near((30.5, -60, 0.5))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 3e38, -4e7])
def test_impossible_numbers_are_ignored(sim, alex, sam, bad):
    alex.before_tick = lambda: None
    for position in ((bad, 0, 0), (0, bad, 0), (0, 0, bad)):
        alex.send_input(position=position)
    for angle in ("yaw", "pitch", "head_yaw"):
        alex.send_input(**{angle: bad})
    sim.run(2)

    assert (alex.player.position, alex.player.yaw, alex.player.pitch) == ((0.5, -60, 0.5), 0, 0)
    assert screen(sam).actors[alex.player.runtime_id].position == near((0.5, -60, 0.5))


def test_the_edge_of_the_world_can_be_visited_but_not_dug(sim, alex):
    alex.position = alex.position._replace(x=29_999_996.0)
    sim.run(10)
    assert alex.player.position.x == 29_999_996
    assert not screen(alex).missing_chunks()

    alex.break_block((30_000_001, -61, 0))
    sim.run(2)

    assert alex.kicked_for is None
    assert screen(alex).shows((30_000_001, -61, 0), "grass_block")


def test_chunks_come_ahead_of_a_walker_and_are_unloaded_behind():
    sim = Simulation(pinned_radius=None, view_distance=3, tick_distance=1)
    alex = sim.join(at=(160.5, -60, 0.5))
    assert sim.game.world.is_loaded(ChunkPos(8, 0))

    alex.walk_to((210.5, -60, 0.5))
    sim.run(20)
    assert not screen(alex).missing_chunks()
    assert (16, 0) in screen(alex).chunks
    assert not sim.game.world.is_loaded(ChunkPos(8, 0))

    alex.walk_to((160.5, -60, 0.5))
    sim.run(2)
    assert not screen(alex).missing_chunks()
    arrivals = [(chunk.x, chunk.z) for chunk in alex.received(p.LevelChunk)]
    assert (arrivals.count((8, 0)), arrivals.count((12, 0))) == (2, 1)


@pytest.mark.parametrize(("asked", "given"), [(-5, 1), (2, 2), (2**31 - 1, 5)])
def test_the_view_can_be_resized_within_the_servers_limit(sim, alex, asked, given):
    alex.send(p.RequestChunkRadius(asked))
    sim.run(5)

    assert alex.received(p.ChunkRadiusUpdated)[-1].radius == given
    assert alex.received(p.NetworkChunkPublisherUpdate)[-1].radius == given * 16
    assert not screen(alex).missing_chunks()


def test_of_many_radius_requests_in_one_tick_only_the_last_is_worked_out(sim, alex):
    alex.raw.clear()
    for radius in (1, 5, 2, 5):
        alex.send(p.RequestChunkRadius(radius))
    sim.run(5)

    assert alex.received(p.ChunkRadiusUpdated) == [p.ChunkRadiusUpdated(5)]
    assert not alex.received(p.LevelChunk)


def test_a_congested_client_gets_its_chunks_once_it_has_caught_up(sim, alex):
    sim.inbox.append(Congested(alex.epoch, True))
    alex.player.teleport((500.5, -60, 0.5))
    sim.run(10)
    assert not screen(alex).chunks

    sim.inbox.append(Congested(alex.epoch, False))
    sim.run(10)
    assert not screen(alex).missing_chunks()
    assert alex.received(p.MovePlayer)[-1].position == near(alex.player.position + EYES)


def test_a_view_that_wanders_and_jumps_ends_up_with_just_the_land_around_it(sim, alex):
    rng, view = Random(3), alex.player.view
    for reach in [20] * 12 + [300, 20, 40]:
        alex.player.place(
            alex.player.position + (rng.uniform(-reach, reach), 0, rng.uniform(-20, 20))
        )
        sim.run()
        assert view.sent <= set(view.chunks)

    sim.run_until(lambda: view.sent == set(view.chunks))
    assert not screen(alex).missing_chunks()
