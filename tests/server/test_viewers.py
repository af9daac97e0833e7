import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.server.support import near, screen
from wildrock.entity import Behaviour, Damage, Effect, EffectType, Physics
from wildrock.entity.kernels.body import BODY, WALKING
from wildrock.protocol import packets as p
from wildrock.protocol.batch import frame
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.network.messages import Congested
from wildrock.server.testing import Simulation
from wildrock.server.viewers import kernels, move_share, sight_kernels
from wildrock.world import ItemStack
from wildrock.world.rules import GameMode


class Drifter(Behaviour):
    """Floats along z at a steady speed."""

    identifier = "minecraft:bat"
    physics = Physics(gravity=0, drag=0)

    def tick(self, entity, host):
        return None


def moves_of(bot, actor):
    return [m for m in bot.received(p.MoveActorAbsolute) if m.runtime_id == actor.runtime_id]


def test_an_actor_appears_and_disappears_as_a_player_comes_and_goes(sim):
    alex, bat = sim.join(), sim.spawn(Drifter(), (-30.5, -55, 0.5))

    seen = []
    for x in (1.5, 38.5, 45.5, 38.5, 30.5):
        alex.walk_to((x, -60, 0.5))
        seen.append(bat.runtime_id in screen(alex).actors)

    assert seen == [True, True, False, False, True]
    assert len(alex.received(p.AddActor)) == 2


def test_an_actor_waits_for_its_chunk_and_goes_with_it():
    sim = Simulation(view_distance=2)
    alex, bat = sim.join(), sim.spawn(Drifter(), (50.5, -55, 0.5))

    for x, shown in ((15.5, False), (16.5, True), (15.5, False)):
        alex.walk_to((x, -60, 0.5))
        assert (bat.runtime_id in screen(alex).actors) == shown


def test_only_its_viewers_hear_of_an_actor(sim):
    alex, far_away = sim.join("Alex"), sim.join("Sam", at=(300, -60, 0))
    far_away.raw.clear()

    cow = sim.spawn("minecraft:cow", (3, -60, 3))
    sim.run()
    cow.name = "Daisy"
    cow.add_effect(Effect(EffectType.SPEED))
    cow.play_sound("mob.cow.say")
    alex.player.strike(cow, 2)
    sim.run(5)
    shown = screen(alex).actors[cow.runtime_id]
    assert (shown.metadata[p.MetadataKey.NAME], shown.health, shown.effects) == ("Daisy", 8, {1: 1})
    cow.kill()
    sim.run(25)

    assert cow.runtime_id not in screen(alex).actors
    assert alex.received(p.PlaySound)
    assert not far_away.raw


def test_a_latecomer_sees_an_actor_as_it_now_is(sim):
    skeleton = sim.spawn("minecraft:skeleton", (30, -60, 3))
    skeleton.name, skeleton.health, skeleton.fire_ticks = "Bones", 7, 100
    skeleton.add_effect(Effect(EffectType.RESISTANCE, level=5))

    alex = sim.join()

    shown = screen(alex).actors[skeleton.runtime_id]
    assert (shown.metadata[p.MetadataKey.NAME], shown.held) == ("Bones", "bow")
    assert shown.effects == {EffectType.RESISTANCE: 5}
    assert shown.has(p.ActorFlag.ON_FIRE)
    assert alex.received(p.AddActor)[0].attributes[0].value == 7


def test_an_actor_that_takes_over_a_row_is_not_mistaken_for_the_last(sim):
    alex, cow = sim.join(), sim.spawn("minecraft:cow", (3, -60, 3))
    sim.run()
    cow.teleport((5, -60, 5))
    sim.run()
    row = cow._row

    cow.teleport((6, -60, 6))
    cow.remove()
    (item,) = sim.entities.drop_item(ItemStack("beef"), (9, -58, 9))
    assert item._row == row
    sim.run(20)

    assert list(screen(alex).actors) == [item.runtime_id]
    assert screen(alex).actors[item.runtime_id].position == near(item.position)
    assert not any(p.MoveFlag.TELEPORT in move.flags for move in moves_of(alex, item))


