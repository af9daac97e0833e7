import pytest

from tests.server.containers.support import EAST, HERE, WEST, Visitor, saved_items, stock
from tests.server.inventory.support import BAG, CHEST, CURSOR
from tests.server.support import items_on_the_ground
from wildrock.plugins import ItemDrop
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.blocks.breaking import destroy
from wildrock.server.config import PermissionLevel
from wildrock.server.testing import Simulation
from wildrock.world import Face, ItemStack

APPLES, COAL = ItemStack("apple", 5), ItemStack("coal", 7)


def size_of(visitor, pos):
    visitor.open(pos)
    size = sum(place in CHEST for place in visitor.client.slots)
    visitor.close()
    return size


def test_two_players_share_a_chest_whose_lid_is_up_while_either_looks(sim, alex, sam):
    sim.set_block(HERE, "chest")
    assert alex.open(HERE) is sam.open(HERE) is p.WindowType.CONTAINER

    assert alex.move(6, BAG[0], CHEST[26])
    sam.catch_up()
    assert sam.move(2, CHEST[26], BAG[4])

    for visitor in (alex, sam):
        visitor.assert_in_step()
    assert alex.sees(CHEST[26]) == ("diamond", 4)
    assert saved_items(sim, HERE) == {26: ItemStack("diamond", 4)}
    assert not alex.move(1, BAG[0], CHEST[27])
    alex.close()
    assert alex.lids() == [(HERE, 1)]
    sam.bot.leave()
    assert alex.lids() == [(HERE, 1), (HERE, 0)]
    assert alex.heard("chest") == ["chest.open", "chest.closed"]


def test_of_two_who_grab_at_once_the_first_gets_it(sim, alex, sam):
    stock(sim, HERE, "chest", APPLES)
    grabs = []
    for visitor in (alex, sam):
        visitor.open(HERE)
    for visitor in (alex, sam):
        grabs.append(visitor.prepare(p.TakeAction(5, visitor.at(CHEST[0]), visitor.at(CURSOR))))
        visitor.post(grabs[-1])
    sim.run()

    assert (alex.inventory.cursor, sam.inventory.cursor) == (APPLES, None)
    sam.assert_in_step()


def test_a_chest_placed_beside_another_doubles_it_and_breaking_one_halves_it(sim, alex, sam):
    sam.inventory.held = ItemStack("chest", 2)
    sam.bot.click_block(HERE.beside(Face.DOWN))
    sim.run(2)
    alex.open(HERE)
    alex.move(1, BAG[0], CHEST[0])
    sam.bot.click_block(WEST.beside(Face.DOWN))
    alex.wait(2)
    assert alex.client.window is None

    alex.open(WEST)
    assert alex.sees(CHEST[0]) == ("diamond", 1)
    assert alex.move(3, BAG[0], CHEST[53])
    assert alex.lids()[-2:] == [(HERE, 1), (WEST, 1)]
    shown = decode_nbt(alex.bot.received(p.BlockActorData)[-1].data, Flavour.NETWORK)
    assert shown["pairx"] == HERE.x + WEST.x - shown["x"]

    destroy(sim.game, HERE)
    alex.wait()
    assert alex.client.window is None
    assert items_on_the_ground(sim) == {"chest": 1, "diamond": 1}
    assert saved_items(sim, WEST) == {26: ItemStack("diamond", 3)}
    assert "pairx" not in sim.game.world.get_block_entity(WEST)
    assert size_of(alex, WEST) == 27


def test_only_two_like_chests_side_by_side_pair(sim, alex):
    turned = sim.game.tables.blocks.state("chest", {"minecraft:cardinal_direction": "south"})
    behind = HERE.offset(0, 0, 1)
    for pos, block in {HERE: "chest", behind: "chest", EAST: "trapped_chest", WEST: turned}.items():
        sim.set_block(pos, block)
    assert [size_of(alex, pos) for pos in (HERE, behind, EAST, WEST)] == [27] * 4

    sim.set_block(WEST, "chest")
    sim.set_block(EAST, "chest")
    assert [size_of(alex, pos) for pos in (WEST, HERE, EAST)] == [54, 54, 27]

    sim.set_block(WEST, turned)
    assert [size_of(alex, pos) for pos in (WEST, HERE)] == [27, 27]


@pytest.mark.parametrize(
    ("above", "opens"), [("stone", False), ("glass", True), ("oak_slab", True)]
)
def test_a_solid_block_over_either_half_holds_the_lid(sim, alex, above, opens):
    sim.fill(HERE, EAST, "chest")
    sim.set_block(EAST.beside(Face.UP), above)

    assert (alex.open(HERE) is not None) == opens


