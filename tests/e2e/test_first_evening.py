"""A first evening of survival, played by bedrock-protocol on generated land."""

from itertools import product

import pytest

from tests.e2e.survivor import Survivor, around, teleport

LAND = {"level-type": "default", "level-seed": "10", "gamemode": "survival"}
"""Any seed will do that has a tree near the spawn. The owner levels the ground by command."""
STICK = "minecraft:stick"
TABLE, FURNACE, CHEST = "minecraft:crafting_table", "minecraft:furnace", "minecraft:chest"
PICKAXE, STONE = "minecraft:wooden_pickaxe", "minecraft:stone"
COBBLESTONE, BEEF, STEAK = "minecraft:cobblestone", "minecraft:beef", "minecraft:cooked_beef"
INGREDIENT, FUEL, RESULT = ("furnace_ingredient", 0), ("furnace_fuel", 1), ("furnace_output", 2)
SHELF = ("container", 13)

LOGS, TUNNEL_LENGTH = 5, 4
TICKS_FOR_A_LOG, TICKS_IN_HASTE = 60, 6
"""The first takes as long as it does in the game. Haste then shortens the evening."""
SEARCH_RADIUS = 30


def test_a_first_evening_outlasts_a_restart(launch):
    server = launch(LAND).wait_until_started()
    server.command("gamerule domobspawning false", expect="false")
    with Survivor(server.port).wait_until_spawned() as alex:
        x, y, z = stump = find_a_tree(alex)
        wood = alex.block(*stump).name.removesuffix("_log")
        planks = f"{wood}_planks"
        chop_a_tree(server, alex, stump, wood)
        table = make_a_pickaxe(alex, planks, floor=(x + 2, y - 1, z))
        tunnel = mine_stone(server, alex, near=stump)
        teleport(server, alex, stump)
        furnace, chest = furnish(alex, table, floors=[(x, y - 1, z + 2), (x, y - 1, z - 2)])
        cook(server, alex, furnace, planks)
        eat(server, alex)

        assert alex.open(chest) == "container"
        alex.move(1, alex.find(STEAK), SHELF)
        alex.close()
        carried, fed = alex.sight.inventory, hunger(alex)
        assert carried == {PICKAXE: 1, STICK: 2, planks: 1}
        server.stop()

    with Survivor(launch(LAND).wait_until_started().port).wait_until_spawned() as alex:
        assert alex.sight.position == pytest.approx((x + 0.5, y, z + 0.5), abs=0.01)
        assert (alex.sight.inventory, hunger(alex), alex.wear_of(PICKAXE)) == (carried, fed, 8)
        assert all(alex.block(*position).is_air for position in (stump, *tunnel))
        assert alex.open(table) == "workbench"
        alex.close()
        assert alex.open(furnace) == "furnace"
        assert alex.sees(RESULT) == (STEAK, 1)
        alex.close()
        assert alex.open(chest) == "container"
        assert alex.sees(SHELF) == (STEAK, 1)


def chop_a_tree(server, alex, stump, wood):
    x, y, z = stump
    # A yard without leaves or holes, so that whatever drops can be reached.
    fill(server, (x - 3, y - 1, z - 3), (x + 3, y - 1, z + 3), "dirt")
    for west, east, north, south in ((-3, -1, -3, 3), (1, 3, -3, 3), (0, 0, -3, -1), (0, 0, 1, 3)):
        fill(server, (x + west, y, z + north), (x + east, y + LOGS, z + south), "air")
    teleport(server, alex, (x - 2, y, z))
    assert not alex.sight.inventory

    alex.mine(stump, TICKS_FOR_A_LOG)
    server.command("effect Alex haste 600 7", expect="Alex")
    for height in range(1, LOGS):
        alex.mine((x, y + height, z), TICKS_IN_HASTE)
    alex.gather(f"{wood}_log", LOGS)
    alex.walk_to((x + 0.5, y, z + 0.5))


