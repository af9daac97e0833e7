"""Loot tables, which are then rolled, and spawn rules, which are then asked about a place."""

from random import Random

from tests.fuzz.mutations import spoil_json
from tests.fuzz.target import Target, must_not_fail
from tests.fuzz.targets.addons import encoded, two_mobs
from wildrock.entity import Cause, Damage
from wildrock.entity.loot import LootContext
from wildrock.entity.loot_tables.reading import TableReader
from wildrock.entity.spawning.sites import Surveyor
from wildrock.plugins.addons.fields import Context
from wildrock.plugins.addons.spawn_rules import SpawnRuleReader
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos
from wildrock.world.item_nbt import stack_to_nbt
from wildrock.world.pack_json import parse_pack_json

SPAN = {"min": 1, "max": 3}
FUNCTIONS = {
    "set_count": {"count": SPAN, "add": True},
    "looting_enchant": {"count": [0, 1], "limit": 3},
    "set_data": {"data": 1},
    "random_aux_value": {"values": SPAN},
    "set_stew_effect": {"effects": [{"id": 1}]},
    "set_damage": {"damage": {"min": 0.1, "max": 0.9}},
    "set_actor_id": {"id": "pig"},
    "set_potion": {"id": "healing"},
    "set_name": {"name": "Name"},
    "set_lore": {"lore": ["a line"]},
    "set_book_contents": {"author": "A", "title": "T", "pages": ["a page"]},
    "set_armor_trim": {"material": "gold", "pattern": "wild"},
    "set_banner_details": {"type": 1},
    "specific_enchants": {"enchants": ["looting", {"id": "unbreaking", "level": [1, 3]}]},
    "random_dye": {},
    "furnace_smelt": {},
    "set_data_from_color_index": {},
}
CONDITIONS = {
    "killed_by_player_or_pets": {},
    "random_chance_with_looting": {"chance": 0.9, "looting_multiplier": 0.1},
    "random_difficulty_chance": {"default_chance": 0.5, "hard": 1},
    "random_regional_difficulty_chance": {"max_chance": 1},
    "biome_has_tag": {"tag": "plains"},
    "has_variant": {"value": 0},
    "enum_property": {"domain": "a:b", "value": "c"},
    "entity_properties": {"entity": "this", "properties": {"on_fire": False}},
    "entity_killed": {"entity_type": "pig"},
    "is_baby": {},
}
SPAWNING = {
    "weight": {"default": 5, "rarity": 2},
    "density_limit": {"surface": 2, "underground": 1},
    "herd": [{"min_size": 1, "max_size": 3, "event": "grow", "event_skip_count": 1}],
    "permute_type": [{"weight": 1, "entity_type": "pig<grow>", "min_guaranteed": 1}],
    "delay_filter": {"min": 1, "max": 2, "identifier": "a", "spawn_chance": 50},
    "biome_filter": {"any_of": [{"test": "has_biome_tag", "value": "plains"}]},
    "brightness_filter": {"min": 0, "max": 15, "adjust_for_weather": True},
    "difficulty_filter": {"min": "easy", "max": "hard"},
    "height_filter": {"min": -64, "max": 0},
    "spawns_on_block_filter": ["grass", {"name": "sand"}],
    "spawns_on_block_prevented_filter": "sand",
    "spawns_above_block_filter": {"blocks": "dirt", "distance": 2},
    "world_age_filter": {"min": 0, "max": 600},
    "player_in_village_filter": {"distance": 48, "village_border_tolerance": 3},
    "spawns_underwater": {},
}


class Reader(TableReader):
    """Every name but "other" is the table itself."""

    def __init__(self, data):
        super().__init__()
        self._data = data

    def read_file(self, file):
        return b'{"pools": [{"entries": [{"name": "dye:4"}]}]}' if file == "other" else self._data

    def locate(self, name, named_in):
        return name


def loot(folder):
    victim, killer = two_mobs()

    def roll(table):
        damage = Damage(1, Cause.FALL, attacker=killer)
        for stack in table.roll(LootContext(victim=victim, damage=damage, random=Random(1))):
            encode_nbt(stack_to_nbt(stack.with_count(1)), Flavour.LITTLE_ENDIAN)

    def feed(data):
        must_not_fail(roll, Reader(data).table("table"))

    def table(pool=None, **entry):
        entries = [{"type": "item", "name": "iron_sword", "weight": 2} | entry]
        return {"pools": [{"rolls": SPAN, "entries": entries} | (pool or {})]}

    documents = [
        table(type="loot_table", name="other"),
        table({"tiers": {"initial_range": 2, "bonus_rolls": 3, "bonus_chance": 0.1}}),
        table(**table()),
        *(table(functions=[{"function": name} | more]) for name, more in FUNCTIONS.items()),
        *(table(conditions=[{"condition": name} | more]) for name, more in CONDITIONS.items()),
    ]
    words = [*FUNCTIONS, *CONDITIONS, "pools", "functions", "conditions", "empty", "arrow", "book"]
    return Target(feed, encoded(documents), (ValueError,), words, spoil_json)


def spawn_rules(folder):
    sim = Simulation(pinned_radius=1, view_distance=2)
    sim.join()
    game, pig = sim.game, sim.entities.registry.require("minecraft:pig").type
    surveyor = Surveyor(game, game.world)
    site = surveyor.beneath(BlockPos(4, -58, 4), 8, open_water=True)
    context = Context(tables=game.tables, loot_table=None)

    def feed(data):
        read = SpawnRuleReader(context, {pig.id: pig}).read(parse_pack_json(data))
        for rule in read.rules:
            must_not_fail(surveyor.allows, site, pig, rule)
            must_not_fail(surveyor.has_room, site, pig, rule)
        if read.errors:
            raise ValueError(read.errors[0])

    about = {"identifier": "pig", "population_control": "animal"}
    plain = {"spawns_on_surface": {}, "distance_filter": {"min": 0, "max": 64}}
    documents = [
        {"minecraft:spawn_rules": {"description": about, "conditions": [plain | {name: value}]}}
        for name, value in SPAWNING.items()
    ]
    words = [*SPAWNING, "spawns_lava", "spawn_event", "is_persistent", "min", "max", "subject"]
    return Target(feed, encoded(documents), (ValueError,), words, spoil_json)
