from collections import Counter

import pytest
from click.testing import CliRunner

from tests.world.support import PROTOCOLS
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.world import ItemStack
from wildrock.world.tables.generate.__main__ import main as generate
from wildrock.world.tables.generate.network_ids import is_data_driven, network_id
from wildrock.world.tables.records import Ingredient


@pytest.fixture(params=PROTOCOLS)
def version(request, tables):
    return tables.for_protocol(request.param)


@pytest.fixture
def sent(tables):
    def network_id_of(protocol, name, properties=None):
        state = tables.blocks.state(name, properties)
        return tables.for_protocol(protocol).block_network_ids[state.id]

    return network_id_of


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_known_hashes(sent, protocol):
    assert sent(protocol, "air") == -604749536
    assert sent(protocol, "oak_log", {"pillar_axis": "y"}) == 825916963
    assert sent(protocol, "bedrock", {"infiniburn_bit": False}) == -173245189
    assert sent(protocol, "unknown") == -2


@pytest.mark.parametrize(
    ("protocol", "states"), [(2168, 17_499), (2193, 22_091 - 1417), (2225, 23_960 - 1417)]
)
def test_each_state_of_a_version_is_used_bar_the_data_driven_ones(tables, protocol, states):
    assert len(set(tables.for_protocol(protocol).block_network_ids.tolist())) == states


def test_an_older_client_sees_a_state_without_the_properties_it_lacks(sent):
    old = {"upside_down_bit": True, "weirdo_direction": 2}
    new = {**old, "minecraft:corner": "outer_left"}
    assert sent(2168, "oak_stairs", new) == network_id("minecraft:oak_stairs", old)
    assert sent(2193, "oak_stairs", new) == network_id("minecraft:oak_stairs", new)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_data_driven_block_is_shown_as_one_of_the_same_shape(sent, protocol):
    top = {"minecraft:vertical_half": "top"}
    assert sent(protocol, "red_wool_slab", top) == sent(protocol, "smooth_quartz_slab", top)
    assert sent(protocol, "red_wool_double_slab") == sent(protocol, "red_wool")


@pytest.mark.parametrize(
    ("protocol", "items", "biomes"), [(2169, 1976, 88), (2193, 2076, 89), (2225, 2080, 89)]
)
def test_the_registries_are_whole(tables, protocol, items, biomes):
    version = tables.for_protocol(protocol)
    assert len(version.items) == len(version.item_ids) == len(version.item_names) == items
    assert len(version.biomes) == len(version.biome_ids) == biomes
    assert [biome.id for biome in version.biomes if biome.name == "minecraft:plains"] == [1]
    assert {"minecraft:player", "minecraft:item", "minecraft:cow"} < set(version.actor_identifiers)


def test_item_entries(version):
    components = {item.name: decode_nbt(item.nbt, Flavour.NETWORK) for item in version.items}
    assert components["minecraft:apple"]["components"]["minecraft:food"]["nutrition"] == 4
    assert version.item_names[version.item_ids["minecraft:beef"]] == "minecraft:beef"
    assert version.item("minecraft:oak_log").block_network_id == 825916963
    assert version.item("minecraft:wooden_door").block_network_id == 0


def test_an_item_that_the_client_lacks_is_sent_as_a_stand_in(version):
    for name in ("mod:wand", "minecraft:red_wool_slab"):
        assert version.item(name).name == "minecraft:info_update"


def test_creative_content_and_recipes_name_only_what_the_client_has(tables, version):
    names = set()
    for group in version.creative_groups:
        assert group.items
        assert (group.icon is None) == (group.name == "")
        names |= {stack.name for stack in (*group.items, group.icon) if stack}
    for recipe in (*version.shaped_recipes, *version.shapeless_recipes):
        names |= {stack.name for stack in recipe.results}
        names |= {cell.name for cell in recipe.ingredients if cell and not cell.is_tag}

    assert len(names) > 1400
    assert names <= version.item_ids.keys()
    assert sum(map(is_data_driven, tables.blocks.names)) == 98
    assert not any(map(is_data_driven, names))


def test_recipes(version):
    assert all(len(r.ingredients) == r.width * r.height for r in version.shaped_recipes)
    [stick] = [recipe for recipe in version.shaped_recipes if recipe.id == "minecraft:stick"]
    assert stick.ingredients == (Ingredient("minecraft:planks", is_tag=True),) * 2
    assert (stick.width, stick.results) == (1, (ItemStack("stick", 4),))

    stations = Counter(recipe.station for recipe in version.shapeless_recipes)
    assert all(stations[name] for name in ("furnace", "blast_furnace", "smoker"))
    assert "deprecated" not in stations


def test_an_unsupported_protocol_is_refused(tables):
    with pytest.raises(ValueError, match="no tables for protocol 800"):
        tables.for_protocol(800)


def test_the_generator_refuses_other_packages_than_the_pinned_ones(tmp_path):
    result = CliRunner().invoke(generate, ["--node-modules", tmp_path, "--output", tmp_path])
    assert result.exit_code == 1
    assert "does not hold minecraft-data 3.119.0" in result.output
    assert not any(tmp_path.iterdir())
