import pytest

from tests.server.containers.support import HERE, Visitor
from tests.server.inventory.support import BAG, CURSOR, GRID, TABLE
from tests.server.support import items_on_the_ground
from wildrock.protocol import packets as p
from wildrock.server.testing import Simulation
from wildrock.world import Face, ItemStack


def at_a_table(sim):
    alex = Visitor(sim, "Alex", ItemStack("iron_ingot", 9))
    sim.set_block(HERE, "crafting_table")
    assert alex.open(HERE) is p.WindowType.WORKBENCH
    for cell in (3, 7, 5):
        assert alex.move(2, BAG[0], TABLE[cell])
    return alex


def test_a_player_makes_a_bucket_and_gets_the_rest_back(sim):
    alex = at_a_table(sim)

    assert not alex.move(1, BAG[0], GRID[0])
    assert alex.craft("bucket", {TABLE[3]: 1, TABLE[5]: 1, TABLE[7]: 1}, {CURSOR: 1})
    alex.close()

    assert (alex.sees(BAG[0]), alex.sees(BAG[1])) == (("iron_ingot", 6), ("bucket", 1))
    alex.assert_in_step()


@pytest.mark.parametrize(
    "commands", [["setblock 0 -60 3 air"], ["gamerule keepinventory true", "kill Alex"]]
)
def test_the_grid_comes_back_when_the_work_is_cut_short(sim, commands):
    alex = at_a_table(sim)

    for command in commands:
        sim.command(command)

    alex.assert_in_step()
    assert (alex.client.window, alex.sees(BAG[0])) == (None, ("iron_ingot", 9))


def test_the_dead_drop_what_was_in_the_grid(sim):
    at_a_table(sim)
    sim.command("kill Alex")

    assert items_on_the_ground(sim) == {"iron_ingot": 9}


def test_one_who_leaves_with_no_room_drops_the_grid(sim):
    alex = at_a_table(sim)
    alex.inventory[0] = None
    alex.inventory.add(ItemStack("dirt", 36 * 64))

    alex.bot.leave()

    assert items_on_the_ground(sim) == {"iron_ingot": 6}


def test_the_grid_is_in_a_save_made_meanwhile(tmp_path):
    sim = Simulation(folder=tmp_path)
    at_a_table(sim)
    sim.command("save")
    sim.crash()

    alex = Visitor(Simulation(folder=tmp_path))

    assert alex.sees(BAG[0]) == ("iron_ingot", 9)
    alex.sim.close()


def test_a_block_whose_screen_we_lack_says_so_and_leaves_the_player_free(sim, alex):
    alex.inventory.held = ItemStack("stone")
    sim.set_block(HERE, "anvil")

    assert alex.open(HERE) is None
    alex.bot.send(p.Interact(p.InteractAction.OPEN_INVENTORY, alex.player.runtime_id))
    alex.wait()

    assert "cannot open" in alex.bot.messages[-1]
    assert sim.game.get_block(HERE.beside(Face.UP)).is_air
    assert alex.client.window.kind is p.WindowType.INVENTORY
