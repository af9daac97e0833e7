"""Files as authors write them, and a report that leaves nothing out."""

from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.plugins.addons.support import entity_json, read
from wildrock.entity import Category
from wildrock.plugins.addons import reference
from wildrock.plugins.addons.components import COMPONENTS
from wildrock.plugins.addons.values import BadValue, Values
from wildrock.world.tables import load_tables

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1", "wheat"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["value", "min", "max", "item", "seats"]), inner, max_size=3
        )
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def tables():
    """All that reading needs of a game."""
    return SimpleNamespace(game=SimpleNamespace(tables=load_tables()))


@pytest.mark.parametrize(
    "written",
    [[1, 3], [3, 1], ["1", "3.0f"], {"min": 1, "max": 3}, {"range_min": 1, "range_max": 3}],
)
def test_a_range_has_many_spellings(written):
    assert Values({"key": written}, "x").span("key") == (1, 3)


def test_whatever_is_not_read_is_reported_at_any_depth(tables):
    components = {
        "minecraft:levitate": {},
        "breathable": {"totalSupply": 15, "breathes_solids": True},
        "rideable": {"seats": [{"position": [0, 1, 0], "cushion": "red"}]},
        "tameable": {"tame_items": ["bone", "zoo:biscuit"]},
        "conditional_bandwidth_optimization": {"default_values": {}},
    }
    events = {"e": {"sequence": [{"sing": {}, "set_property": {"t:none": 1}}]}}

    definition = read(tables, entity_json(components, events=events, aliases={}))

    assert definition.errors == ()
    assert set(definition.unsupported) == {
        "minecraft:levitate",
        "minecraft:breathable.breathes_solids",
        "minecraft:rideable.seats.cushion",
        "item.zoo:biscuit",
        "events.e.sequence.sing",
        "events.e.sequence.set_property.t:none",
        "description.aliases",
    }


def test_a_bad_value_costs_only_what_it_is_in(tables):
    groups = {"big": {"minecraft:scale": {"value": "large"}, "minecraft:variant": {"value": 2}}}
    nested = {}
    for _ in range(40):
        nested = {"sequence": [nested]}
    properties = {"t:mood": {"type": "enum", "values": ["calm"], "default": "'cross'"}}
    events = {"deep": nested, "fine": {}}

    definition = read(tables, entity_json(groups=groups, events=events, properties=properties))

    mood, scale, deep = definition.errors
    assert mood == "properties.t:mood.default must be one of calm, not \"'cross'\""
    assert scale == "component_groups.big: minecraft:scale.value must be a number, not 'large'"
    assert deep.endswith("is nested more than 16 deep")
    assert definition.unsupported == ("events.deep", "minecraft:scale", "properties.t:mood")
    assert definition.type.in_states("big").looks.variant == 2
    assert list(definition.type.events) == ["fine"]


@pytest.mark.parametrize("document", [[], {}, {"minecraft:entity": {"description": {}}}])
def test_a_file_with_no_entity_says_so(tables, document):
    with pytest.raises(BadValue):
        read(tables, document)


def test_a_box_and_a_scale_cannot_add_up_to_an_impossible_body(tables):
    definition = read(tables, entity_json(groups={"vast": {"minecraft:scale": {"value": 1000}}}))

    assert definition.errors == ()
    assert definition.type.in_states("vast")._dimensions.width < 100


def test_what_it_counts_as_follows_its_description_and_families(tables):
    def category(components, **about):
        return read(tables, entity_json(components, **about)).type.category

    assert category({}) is Category.ANIMAL
    assert category({}, spawn_category="monster") is Category.MONSTER
    assert category({"type_family": {"family": "monster"}}) is Category.MONSTER
    assert category({"type_family": {"family": ["inanimate"]}}) is Category.OTHER


@settings(max_examples=15)
@given(value=JSON)
def test_no_value_in_any_component_costs_the_entity(tables, value):
    groups = {"all": dict.fromkeys(COMPONENTS, value)}

    definition = read(tables, entity_json(groups=groups, events={"e": value}, properties=value))

    assert definition.type.in_states("all").id == "test:mob"


@given(value=JSON, key=st.sampled_from(["description", "components", "component_groups", "events"]))
def test_a_malformed_file_is_at_worst_a_value_error(tables, key, value):
    document = entity_json()
    document["minecraft:entity"][key] = value

    with suppress(ValueError):
        assert read(tables, document).id == "test:mob"


def test_the_list_of_what_packs_may_use_is_current():
    written = (Path(__file__).parents[3] / "docs" / reference.PAGE).read_text(encoding="utf-8")
    stale = written != reference.page()
    assert not stale, "run: python -m wildrock.plugins.addons.reference docs"
