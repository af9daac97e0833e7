import math
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from nbtlib import Byte, Compound, Double, Float, Int, List, String

from tests.server.support import items_on_the_ground, near, screen
from wildrock.entity import Effect, EffectType
from wildrock.entity.mobs import COW
from wildrock.protocol import packets as p
from wildrock.protocol.login.request import offline_uuid
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.server.imported.statue import STAND_IN
from wildrock.server.testing import Simulation
from wildrock.world import ChunkPos, ItemStack, Vec3
from wildrock.world.rules import GameMode
from wildrock.world.storage import StorageError, WorldStore, keys

FAR = Vec3(1000.5, -60, 1000.5)
HOME = Vec3(0.5, -60, 0.5)
ALEX = keys.player_key(str(offline_uuid("Alex")))
YAK = replace(COW, id="alpine:yak")


class Folder:
    """A world on disk, and the one server that runs it."""

    def __init__(self, path):
        self.path, self.sim = path, None

    def start(self, **settings):
        """Stops the last server cleanly first, if it still runs."""
        self.stop()
        options = {"pinned_radius": None, "view_distance": 2, "tick_distance": 1} | settings
        self.sim = Simulation(folder=self.path, **options)
        return self.sim

    def stop(self):
        if self.sim:
            self.sim.close()
        self.sim = None

    def crash(self):
        self.sim.crash()
        self.sim = None

    @contextmanager
    def store(self):
        self.stop()
        with closing(WorldStore.open(self.path / "world")) as store:
            yield store

    def read(self, key):
        with self.store() as store:
            return store.read([key])[key]

    def record(self, key):
        return decode_nbt(self.read(key), Flavour.LITTLE_ENDIAN)

    def amend(self, key, **tags):
        data = encode_nbt(Compound(self.record(key), **tags), Flavour.LITTLE_ENDIAN)
        with self.store() as store:
            store.write({key: data})


@pytest.fixture
def folder(tmp_path, no_errors_logged):
    folder = Folder(tmp_path)
    yield folder
    folder.stop()


def go(sim, bot, place):
    """Teleport, and wait until what was left behind has been unloaded."""
    bot.player.teleport(place)
    sim.run(25)
    assert sim.game.world.is_loaded(FAR.chunk) == (place == FAR)


def describe(entity):
    stack = getattr(entity.behaviour, "stack", None)
    body = (entity.position, entity.health, entity.age, entity.persistent)
    return entity.unique_id, entity.identifier, entity.name, body, entity.active_effects(), stack


@pytest.mark.parametrize("how", ["restart", "unload", "unload and restart"])
def test_blocks_and_entities_come_back_as_they_were(folder, how):
    sim = folder.start()
    alex = sim.join("Alex", at=FAR)
    sim.set_block(FAR + (3, 0, 0), "gold_block")
    cow = sim.spawn("minecraft:cow", FAR + (0, 0, 5))
    cow.name, cow.health, cow.persistent = "Daisy", 7, True
    cow.add_effect(Effect(EffectType.RESISTANCE, 900, level=2))
    (item,) = sim.entities.drop_item(ItemStack("diamond", 17), FAR + (-6, 0, 0))
    sim.run(30)
    sim.entities.launch("minecraft:arrow", FAR + (0, 20, 0), (0, 1, 0))
    sim.game.frozen = True
    before = sorted(map(describe, (cow, item)))

    if "unload" in how:
        go(sim, alex, HOME)
        assert not sim.entities.snapshot()
    if "restart" in how:
        sim = folder.start()
        sim.game.frozen = True
        alex = sim.join("Alex")
    go(sim, alex, FAR)

    assert sorted(map(describe, sim.entities.snapshot())) == before
    assert len(screen(alex).actors) == 2
    assert screen(alex).shows((FAR + (3, 0, 0)).block, "gold_block")


@pytest.mark.parametrize("restart", [False, True])
def test_a_player_comes_back_as_they_were(folder, restart):
    sim = folder.start()
    alex = sim.join("Alex", at=FAR + (0, 7.25, 0))
    alex.yaw, alex.pitch = 135, -20
    player = alex.player
    player.game_mode = GameMode.CREATIVE
    alex.send(p.RequestAbility(ability=p.Ability.FLYING, enabled=True))
    player.add_effect(Effect(EffectType.HEALTH_BOOST, 900, level=2))
    player.add_effect(Effect(EffectType.ABSORPTION, 900))
    player.health, player.absorption = 25, 3
    player.inventory[4], player.inventory.selected_slot = ItemStack("diamond", 17), 4
    player.inventory.armour[0] = ItemStack("iron_helmet")
    sim.run()

    if restart:
        sim = folder.start()
    else:
        alex.leave()
    alex = sim.join("Alex")

    (start,), shown = alex.received(p.StartGame), screen(alex)
    assert (alex.position, alex.yaw, alex.pitch) == (near(FAR + (0, 7.25, 0)), 135, -20)
    assert (start.game_mode, p.Ability.FLYING in shown.abilities) == (GameMode.CREATIVE, True)
    assert (shown.me.health, shown.me.attributes["minecraft:absorption"]) == (25, 3)
    assert shown.me.effects == {EffectType.HEALTH_BOOST: 2, EffectType.ABSORPTION: 1}
    assert (shown.slots[4], shown.me.held) == (("diamond", 17), "diamond")
    assert alex.player.inventory.armour[0] == ItemStack("iron_helmet")
    assert not alex.received(p.MovePlayer)