def make_a_pickaxe(alex, planks, floor):
    """Returns where the crafting table stands."""
    assert alex.open() == "inventory"
    alex.craft(planks, times=LOGS)
    alex.craft(TABLE)
    alex.craft(STICK)
    alex.close()

    table = alex.build(TABLE, floor)
    assert alex.open(table) == "workbench"
    alex.craft(PICKAXE)
    alex.close()
    return table


def mine_stone(server, alex, near):
    """Returns the blocks of the tunnel that it dug."""
    x, y, z = mouth = find_solid_rock(alex, near)
    fill(server, mouth, (x, y + 1, z), "air")
    teleport(server, alex, mouth)
    alex.hold(PICKAXE)

    tunnel = []
    for depth in range(1, TUNNEL_LENGTH + 1):
        for position in ((x + depth, y + 1, z), (x + depth, y, z)):
            alex.mine(position, TICKS_IN_HASTE)
            tunnel.append(position)
        alex.walk_to((x + depth + 0.5, y, z + 0.5))
    alex.gather(COBBLESTONE, len(tunnel))
    assert alex.wear_of(PICKAXE) == len(tunnel)
    return tunnel


def furnish(alex, table, floors):
    alex.open(table)
    alex.craft(FURNACE)
    alex.craft(CHEST)
    alex.close()
    return [alex.build(name, floor) for name, floor in zip((FURNACE, CHEST), floors, strict=True)]


def cook(server, alex, furnace, planks):
    """Two planks cook three steaks, of which it leaves one in the furnace."""
    server.command("give Alex beef 3", expect="Gave")
    assert alex.open(furnace) == "furnace"
    alex.move(3, alex.find(BEEF), INGREDIENT)
    alex.move(2, alex.find(planks), FUEL)
    alex.wait_for_named_block(furnace, "minecraft:lit_furnace")
    alex.expect("container_set_data", lambda gauge: gauge["property"] == 0 and gauge["value"] > 0)

    server.command("tick sprint 600", expect="Sprint finished")

    alex.wait_for_named_block(furnace, FURNACE)
    alex.wait_until(lambda: alex.sees(RESULT) == (STEAK, 3), "three steaks")
    assert alex.sees(INGREDIENT) is alex.sees(FUEL) is None
    alex.move(2, RESULT, alex.free_place())
    alex.close()


def eat(server, alex):
    server.command("effect Alex hunger 2 255", expect="Alex")
    server.command("tick sprint 40", expect="Sprint finished")
    alex.catch_up()
    alex.wait_until(lambda: hunger(alex) < 20, "growing hungry")
    before = hunger(alex)

    alex.eat(STEAK)

    alex.wait_until(lambda: hunger(alex) == min(before + 8, 20), "being fed")
    alex.wait_until(lambda: alex.sight.inventory[STEAK] == 1, "one steak less")


def hunger(alex):
    own = (
        attribute
        for packet in alex.received("update_attributes")
        if packet["runtime_entity_id"] == alex.sight.runtime_id
        for attribute in packet["attributes"]
    )
    return [each["current"] for each in own if each["name"] == "minecraft:player.hunger"][-1]


def fill(server, corner, opposite, block):
    box = " ".join(map(str, (*corner, *opposite)))
    server.command(f"fill {box} {block}", expect="Filled|No blocks changed")


def find_a_tree(alex):
    """The foot of the nearest that is tall enough."""
    level = round(alex.sight.position[1])
    for (x, z), y in product(
        around(alex.sight.position, SEARCH_RADIUS), range(level - 8, level + 9)
    ):
        if all(alex.block(x, y + height, z).name.endswith("_log") for height in range(LOGS)):
            return x, y, z
    raise AssertionError("no tree stands near the spawn")


def find_solid_rock(alex, near):
    """A place in plain stone, with room for a tunnel to the east."""
    for (x, z), y in product(around(near, SEARCH_RADIUS), range(near[1], 0, -1)):
        rock = product(range(x - 1, x + TUNNEL_LENGTH + 2), range(y - 1, y + 3), (z - 1, z, z + 1))
        if all(alex.block(*at).name == STONE for at in rock):
            return x, y, z
    raise AssertionError("no plain stone is near the spawn")
