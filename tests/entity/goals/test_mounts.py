"""The pig and the horse under a rider."""

import pytest

from tests.entity.support import GROUND, at, build, dropped
from tests.server.support import screen
from wildrock.entity import Flag
from wildrock.entity.components import Boostable, Breedable
from wildrock.entity.components.pedigree import JumpStrength
from wildrock.entity.components.tame_mount import TameMount
from wildrock.entity.mobs import PIG
from wildrock.entity.mobs.mounts import HORSE
from wildrock.protocol import packets as p
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack
from wildrock.world.item_nbt import damage_of, with_damage

EAST, NORTH = -90, 180
STICK = ItemStack("minecraft:carrot_on_a_stick")


def stable(kind, *states, **settings):
    sim = Simulation(pinned_radius=1, view_distance=3, **settings)
    return sim, sim.join(at=at(0, -2)), sim.spawn(kind, at(0, 0), *states)


def use(sim, bot, mob, item=None):
    if bot.player.vehicle is None:
        bot.player.teleport(mob.position + (0, 0, -2))
    bot.player.inventory.held = ItemStack(item) if item else None
    bot.interact(mob)
    sim.run(2)


def travelled(sim, mob, ticks):
    start = mob.position
    sim.run(ticks)
    return mob.position - start


def pig_ride():
    sim, bot, pig = stable(PIG, "saddled")
    use(sim, bot, pig)
    bot.player.inventory.held, bot.yaw = STICK, EAST
    sim.run(20)
    return sim, bot, pig


def test_a_saddle_goes_on_a_grown_pig_and_comes_off_with_shears_or_death():
    sim, bot, pig = stable(PIG)
    piglet = sim.spawn(PIG, at(2, 0), "baby")
    use(sim, bot, piglet, "saddle")
    assert bot.player.holds("saddle")

    use(sim, bot, pig, "saddle")
    assert bot.player.held is None
    assert screen(bot).actors[pig.runtime_id].has(p.ActorFlag.SADDLED)

    use(sim, bot, pig, "shears")
    assert dropped(sim) == [("saddle", 1)]
    assert not screen(bot).actors[pig.runtime_id].has(p.ActorFlag.SADDLED)

    pig.enter("saddled")
    sim.game.rules.do_mob_loot = False
    pig.kill()
    assert dropped(sim) == [("saddle", 1)] * 2


def test_a_pig_goes_where_its_rider_looks_while_they_hold_the_carrot():
    sim, bot, pig = pig_ride()
    assert travelled(sim, pig, 40) == pytest.approx((5.5, 0, 0), abs=0.3)

    bot.yaw = NORTH
    sim.run(15)
    assert travelled(sim, pig, 40) == pytest.approx((0, 0, -5.5), abs=0.3)
    assert bot.player.distance_to(pig) < 0.5

    bot.player.inventory.held = None
    sim.run(2)
    assert "ControlledByPlayer" not in {type(goal).__name__ for goal in pig.goals.running}


def test_a_steered_pig_takes_a_step_and_stops_short_of_a_cliff():
    sim, _, pig = pig_ride()
    build(sim, (6, 0, -3), (12, 0, 3), "stone")
    build(sim, (13, -3, -3), (16, -1, 3), "air")

    sim.run(200)

    assert 10 < pig.position.x < 13.5
    assert pig.position.y == GROUND + 1


def test_a_boost_hurries_the_pig_once_and_wears_the_stick_down_to_its_rod():
    sim, bot, pig = pig_ride()
    plain = travelled(sim, pig, 20).x

    for _ in range(2):
        bot.click_air()
        sim.run(5)

    assert travelled(sim, pig, 20).x > 1.7 * plain
    assert damage_of(bot.player.held) == 2
    sim.run(700)
    assert travelled(sim, pig, 20).x == pytest.approx(plain, rel=0.05)

    bot.player.inventory.held = with_damage(STICK, 25)
    bot.click_air()
    sim.run(2)
    assert bot.player.held == ItemStack("minecraft:fishing_rod")


def test_a_boost_outlasts_the_pigs_other_timers():
    sim, _, pig = pig_ride()
    boostable = pig.get(Boostable)
    boostable.min_duration = boostable.max_duration = 2**17 - 1 - pig.now
    boostable.boost(pig)
    pig.get(Breedable).fall_in_love(pig)  # Its hearts are on a timer.
    sim.run(25)
    assert boostable.is_boosting(pig)


