import re

import pytest
from nbtlib import Byte, Compound, Int, List, String

from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.packets import NO_INGREDIENT, ItemByName, ItemByTag
from wildrock.server.wire.tables import (
    actor_identifiers,
    biome_definitions,
    crafting_data,
    creative_content,
    creative_stack,
    item_registry,
)

NEEDS_A_DEFINITION = re.compile(r"_(wool|concrete)_(double_slab|slab|stairs)|red_shrub|shelf_mush")


@pytest.fixture(scope="module")
def registry(version, received):
    return received(item_registry(version)).items


@pytest.fixture(scope="module")
def names(registry):
    return {entry.id: entry.name for entry in registry}


@pytest.fixture(scope="module")
def creative(version, received):
    return received(creative_content(version))


@pytest.fixture(scope="module")
def recipes(version, received):
    data = received(crafting_data(version))
    return data.shaped + data.shapeless


def test_the_registry_has_every_item_once(registry, names, protocol):
    expected = {2168: 1976, 2169: 1976, 2193: 2076, 2225: 2080}[protocol]
    assert len(registry) == len(names) == len(set(names.values())) == expected


def test_the_registry_carries_components(registry):
    apple = next(entry for entry in registry if entry.name == "minecraft:apple")
    assert "minecraft:food" in decode_nbt(apple.components, Flavour.NETWORK)["components"]


def test_every_biome_is_defined_as_a_vanilla_one(version, received, protocol):
    packet = received(biome_definitions(version))
    biomes = {packet.strings[biome.name_index]: biome for biome in packet.biomes}

    assert len(biomes) == len(packet.biomes) == (88 if protocol < 2193 else 89)
    assert {(biome.id, biome.chunk_generation) for biome in packet.biomes} == {(0xFFFF, None)}
    plains = biomes["minecraft:plains"]
    assert (plains.temperature, plains.downfall) == pytest.approx((0.8, 0.4))
    assert plains.map_water_colour == 0xA544AFF5
    assert {"animal", "overworld"} <= {packet.strings[index] for index in plains.tag_indices}
    assert not biomes["minecraft:desert"].rain


def test_custom_actors_follow_the_vanilla_ones(version, received):
    ibex = Compound(
        id=String("alpine:ibex"),
        bid=String(""),
        rid=Int(1000),
        hasspawnegg=Byte(0),
        summonable=Byte(1),
    )

    def listed(custom):
        data = received(actor_identifiers(version, custom)).data
        return list(decode_nbt(data, Flavour.NETWORK)["idlist"])

    vanilla = listed(Compound())
    for name in ("player", "cow", "item", "falling_block"):
        assert vanilla.count({"id": f"minecraft:{name}"}) == 1
    assert listed(Compound(idlist=List[Compound]([ibex]))) == [*vanilla, ibex]


def test_every_creative_item_has_a_group_and_every_group_an_item(creative):
    assert len(creative.items) > 1800
    assert {item.group_index for item in creative.items} == set(range(len(creative.groups)))
    assert all(bool(group.name) == bool(group.icon.id) for group in creative.groups)


def test_a_creative_number_leads_back_to_its_item(creative, version, names):
    for entry in creative.items:
        stack, item = creative_stack(version, entry.network_id), entry.item
        assert (stack.name, stack.meta, stack.nbt) == (names[item.id], item.meta, item.extra.nbt)
    assert creative_stack(version, 0) is None
    assert creative_stack(version, len(creative.items) + 1) is None


def test_nothing_offered_is_unknown_to_the_client(creative, recipes, names, version):
    offered = [entry.item for entry in creative.items]
    offered += [group.icon for group in creative.groups if group.name]
    offered += [result for recipe in recipes for result in recipe.results]
    cells = [cell.item for recipe in recipes for cell in recipe.ingredients]
    mentioned = {names[item.id] for item in offered}
    mentioned |= {cell.name for cell in cells if isinstance(cell, ItemByName)}

    assert mentioned <= set(names.values()) - {"minecraft:info_update"}
    assert not list(filter(NEEDS_A_DEFINITION.search, mentioned))
    assert {item.block_id for item in offered} <= {0, *version.block_network_ids.tolist()}
    for item in offered:
        assert (item.extra.blocking_tick is not None) == (names[item.id] == "minecraft:shield")


def test_recipes_have_unique_numbers_and_cover_every_furnace(recipes):
    numbers = {recipe.network_id for recipe in recipes}
    assert len(numbers - {0}) == len(recipes) > 2000
    assert {"furnace", "blast_furnace", "smoker"} <= {recipe.station for recipe in recipes}


def test_a_pickaxe_is_three_planks_on_two_sticks(recipes, names):
    recipe = next(r for r in recipes if names[r.results[0].id] == "minecraft:wooden_pickaxe")
    shaft = recipe.ingredients[4]

    assert (recipe.width, recipe.height) == (3, 3)
    assert [cell.item for cell in recipe.ingredients[:3]] == [ItemByTag("minecraft:planks")] * 3
    assert recipe.ingredients[3:] == (NO_INGREDIENT, shaft, NO_INGREDIENT) * 2
    assert shaft.item.name == "minecraft:stick"
