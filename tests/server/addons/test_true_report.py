"""What would otherwise do nothing, or do otherwise than in the game, with no word said."""

import pytest

from tests.entity.support import at
from tests.plugins.addons.support import adds, entity_json, pack_mob, summon
from tests.server.addons.packs import behaviour_manifest, write
from wildrock.entity import Slot
from wildrock.world import ItemStack


@pytest.fixture
def load(sim, tmp_path):
    def load(components=None, **rest):
        files = {
            "manifest.json": behaviour_manifest(),
            "entities/mob.json": entity_json(components, **rest),
        }
        write(tmp_path / "behavior_packs" / "pack", files)
        report = sim.game.addons.load(tmp_path, tmp_path / "world")
        assert not report.errors
        notes = [note.removeprefix("test:mob: ") for note in report.notes if "draws" not in note]
        return report.entities[0].unsupported, notes

    return load


def test_a_plain_walker_needs_no_remark(load):
    assert load({"behavior.random_stroll": {}}) == ((), [])


def test_groups_and_events_that_are_named_but_missing_are_noted(load):
    components = {
        "timer": {"time_down_event": "rnig"},
        "on_hurt": {"event": "ow", "target": "other"},
    }
    events = {"ring": adds("lod") | {"trigger": "ecko"}}
    assert load(components, groups={"loud": {}}, events=events)[1] == [
        "groups that it names but does not define do nothing: lod",
        "events that it names but does not define do nothing: ecko, rnig",
    ]


@pytest.mark.parametrize(
    ("components", "about", "said"),
    [
        ({"navigation.walk": None}, {}, "no minecraft:navigation"),
        ({"jump.static": None}, {}, "no minecraft:jump"),
        ({"leashable": {}}, {}, "not to a fence"),
        ({"underwater_movement": {}}, {}, "only for random_swim"),
        ({}, {"runtime_identifier": "shulker"}, "none of the behaviour of minecraft:shulker"),
    ],
)
def test_where_it_differs_from_the_game_is_noted(load, components, about, said):
    (note,) = load({"behavior.random_stroll": {}} | components, **about)[1]
    assert said in note


def test_the_arguments_of_commands_are_checked_at_load(load):
    sound = ["give @p test:mob_spawn_egg", "summon test:mob ~ ~ ~", "w @a[m=default] hello"]
    lines = [*sound, "give @p test:ruby", "effect @s sped 5", "kill @e[type=test:yeti]"]
    unsupported, notes = load(
        events={"e": {"queue_command": {"command": lines}}}, is_spawnable=True
    )
    assert unsupported == tuple(f"command.{name}.arguments" for name in ("effect", "give", "kill"))
    assert len(notes) == 3
    assert notes[1].startswith("/give @p test:ruby cannot run.")
    assert "an item" in notes[1]


def test_asking_for_more_than_we_give_is_reported(load):
    components = {
        "entity_sensor": {"range": 100},
        "area_attack": {"damage_range": 100},
        "tameable": {"probability": 5},
        "behavior.melee_attack": {"track_target": False},
    }
    assert load(components)[0] == (
        "minecraft:area_attack.damage_range",
        "minecraft:behavior.melee_attack.track_target",
        "minecraft:entity_sensor.range",
    )


def test_the_games_gear_tables_need_not_be_included(load, sim):
    unsupported, _ = load({"equipment": {"table": "loot_tables/entities/skeleton_gear.json"}})
    assert unsupported == ("loot.function.enchant_random_gear",)
    sim.command("difficulty hard")
    mobs = [summon(sim, "test:mob") for _ in range(60)]
    assert {mob.equipment[Slot.HAND] for mob in mobs} == {ItemStack("minecraft:bow")}
    assert 2 <= sum(bool(mob.equipment[Slot.HEAD]) for mob in mobs) <= 20


def test_a_mob_leaves_lying_what_it_may_not_wear(sim):
    components = {
        "equip_item": {"can_wear_armor": False, "excluded_items": [{"item": "stick"}]},
        "behavior.equip_item": {},
        "behavior.pickup_items": {"max_dist": 4, "can_pickup_any_item": True},
    }
    mob = pack_mob(sim, components)
    for name, x in (("stick", 1), ("iron_helmet", 1), ("bone", 3)):
        sim.entities.drop_item(ItemStack(f"minecraft:{name}"), at(x, 0), velocity=(0, 0, 0))
    sim.run(200)
    assert [stack.name for _, stack in mob.equipment] == ["minecraft:bone"]


def test_a_lit_fuse_fires_on_prime(sim):
    components = {"explode": {"fuse_lit": True, "fuse_length": 5}}
    mob = pack_mob(sim, components, groups={"hot": {}}, events={"minecraft:on_prime": adds("hot")})
    assert "hot" in mob.states
