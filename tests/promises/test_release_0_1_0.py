"""What release 0.1.0 stored opens whole. How it is read may change; the values never do."""

import shutil
from collections import Counter

import pytest

from tests.promises.conftest import complaints
from wildrock.entity import Effect, EffectType, Signal, Slot
from wildrock.entity.components import Ageable, Pocket, Trader
from wildrock.entity.ecology.needs import Hunger, Needs
from wildrock.server.config import AccessLists, Identity, load_settings
from wildrock.server.config.permissions import PermissionLevel
from wildrock.server.network.keys import IdentityKey
from wildrock.server.signin.cache import KeyCache
from wildrock.world import ChunkPos, Difficulty, GameMode, ItemStack

XUID = "2535400000000001"


@pytest.mark.parametrize("route", ["as it is", "saved again", "from its backup", "exported"])
def test_the_world_opens_whole(route, data, start, wildrock, caplog):
    if route == "saved again":
        sim = start()
        sim.join("Alex", xuid=XUID)
        sim.close()
    elif route == "from its backup":
        shutil.rmtree(data / "worlds")
        assert wildrock("restore", "latest").exit_code == 0
    elif route == "exported":
        assert wildrock("export", data / "out.mcworld").exit_code == 0
        shutil.rmtree(data / "worlds")
        assert wildrock("import", data / "out.mcworld").exit_code == 0

    sim = start()

    check_level(sim.game)
    check_blocks(sim.game)
    check_entities(sim)
    check_players(sim)
    assert [line for line in complaints(caplog) if "resource pack" not in line] == []


def check_level(game):
    level, rules = game.level, game.rules
    assert (level.seed, level.time, level.age, level.spawn) == (20261225, 13500, 546, (1, -60, 2))
    assert (rules.keep_inventory, rules.do_daylight_cycle, rules.pvp) == (True, False, True)
    assert (game.is_raining, game.is_thundering) == (True, False)
    (area,) = level.ticking_areas
    assert (area.name, area.centre, area.radius, area.preload) == ("home", (0, 0), 1, True)
    assert game.block_updates.pending == 4
    assert [game.spawner.stocked.claim(ChunkPos(x, 0)) for x in (2, 3)] == [False, True]
    assert level.new_unique_id() == 27


def check_blocks(game):
    for at, name in {
        (-2, -60, 2): "sandstone",
        (-2, -59, 2): "sandstone",
        (-2, -61, 0): "air",
        (-2, -62, 0): "dirt",
        (0, -60, -2): "wooden_door",
        (-8, -58, 8): "water",
        (40, -61, 0): "grass_block",
    }.items():
        assert game.get_block(at).name == f"minecraft:{name}", at
    assert game.get_block((0, -59, -2)).properties["upper_block_bit"]
    assert game.get_block((-17, -40, -17)) == game.block_state("oak_log", pillar_axis="x")
    assert filled(game.container_at((0, -60, 2))) == {4: ItemStack("diamond", 3)}
    assert filled(game.container_at((5, -60, -3))) == {0: ItemStack("raw_iron", 4)}


def check_entities(sim):
    kinds = Counter(entity.identifier.partition(":")[2] for entity in sim.entities.snapshot())
    assert kinds == Counter(
        cow=6, sheep=7, chicken=6, item=2, wolf=1, yak=1, totem=1, moth=1, villager_v2=1
    )
    wolf, yak, totem, item, dolly, calf, moth, bert = map(
        sim.entities.by_unique_id, (2, *range(20, 27))
    )

    assert (wolf.position, wolf.yaw, wolf.age, wolf.health) == ((4.5, -60, 4.5), 60, 112, 40)
    assert (wolf.states, wolf.looks.colour) == (("tamed",), 14)
    assert wolf.senses.holds(Signal.ORDERED_TO_SIT)
    assert wolf.get(Needs).satiety(wolf) == pytest.approx(49.68515)

    assert (yak.name, yak.states, yak.health, yak.speed) == ("Yuri", ("shaggy",), 21, 0.125)
    assert (yak.home, yak.home_radius, yak.persistent) == ((8, -60, 9), 6, True)
    assert yak.equipment[Slot.HEAD] == ItemStack("golden_helmet")
    assert yak.equipment.drop_chance(Slot.HEAD) == 0.5
    assert yak.get(Pocket).stack == ItemStack("apple", 2)
    assert yak.get(type(yak.type.components[0])).meals == ("hay", "moss")
    assert yak.active_effects() == [Effect(EffectType.FIRE_RESISTANCE, 89_999, level=2)]
    assert totem.behaviour.wishes == 3
    assert (item.behaviour.stack, item.position) == (ItemStack("emerald", 5), (12.5, -60, 8.5))

    assert (dolly.name, dolly.looks.colour) == ("Dolly", 7)
    assert dolly.get(Needs).satiety(dolly) == pytest.approx(4.691407)
    assert dolly.get(Needs).hunger == Hunger(per_day=0, hungry_below=10, full_at=33)
    assert (calf.name, calf.is_baby, calf.get(Ageable).ticks_left(calf)) == ("Calf", True, 24_000)
    assert (moth.name, moth.looks.variant, moth.looks.properties) == ("Goldie", 3, {"dusk:glow": 7})
    assert "dusk:gilded" in moth.states

    offers = bert.get(Trader).offers
    assert (bert.name, bert.states, len(offers)) == ("Bert", ("fletcher",), 8)
    assert tuple(offers[1].wants) == (ItemStack("emerald"), ItemStack("gravel", 10))
    assert (offers[1].gives, offers[1].uses_left) == (ItemStack("flint", 10), 12)
    assert sim.entities.by_unique_id(3).position == (26.98080002781772, -60, 27.98080002781772)