def test_a_barrel_opens_under_stone_and_shows_that_it_is_open(sim, alex):
    sim.set_block(HERE, "barrel")
    sim.set_block(HERE.beside(Face.UP), "stone")

    alex.open(HERE)
    assert sim.game.get_block(HERE).properties["open_bit"]
    assert alex.move(1, BAG[0], (p.ContainerId.BARREL, 3))
    alex.close()

    assert not sim.game.get_block(HERE).properties["open_bit"]
    assert saved_items(sim, HERE) == {3: ItemStack("diamond")}
    assert alex.heard("barrel") == ["block.barrel.open", "block.barrel.close"]


@pytest.mark.parametrize("command", ["tp Alex 20 -60 0", "kill Alex", "gamemode spectator Alex"])
def test_a_chest_closes_on_one_who_can_no_longer_use_it(sim, alex, command):
    stock(sim, HERE, "chest", APPLES)
    alex.open(HERE)
    late = alex.prepare(p.TakeAction(5, alex.at(CHEST[0]), alex.at(CURSOR)))

    sim.command(command)

    assert alex.submit(late) == [False]
    assert (alex.client.window, alex.lids()[-1]) == (None, (HERE, 0))
    assert saved_items(sim, HERE) == {0: APPLES}


def test_a_visitor_cannot_open_a_chest():
    strict = Simulation(default_player_permission_level=PermissionLevel.VISITOR)
    strict.set_block(HERE, "chest")

    assert Visitor(strict).open(HERE) is None


def test_a_lagging_client_gets_one_window_and_a_forgetful_one_another(sim, alex):
    sim.set_block(HERE, "chest")
    sim.set_block(EAST, "furnace")

    alex.open(HERE)
    alex.bot.send(p.Interact(p.InteractAction.OPEN_INVENTORY, alex.player.runtime_id))
    assert alex.open(EAST) is p.WindowType.CONTAINER
    alex.wait(40)
    assert alex.open(EAST) is p.WindowType.FURNACE

    alex.wait()  # The late word that the chest has closed leaves the furnace open.
    assert alex.screen.window.position == EAST


@pytest.mark.parametrize(
    ("end", "spills"),
    [
        (lambda sim: destroy(sim.game, HERE), True),
        (lambda sim: sim.game.nature.explosions.explode(HERE.centre + (0, 1, 0), 4), True),
        (lambda sim: sim.command("setblock 0 -60 3 air destroy"), True),
        (lambda sim: sim.command("setblock 0 -60 3 barrel"), False),
        (lambda sim: sim.command("fill 0 -60 3 1 -60 3 stone"), False),
    ],
    ids=["broken", "blown up", "destroyed", "replaced", "filled"],
)
def test_the_contents_spill_unless_a_command_replaces_the_block(sim, end, spills):
    stock(sim, HERE, "chest", APPLES, None, COAL)

    end(sim)
    sim.run(2)

    ground = items_on_the_ground(sim)
    assert (ground.get("apple"), ground.get("coal")) == ((5, 7) if spills else (None, None))
    sim.set_block(HERE, "chest")
    assert saved_items(sim, HERE) == {}


def test_a_plugin_that_breaks_the_chest_during_a_drop_duplicates_nothing(sim, alex):
    stock(sim, HERE, "chest", APPLES)
    alex.open(HERE)
    sim.game.events.subscribe(ItemDrop, lambda event: sim.set_block(HERE, "air"))

    assert not alex.ask(p.DropAction(5, alex.at(CHEST[0])))

    assert items_on_the_ground(sim) == {"apple": 5}


def test_a_crash_takes_chest_and_player_back_to_the_same_moment(tmp_path):
    sim = Simulation(folder=tmp_path)
    alex = Visitor(sim, "Alex", ItemStack("diamond", 10))
    sim.fill(WEST, HERE, "chest")
    alex.open(HERE)
    alex.move(3, BAG[0], CHEST[30])
    alex.move(2, BAG[0], CURSOR)
    sim.command("save")
    alex.move(3, CHEST[30], BAG[1])
    alex.bot.leave()
    sim.crash()

    alex = Visitor(Simulation(folder=tmp_path))
    alex.open(WEST)

    assert (alex.sees(BAG[0]), alex.sees(CHEST[30])) == (("diamond", 7), ("diamond", 3))
    alex.sim.close()
