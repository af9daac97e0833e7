import pytest

from tests.entity.support import GROUND, WALKER, at, build, record, still
from wildrock.entity import Cause, ProjectileBehaviour, ProjectileHit
from wildrock.entity.mobs import COW
from wildrock.entity.traits import Physics

ARROW, SNOWBALL = "minecraft:arrow", "minecraft:snowball"


def test_an_arrow_sticks_in_a_wall_and_shields_what_is_behind(sim):
    build(sim, (5, 0, 0), (5, 2, 0), "stone")
    cow = sim.spawn(still(COW), at(6, 0))
    arrow = sim.entities.launch(ARROW, at(0, 0, up=1), (9, 0, 0))
    sim.run(50)
    assert (arrow.position.x, cow.health) == (pytest.approx(5), 10)


def test_a_stuck_arrow_falls_when_its_block_goes(sim):
    build(sim, (5, 4, 0), (5, 4, 0), "stone")
    arrow = sim.entities.launch(ARROW, at(3, 0, up=4.6), (3, 0, 0))
    sim.run(20)
    build(sim, (5, 4, 0), (5, 4, 0), "air")
    sim.run(40)
    assert arrow.position.y == pytest.approx(GROUND)


def test_flight_and_being_stuck_have_their_own_lifetimes(sim):
    def dart(**options):
        return ProjectileBehaviour(
            identifier=ARROW, sticks=True, max_flight_ticks=50, max_stuck_ticks=100, **options
        )

    drifting = sim.entities.launch(dart(physics=Physics(gravity=0)), at(0, 0, up=9), (0.1, 0, 0))
    falling = sim.entities.launch(dart(), at(0, 5, up=0.5), (0, -1, 0))
    assert sim.run_until(lambda: drifting.removed) == 50
    assert sim.run_until(lambda: falling.removed) == 52


def test_a_snowball_knocks_back_without_harm_and_bursts(sim):
    cow, hits = sim.spawn(still(COW), at(4, 0)), record(sim, ProjectileHit)
    snowball = sim.entities.launch(SNOWBALL, at(0, 0, up=1), (1.5, 0, 0))
    sim.run(30)
    assert (snowball.removed, cow.health) == (True, 10)
    assert cow.position.x > 6
    assert [event.victim for _, event in hits] == [cow]


def test_a_snowball_bursts_on_a_block(sim):
    snowball = sim.entities.launch(SNOWBALL, at(0, 0, up=1), (0, -1, 0))
    sim.run(3)
    assert snowball.removed


def test_an_arrow_spares_its_owner_at_first_but_not_when_it_comes_back_down(sim):
    archer, hurts = sim.spawn(WALKER, at(0, 0)), record(sim)
    sim.entities.launch(ARROW, archer.eye_position, (0, 1, 0), owner=archer)
    assert sim.run_until(lambda: hurts) > 20
    assert (hurts[0][1].victim, hurts[0][1].cause) == (archer, Cause.PROJECTILE)
    assert archer.attacker is None


def test_the_nearest_of_two_in_its_path_is_hit(sim):
    far, near = sim.spawn(still(COW), at(5, 0)), sim.spawn(still(COW), at(3, 0))
    assert sim.entities.hit_test(at(0, 0, up=1), at(9, 0, up=1)) is near
    assert sim.entities.hit_test(at(0, 0, up=1), at(9, 0, up=1), ignore=near) is far
    sim.entities.launch(ARROW, at(0, 0, up=1), (9, 0, 0))
    sim.run(5)
    assert (near.health, far.health) == (8, 10)


@pytest.mark.parametrize(("x", "up"), [(3, 0), (10, 0), (15, 0), (9, 6)])
def test_a_mob_aims_for_the_drop(sim, x, up):
    build(sim, (x, up - 1, 0), (x, up - 1, 0), "stone")
    cow = sim.spawn(still(COW), at(x, 0, up=up))
    sim.spawn(WALKER, at(0, 0)).shoot(ARROW, cow)
    sim.run(20)
    assert cow.health == 8
