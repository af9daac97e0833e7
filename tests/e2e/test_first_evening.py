"""A first evening of survival, played by bedrock-protocol on generated land."""

import math
from itertools import product

import pytest

from tests.e2e.survivor import Survivor, around

LAND = {"level-type": "default", "level-seed": "10", "gamemode": "survival"}
"""Any seed will do that has a tall oak on level ground, and a cave, near the spawn."""
LOG, PLANKS, STICK = "minecraft:oak_log", "minecraft:oak_planks", "minecraft:stick"
TABLE, FURNACE, CHEST = "minecraft:crafting_table", "minecraft:furnace", "minecraft:chest"
PICKAXE, STONE = "minecraft:wooden_pickaxe", "minecraft:stone"
COBBLESTONE, BEEF, STEAK = "minecraft:cobblestone", "minecraft:beef", "minecraft:cooked_beef"
INGREDIENT, FUEL, RESULT = ("furnace_ingredient", 0), ("furnace_fuel", 1), ("furnace_output", 2)
SHELF = ("container", 13)

LOGS, TUNNEL_LENGTH = 5, 4
TICKS_FOR_A_LOG, TICKS_FOR_STONE = 60, 23
"""As long as the game takes: by hand, and with a wooden pickaxe."""
SEARCH_RADIUS = 30


def test_a_first_evening_outlasts_a_restart(launch):
    server = launch(LAND).wait_until_started()
    server.command("gamerule domobspawning false", expect="false")
    with Survivor(server.port).wait_until_spawned() as alex:
        x, y, z = stump = chop_a_tree(server, alex)
        table = make_a_pickaxe(alex, floor=(x + 2, y - 1, z))
        tunnel = mine_stone(server, alex, near=stump)
        teleport(server, alex, stump)
        furnace, chest = furnish(alex, table, floors=[(x, y - 1, z + 2), (x, y - 1, z - 2)])
        cook(server, alex, furnace)
        eat(server, alex)

        assert alex.open(chest) == "container"
        alex.move(1, alex.find(STEAK), SHELF)
        alex.close()
        carried, fed = alex.sight.inventory, hunger(alex)
        assert carried == {PICKAXE: 1, STICK: 2, PLANKS: 1}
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


def chop_a_tree(server, alex):
    """Returns where its lowest log was."""
    x, y, z = stump = find_a_tree(alex)
    teleport(server, alex, (x - 2, y, z))
    assert not alex.sight.inventory

    for height in range(LOGS):
        alex.mine((x, y + height, z), TICKS_FOR_A_LOG)
        if height == 1:
            alex.walk_to((x + 0.5, y, z + 0.5))
    alex.gather(LOG, LOGS)
    alex.walk_to((x + 0.5, y, z + 0.5))
    return stump


def make_a_pickaxe(alex, floor):
    """Returns where the crafting table stands."""
    assert alex.open() == "inventory"
    alex.craft(PLANKS, times=LOGS)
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
    x, y, z = mouth = find_a_rock_face(alex, near)
    teleport(server, alex, mouth)
    alex.hold(PICKAXE)

    tunnel = []
    for depth in range(1, TUNNEL_LENGTH + 1):
        for position in ((x + depth, y + 1, z), (x + depth, y, z)):
            alex.mine(position, TICKS_FOR_STONE)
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


def cook(server, alex, furnace):
    """Two planks cook three steaks, of which it leaves one in the furnace."""
    server.command("give Alex beef 3", expect="Gave")
    assert alex.open(furnace) == "furnace"
    alex.move(3, alex.find(BEEF), INGREDIENT)
    alex.move(2, alex.find(PLANKS), FUEL)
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


def teleport(server, alex, block):
    x, y, z = block
    server.command(f"tp Alex {x + 0.5} {y} {z + 0.5}", expect="Teleported")
    alex.wait_until(
        lambda: math.dist(alex.sight.position, (x + 0.5, y, z + 0.5)) < 0.01, "arriving"
    )
    alex.walk_to(alex.sight.position)


def is_free(alex, x, y, z):
    """Whether someone can stand here, dry."""
    floor, legs, head = (alex.block(x, y + step, z) for step in (-1, 0, 1))
    return bool(floor.boxes) and not (legs.traits or head.traits)


def find_a_tree(alex):
    """The foot of a tall enough oak on level ground."""
    level = round(alex.sight.position[1])
    for (x, z), y in product(
        around(alex.sight.position, SEARCH_RADIUS), range(level - 8, level + 9)
    ):
        trunk = (alex.block(x, y + height, z).name == LOG for height in range(LOGS))
        yard = (is_free(alex, i, y, k) for i, k in around((x, y, z), 2)[1:])
        if all(trunk) and all(yard):
            return x, y, z
    raise AssertionError("no oak stands on level ground near the spawn")


def find_a_rock_face(alex, near):
    """Somewhere to stand, in a cave or under a cliff, with plain stone to the east."""
    for (x, z), y in product(around(near, SEARCH_RADIUS), range(near[1], 0, -1)):
        rock = product(range(x + 1, x + TUNNEL_LENGTH + 2), range(y - 1, y + 3), (z - 1, z, z + 1))
        if is_free(alex, x, y, z) and all(alex.block(*at).name == STONE for at in rock):
            return x, y, z
    raise AssertionError("no bare stone is near the spawn")