def test_force_gamemode_overrides_the_saved_mode(folder):
    folder.start().join("Alex").player.game_mode = GameMode.SPECTATOR

    alex = folder.start(force_gamemode=True).join("Alex")

    assert alex.received(p.StartGame)[0].game_mode == GameMode.SURVIVAL
    assert p.Ability.FLYING not in screen(alex).abilities


def test_time_rules_and_seed_survive_a_restart(folder):
    sim = folder.start(seed=5)
    sim.game.level.time, sim.game.rules.keep_inventory, sim.game.rules.pvp = 777, True, False

    sim = folder.start(seed=6)
    alex = sim.join()

    rules = {rule.name: rule.value for rule in alex.received(p.StartGame)[0].game_rules}
    assert (rules["keepinventory"], rules["pvp"], rules["falldamage"]) == (True, False, True)
    assert (alex.received(p.SetTime)[0].time, sim.game.level.seed) == (777, 5)


def test_autosave_limits_what_a_crash_loses(folder):
    sim = folder.start(autosave_interval=2)
    sim.set_block((1, -60, 1), "stone")
    sim.run(45)
    sim.set_block((2, -60, 2), "stone")
    sim.run(30)
    folder.crash()

    game = folder.start().game

    assert [game.get_block((n, -60, n)).is_air for n in (1, 2)] == [False, True]


def test_a_failed_autosave_is_logged_and_the_next_makes_up_for_it(folder, monkeypatch, caplog):
    def disk_full(*_):
        raise StorageError("the disk is full")

    sim = folder.start(autosave_interval=2)
    sim.set_block((1, -60, 1), "stone")
    alex = sim.join("Alex")
    alex.player.inventory[0] = ItemStack("diamond")
    alex.leave()
    with monkeypatch.context() as patch:
        patch.setattr(WorldStore, "write", disk_full)
        sim.run(45)
    (line,) = caplog.messages
    assert line.startswith("Saving failed: the disk is full")
    caplog.clear()
    sim.run(40)
    folder.crash()

    shown = screen(folder.start().join("Alex"))
    assert shown.shows((1, -60, 1), "stone")
    assert shown.slots[0] == ("diamond", 1)


def test_the_mobs_of_an_absent_plugin_wait_for_its_return(folder, caplog):
    sim = folder.start()
    sim.join("Alex", at=FAR)
    for place in (HOME, FAR, FAR):
        sim.spawn(YAK, place).name = "Shaggy"

    sim = folder.start()
    alex = sim.join("Alex")
    for place in (HOME, FAR):
        sim.game.saver.save()
        go(sim, alex, place)
    assert {entity.behaviour.looks_like for entity in sim.entities.snapshot()} == {STAND_IN}
    assert caplog.messages == [
        "Nothing defines alpine:yak; those in the save stand still, and are kept."
    ]

    sim = folder.start()
    sim.entities.registry.register_mob(YAK)
    sim.join("Alex")
    alive = [entity for entity in sim.entities.snapshot() if entity.behaviour.saved]
    assert [entity.name for entity in alive] == ["Shaggy"] * 2


def test_fields_that_we_do_not_understand_survive(folder):
    sim = folder.start()
    sim.join("Alex")
    cow = keys.actor_key(keys.actor_id(sim.spawn("minecraft:cow", HOME).unique_id))
    folder.amend(cow, Saddled=Byte(1))
    folder.amend(ALEX, PlayerLevel=Int(30), abilities=Compound(mayfly=Byte(1)))
    with folder.store() as store:
        level = Compound(store.level, NetherScale=Int(99))
        store.write({}, encode_nbt(level, Flavour.LITTLE_ENDIAN))

    sim = folder.start()
    sim.join("Alex").player.health = 5
    sim.entities.snapshot()[0].name = "Daisy"

    assert (folder.record(cow)["Saddled"], folder.record(cow)["CustomName"]) == (1, "Daisy")
    player = folder.record(ALEX)
    assert (player["PlayerLevel"], player["abilities"]["mayfly"]) == (30, 1)
    assert player["Attributes"][0]["Current"] == 5
    with folder.store() as store:
        assert store.level["NetherScale"] == 99


