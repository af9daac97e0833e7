import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbtlib import Compound, List, Short

from wildrock.entity import Cause, Damage, LootContext, load_loot_table
from wildrock.world import ItemStack
from wildrock.world.item_nbt import damage_of, tags_of, with_tags
from wildrock.world.pack_json import parse_pack_json


def item(name, *functions, **more):
    return {"type": "item", "name": name, "functions": functions, **more}


def pool(*entries, **more):
    return {"entries": entries, **more}


@pytest.fixture
def write(tmp_path):
    def write(*pools, name="table"):
        path = tmp_path / "loot_tables" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"pools": pools}))
        return path

    return write


@pytest.fixture
def roll(sim):
    sheep = sim.spawn("minecraft:sheep", (3, -60, 3))
    sheep.set_looks(colour=14)

    def roll(path, times=1, cause=Cause.FALL, killer=None):
        table, blow = load_loot_table(path), Damage(1, cause, attacker=killer)
        death = LootContext(victim=sheep, damage=blow, random=sim.game.random)
        return [stack for _ in range(times) for stack in table.roll(death)]

    return roll


def test_rolls_weights_empty_entries_tiers_and_nested_tables(write, roll):
    write(pool(item("diamond"), rolls=2), name="gems/rare")
    nested = {"type": "loot_table", "name": "loot_tables/gems/rare.json"}
    path = write(
        pool(item("stick", weight=6), {"type": "empty", "weight": 3}, nested, rolls=[1, 3]),
        pool(item("coal"), item("emerald"), tiers={"bonus_rolls": 1, "bonus_chance": 0.25}),
        name="entities/mine",
    )

    counts = Counter(stack.name.removeprefix("minecraft:") for stack in roll(path, 1000))

    expected = {"stick": 1200, "diamond": 400, "coal": 750, "emerald": 250}
    assert counts == pytest.approx(expected, rel=0.15)


def test_functions_and_the_old_names_that_packs_use(write, roll):
    burning = {"condition": "entity_properties", "properties": {"on_fire": True}}
    entries = (
        item("minecraft:muttonRaw", {"function": "furnace_smelt", "conditions": [burning]}),
        item("wool", {"function": "minecraft:set_data_from_color_index"}),
        item("dye", {"function": "set_data", "data": 4}, {"function": "set_count", "count": 5}),
        item("arrow", {"function": "set_potion", "id": "slowness"}),
        item("bone", {"function": "set_count", "count": 0}),
        item("bow", {"function": "set_damage", "damage": 0.75}),
        item("stick", {"function": "set_name", "name": "Wand"}),
    )
    path = write(*map(pool, entries))

    *plain, bow, stick = roll(path)

    assert plain == [
        ItemStack("mutton"),
        ItemStack("red_wool"),
        ItemStack("lapis_lazuli", 5),
        ItemStack("arrow", meta=18),
    ]
    assert (damage_of(bow), stick.custom_name) == (96, "Wand")
    assert roll(path, cause=Cause.LAVA)[0] == ItemStack("cooked_mutton")


def test_conditions_on_the_killer_and_their_looting(sim, write, roll):
    by_zombie = {"condition": "killed_by_entity", "entity_type": "minecraft:zombie"}
    lucky = {"condition": "random_chance_with_looting", "chance": 0, "looting_multiplier": 0.5}
    more = {"function": "looting_enchant", "count": 1}
    path = write(
        pool(item("bone", more), conditions=[{"condition": "killed_by_player"}]),
        pool(item("apple", conditions=[by_zombie]), item("egg", conditions=[lucky])),
    )
    player = sim.join().player

    assert roll(path) == []
    assert roll(path, killer=sim.spawn("minecraft:zombie", (9, -60, 9))) == [ItemStack("apple")]
    assert roll(path, killer=player) == [ItemStack("bone")]
    looting = Compound(ench=List[Compound]([Compound(id=Short(14), lvl=Short(2))]))
    player.inventory.held = with_tags(ItemStack("iron_sword"), looting)
    assert roll(path, killer=player) == [ItemStack("bone", 3), ItemStack("egg")]


