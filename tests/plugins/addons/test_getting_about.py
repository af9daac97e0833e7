"""Ladders, water and long sight."""

from dataclasses import replace

import pytest

from tests.entity.support import WALKER, at, build
from tests.plugins.addons.support import pack_mob

MARK = replace(WALKER, families=("mark",), speed=0, breathes_water=True, knockback_resistance=1)
HUNTER = {
    "attack": {"damage": 1},
    "behavior.melee_attack": {},
    "behavior.nearest_attackable_target": {
        "entity_types": {"filters": {"test": "is_family", "subject": "other", "value": "mark"}}
    },
}


@pytest.mark.parametrize("can_climb", [{}, None])
def test_only_a_climber_follows_its_target_up_a_ladder(sim, can_climb):
    build(sim, (3, 0, -1), (5, 4, 1), "stone")
    sim.command('fill 2 -60 0 2 -56 0 ladder ["facing_direction"=4]')
    mark = sim.spawn(MARK, at(3, 0, 5))
    mob = pack_mob(sim, HUNTER | {"can_climb": can_climb, "follow_range": {"value": 1024}}, x=-2)
    sim.run(200)
    assert mob.target is mark or mark.dead
    assert (mark.hurt_at is not None) == (can_climb is not None)
    assert mob.health == 20


def test_a_climber_that_loses_its_target_slides_down_unhurt(sim):
    build(sim, (3, 0, -1), (5, 11, 1), "stone")
    sim.command('fill 2 -60 0 2 -49 0 ladder ["facing_direction"=4]')
    mark, mob = sim.spawn(MARK, at(3, 0, 12)), pack_mob(sim, HUNTER | {"can_climb": {}}, x=1)
    sim.run_until(lambda: mob.position.y > -52)
    mark.remove()
    sim.run_until(lambda: mob.on_ground)
    assert mob.health == 20


def test_an_amphibious_walker_crosses_the_bed_of_a_pool(sim):
    build(sim, (-6, -3, -3), (6, -1, 3), "water")
    mark = sim.spawn(MARK, at(5, 0, -3))
    body = {"navigation.walk": {"is_amphibious": True}, "breathable": {"breathes_water": True}}
    mob = pack_mob(sim, HUNTER | body, x=-5, up=-3)
    sim.run_until(lambda: mark.hurt_at is not None, 400)
    assert mob.position.y < -62


@pytest.mark.parametrize("goal", ["random_swim", "swim_wander"])
@pytest.mark.parametrize("walks", [True, False])
def test_a_swimmer_keeps_its_underwater_pace(sim, goal, walks):
    build(sim, (-14, -3, -14), (14, -1, 14), "water")
    components = {
        "navigation.walk": None,
        "navigation.generic": {"can_swim": True, "can_walk": walks},
        "breathable": {"breathes_water": True},
        "underwater_movement": {"value": 0.06},
        f"behavior.{goal}": {"interval": 1},
    }
    mob = pack_mob(sim, components, up=-2)
    fastest = max(sim.run() or mob.velocity._replace(y=0).length for _ in range(120))
    assert 0.04 < fastest < 0.065