def test_a_crowd_appears_over_a_few_ticks(sim):
    alex = sim.join()
    for n in range(130):
        sim.spawn(Drifter(), (n % 20, -50, n // 20))

    counts = []
    for _ in range(3):
        sim.run()
        counts.append(len(screen(alex).actors))
    assert counts == [48, 96, 130]


@pytest.mark.parametrize(("congested", "expected"), [(False, [32, 16, 8]), (True, [8, 4, 2])])
def test_far_movers_are_sent_less_often_but_end_up_right(sim, congested, expected):
    alex = sim.join()
    sim.inbox.append(Congested(alex.epoch, congested))
    bats = [sim.spawn(Drifter(), (x, -55, 0)) for x in (10, 35, 55)]
    sim.run()

    for bat in bats:
        bat.impulse((0, 0, 0.05))
    sim.run(32)
    assert [len(moves_of(alex, bat)) for bat in bats] == expected

    for bat in bats:
        bat.impulse((0, 0, 0))
    sim.run(16)
    for bat in bats:
        assert screen(alex).actors[bat.runtime_id].position == near(bat.position)
    alex.raw.clear()
    sim.run(16)
    assert not alex.received(p.MoveActorAbsolute)


@pytest.mark.parametrize("x", [10, 55])
def test_a_teleport_between_ticks_is_shown_as_one_jump(sim, x):
    alex, bat = sim.join(), sim.spawn(Drifter(), (x, -55, 0))
    for _ in range(4):
        bat.impulse((0, 0, 0.05))
        sim.run(5)
        bat.teleport(bat.position + (0, 1, 0))
        sim.run(4)

    assert sum(p.MoveFlag.TELEPORT in move.flags for move in moves_of(alex, bat)) == 4


coordinates = st.floats(-3e7, 3e7)
angles = st.floats(-3e7, 3e7) | st.integers(-1024, 1024).map(lambda halves: halves * 180 / 256)


@given(
    runtime_id=st.integers(1, 2**63 - 1),
    position=st.tuples(coordinates, coordinates, coordinates),
    turned=st.tuples(angles, angles, angles),
    lift=st.sampled_from([0, 0.125, 1.621]),
    on_ground=st.booleans(),
)
@example(2**63 - 1, (0, 0, 0), (180 / 256, -180 / 256, 359.9), 0, True)
def test_the_kernel_writes_a_move_as_the_codec_does(runtime_id, position, turned, lift, on_ground):
    bodies, poses = np.zeros(1, BODY), np.zeros(1, kernels.POSE)
    bodies[["x", "y", "z", "pitch", "yaw", "head_yaw"]] = (*position, *turned)
    bodies["motion"], bodies["on_ground"] = WALKING, on_ground
    bodies["runtime_id"] = poses["runtime_id"] = runtime_id
    poses["lift"], poses["angles"] = lift, -1

    kernels.encode_moves(bodies, poses, 1)

    (x, y, z), (pitch, yaw, head_yaw) = position, turned
    move = p.MoveActorAbsolute(
        runtime_id=runtime_id,
        flags=p.MoveFlag(on_ground),
        position=(x, y + lift, z),
        pitch=pitch,
        yaw=yaw,
        head_yaw=head_yaw,
    )
    written = poses["packet"][0, : poses["length"][0]].tobytes()
    assert {frame(p.codec_for(protocol).encode(move)) for protocol in PROTOCOLS} == {written}


class Churn:
    """Players and entities coming, going and changing at random."""

    def __init__(self, sim, seed):
        self.sim, self.random, self.bots, self.everyone_ever = sim, Random(seed), {}, []

    def spot(self):
        return (self.random.uniform(-90, 90), -60, self.random.uniform(-40, 40))

    def stir_entities(self):
        entities, choice = self.sim.entities, self.random.choice
        kind = choice(["cow", "chicken", "zombie", "skeleton"])
        entity = choice([*entities.snapshot(), self.sim.spawn(f"minecraft:{kind}", self.spot())])
        choice(
            [
                entity.remove,
                entity.kill,
                lambda: entity.hurt(Damage(1, knockback_from=self.spot())),
                lambda: entity.teleport(self.spot()),
                lambda: entity.add_effect(Effect(EffectType.SPEED, 30)),
                lambda: entities.drop_item(ItemStack("stick"), self.spot()),
                lambda: self.sim.game.set_block(self.spot(), "oak_fence"),
            ]
        )()

    def stir_players(self):
        choice = self.random.choice
        name = choice(["Alex", "Sam", "Kim", "Noor"])
        bot = self.bots.get(name)
        if bot is None or self.random.random() < 0.05:
            self.bots[name] = self.sim.connect(name, protocol=choice(PROTOCOLS))
            self.everyone_ever.append(self.bots[name])
            return
        choice(
            [
                lambda: self.bots.pop(name).leave(),
                bot.player.kill,
                bot.respawn,
                bot.respawn,
                lambda: setattr(bot.player, "game_mode", choice(list(GameMode))),
                *[lambda: bot.player.teleport(self.spot())] * 4,
            ]
        )()


@pytest.mark.parametrize("seed", range(2))
def test_through_any_churn_each_client_sees_what_the_server_has(sim, seed):
    churn, compared = Churn(sim, seed), 0
    for _ in range(4):
        for tick in range(100):
            churn.stir_entities()
            if tick % 3 == 0:
                churn.stir_players()
            sim.run()
        for bot in churn.bots.values():
            bot.respawn()
        sim.game.frozen = True
        sim.run(15)
        compared += sum(compare_views(sim, bot) for bot in churn.bots.values())
        sim.game.frozen = False

    assert compared > 100
    for bot in churn.everyone_ever:
        screen(bot)


def compare_views(sim, bot):
    shown, me = screen(bot), bot.player
    assert not shown.missing_chunks()
    assert sorted(shown.listed.values()) == sorted(player.name for player in sim.game.players)
    assert shown.actors.keys() <= {actor.runtime_id for actor in sim.entities.all_actors()}
    for actor in sim.entities.all_actors():
        player, seen = sim.game.player_of(actor), shown.actors.get(actor.runtime_id)
        hidden = actor is me or (player and player.game_mode is GameMode.SPECTATOR)
        distance = math.dist(actor.position[::2], me.position[::2])
        reach = 128 if player else 64
        if hidden or distance > reach + 8 or actor.position.chunk not in shown.chunks:
            assert seen is None
        elif seen or distance <= reach:
            assert (seen.identifier, seen.position) == (actor.identifier, near(actor.position))
            assert seen.effects == {e.type: e.level for e in actor.active_effects()}
    return len(shown.actors)


def swarm_of(sim, count):
    """Drifting, from 2 to 60 blocks away, the nearest first."""
    bats = [sim.spawn(Drifter(), (2 + 58 * n / count, -55, 0)) for n in range(count)]
    sim.run(count // 40)
    for bat in bats:
        bat.impulse((0, 0, 0.01))
    return bats


def test_in_a_crowd_moves_are_rationed_and_the_nearest_come_first(sim):
    alex, sam = sim.join("Alex"), sim.join("Sam", at=(8.5, -60, 0.5))
    bats = swarm_of(sim, 600)
    sim.run(8)
    sam.player.place((8.5, -60, 0.55))
    sim.run()

    told = Counter()
    for tick in range(24):
        alex.raw.clear()
        sam.player.place((8.5, -60, 0.6 + tick / 100))
        sim.run()
        moves = alex.received(p.MoveActorAbsolute)
        assert len(moves) == sight_kernels.MOVES_PER_TICK
        told.update(move.runtime_id for move in moves)

    counts = [told[bat.runtime_id] for bat in bats]
    assert counts[0] == told[sam.player.runtime_id] == 24
    assert counts[0] > counts[200] > counts[-1]
    assert min(counts) >= 2


def test_a_crowd_that_strains_the_server_is_sent_fewer_far_moves_until_it_eases(sim, monkeypatch):
    monkeypatch.setattr(move_share, "CROWD", 0.5)
    alex, bats = sim.join(), swarm_of(sim, 400)  # Enough that a full share is due in every tick.
    sim.run(8)

    def moved_after_ticks_of(seconds):
        for _ in range(200):
            sim.game.viewers.move_share.note_tick(seconds)
        alex.raw.clear()
        sim.run()
        return {move.runtime_id for move in alex.received(p.MoveActorAbsolute)}

    strained = moved_after_ticks_of(0.06)
    assert len(strained) == sight_kernels.MOVES_PER_TICK / 2
    assert bats[0].runtime_id in strained
    assert len(moved_after_ticks_of(0.02)) == sight_kernels.MOVES_PER_TICK


def test_a_few_players_get_every_move_however_slow_the_ticks():
    share = move_share.MoveShare()
    for _ in range(1000):
        share.note_tick(1.0)

    assert share.for_each_of(move_share.CROWD) == sight_kernels.MOVES_PER_TICK
    assert share.for_each_of(1000) == move_share.FEWEST_MOVES


def test_a_rationed_crowd_ends_up_where_it_stopped(sim):
    alex, bats = sim.join(), swarm_of(sim, 450)
    sim.run(4)
    for bat in bats:
        bat.impulse((0, 0, 0))
    sim.run(8)

    shown = screen(alex).actors
    assert all(shown[bat.runtime_id].position == near(bat.position) for bat in bats)


def test_crowds_in_many_places_appear_in_turn_to_everyone(sim):
    bots = [sim.join(f"Bot{n}", at=(200 * n, -60, 0)) for n in range(4)]
    for n in range(4 * 60):
        sim.spawn(Drifter(), (200 * (n % 4), -55, 0))

    sim.run()
    assert sum(len(screen(bot).actors) for bot in bots) == sight_kernels.INTRODUCTIONS_PER_TICK
    sim.run(2)
    assert [len(screen(bot).actors) for bot in bots] == [60] * 4