def test_a_wild_horse_bolts_and_throws_its_rider_until_it_is_tame():
    sim, bot, horse = stable(HORSE)
    horse.speed, throws = 0.3, 0
    while "tamed" not in horse.states:
        use(sim, bot, horse)
        sim.run_until(lambda: not horse.riders or "tamed" in horse.states, 1500)
        throws += not horse.riders
        assert throws <= 20

    events = [packet.event for packet in bot.received(p.ActorEvent)]
    assert events.count(p.ActorEventType.TAMING_FAILED) == throws >= 1
    assert events.count(p.ActorEventType.TAMING_SUCCEEDED) == 1
    assert horse.owner is bot.player.vehicle.riders[0]


def test_a_wild_horse_runs_about_under_its_rider():
    sim, bot, horse = stable(HORSE)
    horse.speed, distance = 0.3, 0.0
    for _ in range(100):
        if not horse.riders:
            horse.get(TameMount).temper = 0
            use(sim, bot, horse)
        distance += travelled(sim, horse, 1).length

    assert distance > 8


def test_a_well_fed_horse_gives_in_at_the_first_ride_and_only_then_takes_a_saddle():
    sim, bot, horse = stable(HORSE)
    use(sim, bot, horse, "saddle")
    assert bot.player.holds("saddle")
    assert Flag.STANDING in horse.looks.flags

    for _ in range(10):
        use(sim, bot, horse, "golden_apple")
        assert bot.player.held is None
    use(sim, bot, horse)
    sim.run_until(lambda: "tamed" in horse.states or not horse.riders, 1500)
    use(sim, bot, horse, "saddle")

    assert horse.states == ("tamed", "saddled")
    assert screen(bot).actors[horse.runtime_id].has(Flag.CAN_POWER_JUMP)


def test_a_saddled_horse_obeys_the_controls_and_jumps_higher_for_a_full_charge():
    sim, bot, horse = stable(HORSE, "tamed", "saddled")
    horse.speed, horse.get(JumpStrength).value = 0.3, 0.9
    use(sim, bot, horse)
    bot.yaw, bot.input = EAST, {"move": (0, 50)}  # More than any stick gives.
    sim.run(15)
    assert travelled(sim, horse, 20) == pytest.approx((13.2, 0, 0), abs=0.5)

    def leap(ticks):
        bot.input = {"flags": frozenset({p.InputFlag.JUMPING})}
        sim.run(ticks)
        bot.input = {}
        return max(sim.run() or horse.position.y for _ in range(40)) - GROUND

    assert 0.4 < leap(1) < 1.5
    assert 3.5 < leap(9) < 5.2
    assert travelled(sim, horse, 100).length == 0
    assert (horse.health, bot.player.health) == (horse.max_health, 20)


def test_horses_differ_and_a_foal_takes_after_its_parents_but_is_born_wild():
    sim, bot, mare = stable(HORSE, "tamed")
    herd = [sim.spawn(HORSE, at(10, 10)) for _ in range(40)]
    assert len({horse.looks.variant for horse in herd}) >= 5
    assert len({horse.speed for horse in herd}) == len(herd)
    assert all(15 <= horse.health <= 30 and 0.1125 <= horse.speed <= 0.3375 for horse in herd)
    for horse in herd:
        horse.remove()

    stallion = sim.spawn(HORSE, at(3, 0), "tamed")
    for parent in (mare, stallion):
        parent.speed, parent.get(JumpStrength).value = 0.33, 1.0
        use(sim, bot, parent, "golden_carrot")
    sim.run_until(lambda: any(getattr(e, "is_baby", False) for e in sim.entities.snapshot()))

    [foal] = [e for e in sim.entities.snapshot() if getattr(e, "is_baby", False)]
    assert foal.speed > 0.255
    assert foal.get(JumpStrength).value >= 0.8
    assert ("tamed" not in foal.states, foal.owner_id) == (True, None)
    use(sim, bot, foal)
    assert foal.riders == []


def test_a_horse_and_a_pig_are_themselves_after_a_restart(tmp_path):
    def portrait(mob):
        jumper, temper = mob.get(JumpStrength), mob.get(TameMount)
        numbers = (mob.speed, mob.max_health, jumper and jumper.value, temper and temper.temper)
        return mob.states, mob.looks, pytest.approx(numbers)

    sim, bot, wild = stable(HORSE, folder=tmp_path)
    use(sim, bot, wild, "sugar")
    mobs = (
        wild,
        sim.spawn(HORSE, at(5, 5), "tamed", "saddled"),
        sim.spawn(PIG, at(8, 8), "saddled"),
    )
    use(sim, bot, mobs[1])
    before = {mob.unique_id: portrait(mob) for mob in mobs}
    sim.close()

    sim = Simulation(pinned_radius=1, folder=tmp_path)
    for mob in sim.entities.snapshot():
        states, looks, numbers = portrait(mob)
        assert (states, looks, numbers.expected) == before.pop(mob.unique_id)
    assert before == {}
    sim.close()