def test_what_is_unsupported_is_named_once_and_never_adds_loot(write, roll, caplog):
    bow = item("bow", {"function": "enchant_randomly"})
    path = write(pool(bow), pool(bow, conditions=[{"condition": "moon_is_full"}]))

    assert roll(path) == [ItemStack("bow")]
    assert sorted(caplog.messages) == [
        f'Loot table {path}: condition "moon_is_full" is not supported.',
        f'Loot table {path}: function "enchant_randomly" is not supported.',
    ]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (pool(item("bone"), rolls="two"), '"rolls" must be a number'),
        (pool(item("bone"), rolls={"min": 3, "max": 1}), "least first"),
        (pool({"type": "item"}), '"name" must be text'),
        ({"entries": 7}, '"entries" must be a list'),
        (pool({"type": "loot_table", "name": "loot_tables/table"}), "includes itself"),
        (pool({"type": "loot_table", "name": "gone.json"}), 'no table "gone.json"'),
        (pool({"type": "loot_table", "name": "../table.json"}), "from the root of its pack"),
    ],
)
def test_a_mistake_names_the_file_and_the_pool(write, bad, complaint):
    with pytest.raises(ValueError, match=f"table.json: pool 2: .*{complaint}"):
        load_loot_table(write(pool(), bad))


@given(st.text(alphabet='/*,]}"\\ \na'))
def test_comments_and_last_commas_are_dropped_but_never_from_a_string(text):
    written = f'\ufeff{{ // it\'s "odd\n"a": [{json.dumps(text)}, /* , */ ], }}'
    assert parse_pack_json(written.encode()) == {"a": [text]}


def test_the_functions_that_mark_an_item(write, roll, caplog):
    enchants = {
        "function": "specific_enchants",
        "enchants": ["mending", {"id": "looting", "level": 2}],
    }
    entries = (
        item("book", enchants),
        item("written_book", {"function": "set_book_contents", "title": "Moths", "pages": "Hm."}),
        item("iron_boots", {"function": "set_armor_trim", "material": "gold", "pattern": "eye"}),
        item("leather_boots", {"function": "random_dye"}),
        item("banner", {"function": "set_banner_details", "type": 1}),
        item("suspicious_stew", {"function": "set_stew_effect", "effects": [{"id": 3}]}),
        item("ominous_bottle", {"function": "set_ominous_bottle_amplifier", "amplifier": [2, 2]}),
        item("spawn_egg", {"function": "set_actor_id"}),
        item("bone", {"function": "set_count", "count": "2", "add": True, "conditions": None}),
    )

    enchanted, book, trimmed, dyed, banner, *plain = roll(write(*map(pool, entries)))

    assert enchanted.name == "minecraft:enchanted_book"
    assert tags_of(enchanted).unpack() == {"ench": [{"id": 14, "lvl": 2}]}
    assert 'enchantment "mending" is not supported' in caplog.text
    assert (tags_of(book)["title"], tags_of(book)["pages"][0]["text"]) == ("Moths", "Hm.")
    assert tags_of(trimmed).unpack() == {"Trim": {"Material": "gold", "Pattern": "eye"}}
    assert "customColor" in tags_of(dyed)
    assert tags_of(banner)["Type"] == 1
    assert plain == [
        ItemStack("suspicious_stew", meta=3),
        ItemStack("ominous_bottle", meta=2),
        ItemStack("sheep_spawn_egg"),
        ItemStack("bone", 3),
    ]


def test_conditions_on_the_place_and_the_worlds_age(sim, write, roll):
    regional = {"condition": "random_regional_difficulty_chance", "max_chance": 2}
    path = write(
        pool(item("bone"), conditions={"condition": "biome_has_tag", "tag": "plains"}),
        pool(item("sand"), conditions={"condition": "biome_has_tag", "tag": "desert"}),
        pool(item("coal"), conditions=regional),
    )
    assert roll(path) == [ItemStack("bone")]
    sim.command("difficulty hard")
    sim.game.level.age = 64 * 24_000
    assert roll(path) == [ItemStack("bone"), ItemStack("coal")]


def test_a_table_can_neither_roll_nor_drop_without_end(write, roll):
    write(pool(item("bone"), rolls=200), name="inner")
    with pytest.raises(ValueError, match="more than 10,000 rolls"):
        load_loot_table(write(pool({"type": "loot_table", "name": "loot_tables/inner"}, rolls=200)))
    swords = item("iron_sword", {"function": "set_count", "count": 100})
    assert sum(stack.count for stack in roll(write(pool(swords, rolls=50)))) == 256
