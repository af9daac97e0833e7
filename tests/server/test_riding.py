"""Getting on and off, as the rider and those who watch see it."""

import math

import pytest

from tests.entity.support import GROUND, at, build, enclose, still
from tests.server.support import screen
from wildrock.entity.components.pedigree import JumpStrength
from wildrock.entity.components.riding import Rideable
from wildrock.entity.mobs import COW, PIG, ZOMBIE
from wildrock.entity.mobs.mounts import HORSE
from wildrock.entity.riding import EntityMount
from wildrock.protocol import packets as p
from wildrock.server.testing import Simulation
from wildrock.world import Vec3
from wildrock.world.rules import GameMode

QUIET_PIG = still(PIG)
SEATED = p.ActorFlag.RIDING


def ride(sim, bot, mob):
    bot.interact(mob)
    sim.run(2)
    assert bot.player.vehicle is mob


def astride(kind=QUIET_PIG, states=("saddled",), **settings):
    sim = Simulation(pinned_radius=1, view_distance=3, movement_checks=True, **settings)
    bot = sim.join(at=at(0, -2))
    mob = sim.spawn(kind, at(0, 0), *states)
    sim.run(2)
    ride(sim, bot, mob)
    return sim, bot, mob


def links(bot):
    return [packet.link.kind for packet in bot.received(p.SetActorLink)]


def test_the_rider_and_a_watcher_are_told_of_the_link_and_the_seat():
    sim = Simulation(pinned_radius=1, view_distance=2)
    bot, watcher = sim.join(at=at(0, -2)), sim.join("Alex", at=at(5, 5))
    pig = sim.spawn(QUIET_PIG, at(0, 0), "saddled")
    sim.run(2)

    ride(sim, bot, pig)

    rider = bot.player.runtime_id
    link = p.ActorLink(pig.runtime_id, rider, p.LinkType.DRIVER, rider_initiated=True)
    assert (
        bot.received(p.SetActorLink) == watcher.received(p.SetActorLink) == [p.SetActorLink(link)]
    )
    for shown in (screen(bot).me, screen(watcher).actors[rider]):
        assert shown.has(SEATED)
        assert shown.metadata[p.MetadataKey.SEAT_OFFSET] == pytest.approx((0, 1.85, 0))


def test_a_latecomer_gets_the_link_once_with_whichever_end_comes_second():
    sim, bot, pig = astride()

    late = sim.join("Alex", at=at(5, 5))

    added = [*late.received(p.AddPlayer), *late.received(p.AddActor)]
    [link] = [link for packet in added for link in packet.links]
    assert (link.vehicle_unique_id, link.rider_unique_id) == (pig.runtime_id, bot.player.runtime_id)
    assert screen(late).actors[bot.player.runtime_id].has(SEATED)


WAYS_OFF = {
    "the button": lambda bot, pig: bot.send(p.Interact(p.InteractAction.LEAVE_VEHICLE, 0)),
    "sneaking": lambda bot, pig: bot.send_input(flags=frozenset({p.InputFlag.START_SNEAKING})),
    "dying": lambda bot, pig: bot.player.kill(),
    "spectating": lambda bot, pig: setattr(bot.player, "game_mode", GameMode.SPECTATOR),
    "its death": lambda bot, pig: pig.kill(),
    "its removal": lambda bot, pig: pig.remove(),
    "its teleport": lambda bot, pig: pig.teleport(at(9, 9)),
    "its unloading": lambda bot, pig: pig.host.entities._unload([pig.position.chunk]),
}


@pytest.mark.parametrize("way", WAYS_OFF)
def test_every_way_off_leaves_the_rider_on_the_ground_beside_the_mount(way):
    sim, bot, pig = astride()

    WAYS_OFF[way](bot, pig)
    sim.run(3)

    assert (bot.player.vehicle, pig.riders) == (None, [])
    assert links(bot) == [p.LinkType.DRIVER, p.LinkType.REMOVE]
    assert not screen(bot).me.has(SEATED)
    assert bot.position.y == GROUND
    assert 0.75 < math.dist(bot.position, at(0, 0)) < 1


def test_a_teleported_rider_leaves_the_mount_behind():
    sim, bot, pig = astride()

    sim.command("tp Steve 10.5 -60 10.5")

    assert bot.position == pytest.approx(at(10, 10))
    assert pig.riders == []
    assert pig.distance_to(at(0, 0)) < 0.5


def test_one_who_leaves_in_the_saddle_comes_back_on_the_ground():
    sim, bot, pig = astride()
    watcher = sim.join("Alex", at=at(5, 5))

    bot.leave()

    assert (pig.riders, links(watcher)) == ([], [p.LinkType.REMOVE])
    assert sim.join().position.y == GROUND


def test_getting_off_avoids_lava_a_pit_and_a_wall():
    sim, bot, _ = astride()
    build(sim, (1, -1, -1), (1, -1, 1), "lava")
    build(sim, (-1, -3, -1), (-1, -1, 1), "air")
    build(sim, (0, 0, -1), (0, 1, -1), "stone")
    build(sim, (0, 0, 1), (0, 0, 1), "oak_slab")

    bot.player.dismount()

    assert bot.player.position == pytest.approx((0.5, GROUND + 0.5, 1.35))


def test_getting_off_is_no_way_through_glass():
    sim, bot, horse = astride(still(HORSE, speed=0.2), ("tamed",))
    horse.teleport((1.0, GROUND, 1.0))
    enclose(sim, (-1, -1), (2, 2), "glass_pane", height=3)
    horse.get(Rideable).seat(horse, bot.player)

    bot.player.dismount()

    assert bot.player.distance_to(horse) < 1.2
    assert all(-0.2 < bot.player.position[axis] < 2.2 for axis in (0, 2))


