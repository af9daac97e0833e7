"""A world that is flooded with entities. The limits are lowered, so that it is quickly done."""

import pytest

from tests.entity.support import at, dropped
from wildrock.entity import Category
from wildrock.entity.engine import population
from wildrock.world import ItemStack


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(population, "MOST_ENTITIES", 40)
    monkeypatch.setattr(population, "MOST_ITEMS", 30)
    monkeypatch.setattr(population, "ITEMS_AFTER_THINNING", 20)


def test_a_full_world_takes_no_more_mobs_until_one_goes_but_loot_still_drops(sim, caplog):
    cows = [sim.spawn("minecraft:cow", at(x, 0)) for x in range(-22, 23)]
    assert [cow.removed for cow in cows] == [False] * 40 + [True] * 5
    assert [each.getMessage() for each in caplog.records] == [
        "The world is full, at 40 entities: none can spawn."
    ]

    (diamond,) = sim.entities.drop_item(ItemStack("diamond"), at(0, 5))
    assert not diamond.removed

    diamond.remove()
    cows[0].remove()
    assert not sim.spawn("minecraft:cow", at(0, 0)).removed


def test_a_flood_of_items_displaces_its_own_oldest_and_spares_those_elsewhere(sim):
    sim.entities.drop_item(ItemStack("diamond"), at(-20, -20))
    sim.run(5)
    sim.entities.drop_item(ItemStack("wooden_hoe", 29), at(8, 8))
    sim.run(5)
    assert sim.entities.count(Category.ITEM) == 30

    sim.entities.drop_item(ItemStack("iron_hoe", 10), at(8, 8))
    sim.run()
    kinds = sorted(name for name, _ in dropped(sim))
    assert kinds == ["diamond"] + ["iron_hoe"] * 10 + ["wooden_hoe"] * 9
