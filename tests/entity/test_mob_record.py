"""A mob's record is brought up to date at each save, and not written afresh."""

import pytest

from tests.entity.support import at
from wildrock.entity import SaveData, Slot
from wildrock.entity.components import JumpStrength, TameMount, Trader
from wildrock.entity.mobs import HORSE, VILLAGER
from wildrock.world import ItemStack

STICK = ItemStack("stick")
CHANGES = {
    "state": lambda mob: mob.enter("saddled"),
    "coat": lambda mob: mob.set_looks(variant=9),
    "property": lambda mob: mob.set_property("test:mood", "sad"),
    "equipment": lambda mob: mob.equipment.put(Slot.HAND, ItemStack("apple")),
    "drop chance": lambda mob: mob.equipment.put(Slot.HAND, STICK, drop_chance=1),
    "owner": lambda mob: setattr(mob, "owner_id", 7),
    "home": lambda mob: setattr(mob, "home", at(3, 3)),
    "home radius": lambda mob: setattr(mob, "home_radius", 5),
    "parents": lambda mob: setattr(mob, "parent_ids", (1, 2)),
    "max health": lambda mob: setattr(mob, "max_health", 99),
    "speed": lambda mob: setattr(mob, "speed", 0.9),
    "damage": lambda mob: setattr(mob, "attack_damage", 9),
    "a component's field": lambda mob: setattr(mob.get(TameMount), "temper", 50),
    "a component's state": lambda mob: setattr(mob.get(JumpStrength), "value", 1.5),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_reaches_the_next_save_and_not_the_one_before(sim, change):
    horse = sim.spawn(HORSE, at(0, 0))
    horse.equipment[Slot.HAND] = STICK
    first = SaveData.of(horse)._foreign
    before = first.snbt()
    assert SaveData.of(horse)._foreign.snbt() == before

    CHANGES[change](horse)

    assert SaveData.of(horse)._foreign.snbt() != before
    assert first.snbt() == before


def test_a_sale_reaches_the_next_save(sim):
    farmer = sim.spawn(VILLAGER, at(0, 0), "farmer")
    first = SaveData.of(farmer)
    farmer.get(Trader).record_sale(farmer, 0)

    saves = (first, SaveData.of(farmer))
    assert [save.to_nbt()["Offers"]["Recipes"][0]["uses"] for save in saves] == [0, 1]
