"""The examples in the guides, run as they are printed."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.entity.support import at, dropped, reloaded
from wildrock.entity import Flag
from wildrock.world import ItemStack

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def guide():
    names = {}
    text = (DOCS / "mobs.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, names)
    return names


def test_a_shorn_horn_grows_back_across_a_restart(sim, guide):
    def shear():
        alex.interact(goat)
        sim.run(2)
        return sum(count for _, count in dropped(sim)) + alex.player.inventory.count("goat_horn")

    alex = sim.join("Alex")
    alex.player.inventory.held = ItemStack("shears")
    kind = replace(guide["GOAT"], goals=(), components=(guide["Horns"](regrowth=50),))
    goat = sim.spawn(kind, at(4, 0))
    assert shear() == 1
    goat = reloaded(sim, goat)
    assert shear() == 1
    sim.run(50)
    assert shear() == 2


def test_a_llama_basks_by_day_only(sim, guide):
    llama = sim.spawn(guide["LLAMA"], at(0, 0), "tamed")
    llama.goals.add(3, guide["Bask"](interval=5))
    sim.run(100)
    assert llama.looks.flags == {Flag.TAMED}
    sim.command("time set noon")
    sim.run_until(lambda: Flag.SITTING in llama.looks.flags)
