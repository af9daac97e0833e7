from dataclasses import replace

import pytest

from tests.entity.support import GROUND, WALKER, at, build
from wildrock.entity import ItemBehaviour, Physics
from wildrock.world import ItemStack


def pebble(**physics):
    behaviour = ItemBehaviour(ItemStack("stone"))
    behaviour.physics = replace(behaviour.physics, **physics)
    return behaviour


def test_a_stream_carries_items_and_mobs_to_its_end_and_a_pond_does_not(sim):
    for z in (0, 4):
        build(sim, (-1, 0, z - 1), (9, 0, z + 1), "stone")
    build(sim, (0, 0, 4), (8, 0, 4), "water")
    build(sim, (8, 0, 0), (8, 0, 0), "air")
    for x in range(8):
        sim.set_block(at(x, 0), sim.game.tables.blocks.state("water", liquid_depth=x))
    carried = [sim.spawn(pebble(), at(1, 0)), sim.spawn(WALKER, at(2, 0))]
    becalmed = [sim.spawn(pebble(), at(1, 4)), sim.spawn(WALKER, at(2, 4))]

    sim.run(150)

    assert all(body.position.x > 7.5 for body in carried)
    assert [body.position.x for body in becalmed] == [1.5, 2.5]


def test_what_does_not_float_sinks_and_what_is_fixed_stays(sim):
    build(sim, (-1, 0, -1), (1, 3, 1), "glass")
    build(sim, (0, 0, 0), (0, 3, 0), "water")
    kinds = (pebble(), pebble(floats=False), replace(WALKER, physics=Physics(fixed=True)))
    floating, sunk, fixed = (sim.spawn(kind, at(0, 0, up=2)) for kind in kinds)
    fixed.impulse((1, 1, 1))

    sim.run(100)

    assert floating.position.y == pytest.approx(GROUND + 3.75, abs=0.15)
    assert (sunk.position.y, fixed.position) == (GROUND, at(0, 0, up=2))