def check_players(sim):
    alex, sam = sim.join("Alex", xuid=XUID).player, sim.join("Sam").player

    assert str(alex.uuid) == "058728db-7a88-3a63-af82-7174a02a2e35"
    assert alex.position == pytest.approx((2.5, -60, -5.5), abs=1e-4)
    assert (alex.health, alex.food, alex.level) == (13, 20, 5)
    assert (alex.game_mode, alex.is_operator) == (GameMode.ADVENTURE, True)
    assert alex.home.point.feet == (3, -60, -7)
    night_vision = Effect(EffectType.NIGHT_VISION, 1_799_983, level=2, particles=False)
    assert alex.active_effects() == [night_vision]
    assert filled(alex.inventory) == {
        2: ItemStack("sandstone", 7),
        3: ItemStack("diamond", 4),
        4: ItemStack("iron_sword").with_custom_name("Nip"),
        35: ItemStack("arrow", 12, meta=6),
    }
    assert filled(alex.inventory.armour) == {0: ItemStack("iron_helmet")}
    assert (alex.inventory.offhand, alex.inventory.selected_slot) == (ItemStack("shield"), 4)
    assert sim.entities.by_unique_id(2).owner is alex

    assert str(sam.uuid) == "3978a320-671a-586d-a21a-e87c9642ed79"
    assert (sam.game_mode, sam.is_operator) == (GameMode.SURVIVAL, False)
    assert filled(sam.inventory) == {0: ItemStack("cake")}


def test_its_plugin_runs_with_its_own_configuration_and_files(data, start):
    folder = data / "plugin_data" / "zoo"
    config, ledger = (folder / "config.toml").read_bytes(), folder / "ledger.txt"
    sim = start()
    assert ledger.read_text() == "Noah took in Yuri"
    ledger.unlink()

    assert sim.command("stock") == ["Stocked."]

    assert ledger.read_text() == "Noah took in Yuri"
    assert (folder / "config.toml").read_bytes() == config


def test_its_settings_lists_and_keys_are_read(data, caplog):
    settings = load_settings(data, {}, {})
    assert (settings.server_name, settings.level_name) == ("Old Rock", "Keepsake")
    assert (settings.level_type, settings.level_seed) == ("flat", 20261225)
    assert (settings.difficulty, settings.allow_cheats) == (Difficulty.NORMAL, True)
    assert (settings.max_players, settings.view_distance, settings.backup_keep) == (7, 4, 3)

    lists = AccessLists(data)
    assert lists.allow_list.listed == [Identity("Sam")]
    assert lists.bans.reasons == [(Identity("Mallory"), "Dug up the lawn")]
    assert lists.known_players.identify("alex") == Identity("Alex", XUID)
    assert lists.permissions.grants_of("Sam", "") == {"zoo.feed"}
    assert lists.permissions.listed == [
        (Identity("Sam"), PermissionLevel.MEMBER),
        (Identity("", XUID), PermissionLevel.OPERATOR),
    ]

    assert f"{IdentityKey(data).key.public_key().public_numbers().x:096x}".startswith(
        "133409d36e8d3487"
    )
    fetched = KeyCache(data / "signin-keys.json", "http://127.0.0.1:36309/discovery").read()
    assert [key["kid"] for key in fetched.key_set.web_keys()] == ["key-1"]
    assert complaints(caplog) == []


def filled(slots):
    return {slot: stack for slot, stack in enumerate(slots) if stack}
