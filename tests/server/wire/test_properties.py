from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.packets import ActorProperties, AddActor
from wildrock.server.wire.properties import properties_of, property_definitions

PETS = ("minecraft:cat", "minecraft:wolf")
SOUNDS = {
    "minecraft:cow": ["default", "moody"],
    "minecraft:pig": ["default", "big", "mini"],
    "minecraft:chicken": ["default", "picky"],
}


def definitions(received):
    roots = [decode_nbt(received(p).data, Flavour.NETWORK) for p in property_definitions()]
    return {root["type"]: root["properties"] for root in roots}


def test_farm_animals_have_a_climate_and_then_a_sound(received):
    climate = {
        "name": "minecraft:climate_variant",
        "type": 3,
        "enum": ["temperate", "warm", "cold"],
    }

    farm = {mob: found for mob, found in definitions(received).items() if mob not in PETS}
    assert farm == {"minecraft:egg": [climate]} | {
        mob: [climate, {"name": "minecraft:sound_variant", "type": 3, "enum": sounds}]
        for mob, sounds in SOUNDS.items()
    }


def test_they_spawn_temperate_with_the_default_sound(received):
    for mob, properties in definitions(received).items():
        spawn = received(AddActor(1, 1, mob, (0, 0, 0), properties=properties_of(mob, {})))
        values = [properties[position]["enum"][value] for position, value in spawn.properties.ints]
        assert values == ["temperate"] * (mob not in PETS) + ["default"] * (mob != "minecraft:egg")


def test_a_value_is_sent_by_its_position_and_an_unknown_one_as_the_default():
    values = {"minecraft:climate_variant": "lunar", "minecraft:sound_variant": "mini", "x:y": 1}
    assert properties_of("minecraft:pig", values).ints == ((0, 0), (1, 2))


def test_other_actors_have_none():
    assert properties_of("minecraft:zombie", {}) == ActorProperties()