def test_unique_ids_never_repeat_through_restarts_and_crashes(folder):
    for end in (folder.stop, folder.crash, folder.stop):
        sim = folder.start()
        sim.spawn("minecraft:cow", HOME)
        sim.spawn("minecraft:cow", FAR)
        sim.game.saver.save()
        sim.spawn("minecraft:pig", HOME)
        end()

    sim = folder.start()
    sim.game.frozen = True
    sim.join(at=FAR)
    ids = [entity.unique_id for entity in sim.entities.snapshot()]
    assert len(ids) == len(set(ids)) == 8


DAMAGE = {
    "no position": {"Pos": List[Float]()},
    "NaN position": {"Pos": List[Float]([math.nan] * 3)},
    "one angle": {"Rotation": List[Double]([0])},
    "inventory": {"Inventory": Int(3)},
    "game mode": {"PlayerGameMode": Int(77)},
    "endless fire": {"Fire": Float(math.inf)},
    "NaN absorption": {"wildrock": Compound(absorption=Float(math.nan))},
    "later format": {"wildrock": Compound(format=Int(99))},
    "not NBT": None,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_record_refuses_that_player_alone_and_is_kept(folder, caplog, damage):
    folder.start().join("Alex")
    if DAMAGE[damage]:
        folder.amend(ALEX, **DAMAGE[damage])
    else:
        with folder.store() as store:
            store.write({ALEX: b"\x0a\x00"})
    damaged = folder.read(ALEX)

    sim = folder.start()
    sam, alex = sim.join("Sam"), sim.connect("Alex")
    sim.run(10)

    assert (alex.raw, alex.kicked_for) == (
        [],
        "Your saved data cannot be read. Tell the server's owner.",
    )
    assert sim.entities.all_actors() == [sam.player]
    assert folder.read(ALEX) == damaged
    (line,) = caplog.messages
    assert line.startswith("Refused Alex, whose saved data is kept")
    caplog.clear()


@pytest.mark.parametrize("damage", [{"Pos": Int(1)}, {"Fire": Float(math.inf)}], ids=str)
def test_a_damaged_entity_is_kept_and_the_rest_load(folder, caplog, damage):
    sim = folder.start()
    cow = keys.actor_key(keys.actor_id(sim.spawn("minecraft:cow", HOME).unique_id))
    sim.spawn("minecraft:pig", HOME)
    folder.amend(cow, wildrock=Compound(), **damage)
    damaged = folder.read(cow)

    sim = folder.start()

    assert [entity.identifier for entity in sim.entities.snapshot()] == ["minecraft:pig"]
    assert "kept but not loaded" in caplog.text
    assert folder.read(cow) == damaged


@pytest.mark.parametrize("time", [String("noon"), Float(math.inf)], ids=str)
def test_unreadable_level_data_stops_the_start(folder, time):
    with folder.store() as store:
        store.write({}, encode_nbt(Compound(Time=time), Flavour.LITTLE_ENDIAN))

    with pytest.raises(StorageError, match=r"the level data of .* is unreadable"):
        folder.start()
    with folder.store() as store:
        assert store.level == {"Time": time}


@pytest.mark.parametrize("save_after", ["nothing", "pickup", "leaving", "unloading", "returning"])
def test_an_item_is_neither_doubled_nor_lost_whenever_the_last_save_was(folder, save_after):
    sim = folder.start()
    alex = sim.join("Alex", at=FAR)
    sim.entities.drop_item(ItemStack("diamond", 5), FAR + (4, 0, 0), velocity=(0, 0, 0))
    steps = {
        "nothing": sim.run,
        "pickup": lambda: alex.walk_to(FAR + (4, 0, 0)),
        "leaving": alex.leave,
        "unloading": lambda: sim.run_until(lambda: not sim.game.world.is_loaded(FAR.chunk)),
        "returning": lambda: sim.join("Alex"),
    }
    sim.game.saver.save()
    for name, step in steps.items():
        step()
        if name == save_after:
            sim.game.saver.save()
    folder.crash()

    sim = folder.start()
    held = sim.join("Alex").player.inventory.count("diamond")

    assert sim.game.world.is_loaded(ChunkPos(62, 62))
    expected = (0, {"diamond": 5}) if save_after == "nothing" else (5, {})
    assert (held, items_on_the_ground(sim)) == expected


def test_a_save_that_fails_to_start_loses_nothing_and_autosaves_go_on(folder, monkeypatch):
    sim = folder.start(autosave_interval=1)
    sim.set_block((0, -60, 0), "gold_block")
    with monkeypatch.context() as patch:
        patch.setattr(sim.game.level, "to_nbt", lambda: Compound(Time="not a tag"))
        with pytest.raises((ValueError, TypeError)):
            sim.game.saver.save()

    sim.run(25)
    folder.crash()

    assert folder.start().game.get_block((0, -60, 0)).name == "minecraft:gold_block"