def test_a_rider_cannot_walk_off_and_is_not_put_back_for_hovering():
    sim, bot, pig = astride()
    bot.raw.clear()

    bot.position = Vec3(*at(30, 0, up=5))
    sim.run(100)

    assert bot.player.position == pytest.approx(pig.position + (0, 0.23, 0))
    assert bot.received(p.MovePlayer) == []


def test_no_saddle_a_taken_seat_or_a_plugin_keeps_one_off():
    sim, _, taken = astride()
    bare, guarded = sim.spawn(QUIET_PIG, at(2, 0)), sim.spawn(QUIET_PIG, at(-2, 0), "saddled")
    sim.game.events.subscribe(EntityMount, lambda e: e.vehicle is guarded and e.cancel())
    alex = sim.join("Alex", at=at(0, 2))

    for pig in (bare, taken, guarded):
        alex.interact(pig)
        sim.run()
        assert alex.player.vehicle is None


def test_a_plugins_mob_seats_two_and_a_mob_can_be_one_of_them():
    bench = still(COW, id="test:bench", components=(Rideable(seats=((0, 1, 1), (0, 1, -1))),))
    sim, bot, cow = astride(bench, ())
    zombie = sim.spawn(still(ZOMBIE), at(3, 3))
    sim.run()

    assert cow.get(Rideable).seat(cow, zombie)
    sim.run()

    assert links(bot) == [p.LinkType.DRIVER, p.LinkType.PASSENGER]
    assert zombie.distance_to(cow.position + (0, 1, -1)) < 0.1
    with pytest.raises(ValueError, match="cannot ride"):
        cow.mount(zombie, (0, 1, 0))

    bot.player.dismount()
    sim.run()
    assert links(bot)[2:] == [p.LinkType.REMOVE, p.LinkType.DRIVER]


def test_a_pigs_fall_hurts_its_rider():
    sim, bot, pig = astride()

    pig.impulse((0, 1.2, 0))
    sim.run_until(lambda: pig.health < 10)

    assert 20 - bot.player.health == 10 - pig.health


class Gallop:
    """A game that moves the horse itself."""

    def __init__(self):
        self.sim, self.bot, self.horse = astride(HORSE, ("tamed", "saddled"))
        self.horse.speed, self.horse.get(JumpStrength).value = 0.3, 1.0
        self.position = self.horse.position
        self.step((0, 0, 0))
        self.told = screen(self.bot).actors[self.horse.runtime_id]
        self.bot.raw.clear()

    def step(self, by, times=1):
        for _ in range(times):
            self.position += by
            self.bot.input |= {
                "flags": frozenset({p.InputFlag.IN_PREDICTED_VEHICLE}),
                "position": self.position,
                "vehicle_rotation": (0.0, 90.0),
                "vehicle_unique_id": self.horse.runtime_id,
            }
            self.sim.run()

    @property
    def corrections(self):
        moves = self.bot.received(p.MoveActorAbsolute)
        return [move for move in moves if move.runtime_id == self.horse.runtime_id]


def test_a_game_that_moves_the_horse_is_followed_and_not_echoed():
    gallop = Gallop()
    watcher = gallop.sim.join("Alex", at=at(5, 5))

    gallop.step((0.65, 0, 0), 30)
    rise = 1.0
    while gallop.position.y + rise > GROUND:
        gallop.step((0.65, rise, 0))
        rise = (rise - 0.08) * 0.98
    gallop.step((0, GROUND - gallop.position.y, 0), 1)
    gallop.step((0, 0, 0), 4)

    assert gallop.told.attributes["minecraft:movement"] == pytest.approx(0.3)
    assert gallop.told.attributes["minecraft:horse.jump_strength"] == 1
    assert gallop.corrections == []
    assert gallop.horse.position == pytest.approx(gallop.position, abs=1e-3)
    assert watcher.actors[gallop.horse.runtime_id].position.x == pytest.approx(gallop.position.x)
    assert gallop.bot.player.distance_to(gallop.horse) < 1
    assert gallop.horse.health == gallop.horse.max_health


@pytest.mark.parametrize("cheat", ["speed", "flight", "wall", "nonsense"])
def test_a_horse_is_not_moved_as_no_game_could_move_it(cheat):
    gallop = Gallop()
    build(gallop.sim, (-3, 0, 3), (3, 3, 3), "stone")
    step = {"speed": (4, 0, 0), "flight": (0, 0.5, 0), "wall": (0, 0, 0.5)}.get(cheat)

    gallop.step(step or (math.nan, 0, 0), 30)

    assert gallop.horse.distance_to(at(0, 0)) < 3
    assert all(move.flags == p.MoveFlag.TELEPORT for move in gallop.corrections)
    assert bool(gallop.corrections) == bool(step)


def test_a_game_cannot_claim_to_move_a_pig():
    sim, bot, pig = astride()

    flags = frozenset({p.InputFlag.IN_PREDICTED_VEHICLE})
    bot.input = {"flags": flags, "position": at(0, 0.4), "vehicle_unique_id": pig.runtime_id}
    sim.run(5)

    assert pig.position == at(0, 0)


def test_the_horse_is_the_servers_again_once_its_rider_is_off():
    gallop = Gallop()
    gallop.step((0, 0.5, 0), 4)

    gallop.bot.send(p.Interact(p.InteractAction.LEAVE_VEHICLE, 0))
    gallop.sim.run(20)

    assert gallop.horse.position.y == GROUND
    assert gallop.bot.player.position.y >= GROUND
