"""What an imported world holds. Each input is opened by the real game, played in, and saved."""

import struct
from unittest.mock import patch

from nbtlib import Compound, parse_nbt

from tests.fuzz.mutations import spoil_nbt
from tests.fuzz.target import SEPARATOR, Target, joined, must_not_fail, parts_of, put
from tests.fuzz.watching import check_what_was_sent
from tests.world.game_worlds import chunk_of, old_block
from tests.world.support import chunk_key, palette_entry
from wildrock.entity import Effect, EffectType, RemovalReason, SaveData
from wildrock.protocol.login.request import offline_uuid
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.server.players.records import PlayerRecord
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ChunkPos, ItemStack
from wildrock.world.interchange import level_dat
from wildrock.world.rules import GameMode
from wildrock.world.storage import StorageError, WorldStore, keys
from wildrock.world.storage.actors import ActorLedger, encode_actors
from wildrock.world.workers import RightOfWay

SMALL = {"pinned_radius": 0, "view_distance": 1, "tick_distance": 1}
ORIGIN = ChunkPos(0, 0)
FEW_ROUNDS = 5
ITEM = """{Name: "minecraft:iron_sword", Count: 1b, Damage: 0s, Slot: 0b, CanDestroy: ["dirt"], tag:
    {Damage: 3, ench: [{id: 17s, lvl: 1s}], display: {Name: "Name", Lore: ["a line"]}}}"""
OLD_ITEM = """{Name: "minecraft:log", Count: 2b, Damage: 1s, Slot: 1b, Block: {
    name: "minecraft:log", states: {old_log_type: "spruce", pillar_axis: "y"}, version: 17959425
}}"""
BLOCK_ENTITIES = {
    "chest": f'id: "Chest", Items: [{ITEM}, {OLD_ITEM}], pairx: 2, pairz: 1, CustomName: "A"',
    "furnace": f"""id: "Furnace", Items: [{OLD_ITEM}], BurnTime: 5s, BurnDuration: 9s,
        CookTime: 3s, StoredXPInt: 2""",
    "skeleton_skull": 'id: "Skull", SkullType: 2b',
    "bed": 'id: "Bed", color: 3b',
    "undyed_shulker_box": f'id: "ShulkerBox", Items: [{ITEM}], facing: 1b',
}


def nbt(compound):
    return encode_nbt(compound, Flavour.LITTLE_ENDIAN)


def opened(records=None, level=None):
    store = WorldStore.in_memory()
    store.write(records or {}, level)
    with patch.object(WorldStore, "in_memory", return_value=store):
        return Simulation(**SMALL)


def words_in(*seeds):
    def names(tag):
        for key, inner in tag.items() if isinstance(tag, dict) else ():
            yield from (key, *names(inner))
        for inner in tag if isinstance(tag, list) else ():
            yield from names(inner)

    return sorted({n for seed in seeds for n in names(decode_nbt(seed, Flavour.LITTLE_ENDIAN))})


def finish(sim, bot):
    sim.run(3)
    check_what_was_sent(bot, joining=True)
    sim.close()


def level(folder):
    path = folder / level_dat.NAME

    def play(sim):
        finish(sim, sim.join())
        level_dat.level_file(nbt(sim.game.level.to_nbt()))

    def feed(data):
        put(path, struct.pack("<ii", 10, len(data)) + data)
        must_not_fail(play, opened(level=level_dat.read_level(path)))

    sim = opened()
    sim.command("tickingarea add circle 0 0 0 1 home")
    sim.command("weather thunder")
    sim.command("setblock 1 -59 1 flowing_water")
    sim.close()
    seed = level_dat.level_file(nbt(sim._store.level))[8:]
    unread = {*level_dat._defaults()} - {*sim._store.level, "lastOpenedWithVersion", "SpawnY"}
    record = decode_nbt(seed, Flavour.LITTLE_ENDIAN)
    seed = nbt(Compound({k: v for k, v in record.items() if k not in unread - {"StorageVersion"}}))
    return Target(feed, [seed], (StorageError,), words_in(seed), spoil_nbt, rounds=FEW_ROUNDS)


def chunks(folder):
    """The parts are a block entity, the palette entry of its block, a sub-chunk and biomes."""
    place = BlockPos(1, -60, 1)

    def feed(data):
        block_entity, entry, sub_chunk, biomes = parts_of(data, 4)
        records = chunk_of(ORIGIN, {(0, 3, 0): palette_entry("minecraft:stone"), (1, 4, 1): entry})
        given = {(0x31,): block_entity, (0x2F, -3): sub_chunk, (0x2B,): biomes}
        sim = opened(records | {chunk_key(ORIGIN, *k): part for k, part in given.items() if part})
        bot = sim.join(at=(0.5, -60, 0.5))
        bot.click_block(place)
        sim.run(2)
        sim.command("setblock 1 -60 1 air destroy")
        finish(sim, bot)

    blocks = opened().game.tables.blocks
    seeds = [
        joined(
            nbt(parse_nbt(f"{{x: 1, y: -60, z: 1, {fields}}}")),
            nbt(blocks.to_nbt(blocks.state(name).id)),
        )
        for name, fields in BLOCK_ENTITIES.items()
    ]
    words = words_in(*(part for seed in seeds for part in seed.split(SEPARATOR)))
    fence = old_block("fence", **parse_nbt('{wood_type: "oak"}'))
    palette = struct.pack("<i", 2) + palette_entry("minecraft:air") + fence
    layered = b"\x09\x02\xfd\x02" + b"\1".ljust(512, b"\0") + palette + b"\0" + fence
    biomes = bytes(512) + b"\x03" + b"\1".ljust(512, b"\0") + struct.pack("<3i", 2, 1, 2) + b"\xff"
    seeds.append(joined(b"", fence, layered, biomes))
    return Target(feed, seeds, (), words, spoil_nbt, ("cannot be read",), FEW_ROUNDS)


def actors(folder):
    """All inputs share one game, since starting one costs ten times what an actor does."""
    sim = opened()
    bot = sim.join()
    game, entities, ledger = sim.game, sim.entities, ActorLedger(sim._store, RightOfWay())

    def clear():
        game.residency.untouched_records().clear()
        game.visitors._take_all_down(ORIGIN)
        for entity in entities.snapshot():
            entity.remove(RemovalReason.UNLOADED)
        bot.player.inventory.take_all()
        sim.run()
        bot.raw.clear()

    def feed(data):
        game.random.seed(1)
        clear()
        key = keys.actor_key(bytes(8))
        sim._store.write({key: data, keys.actor_list_key(ORIGIN): bytes(8)})
        game.residency.take_in(ORIGIN, ledger.peek([ORIGIN])[ORIGIN].values())
        sim.run(3)
        for entity in entities.snapshot():
            bot.interact(entity)
            bot.attack(entity)
        sim.run()
        check_what_was_sent(bot)
        encode_actors((ORIGIN, each) for each in entities.save_snapshot(entities.snapshot()))

    bot.player.game_mode = GameMode.CREATIVE
    for name in entities.registry.names(summonable_only=True):
        entities.spawn(name, (2.5, -60, 0.5)).add_effect(Effect(EffectType.SPEED, 100))
    entities.drop_item(ItemStack("stone"), (3.5, -60, 0.5))
    ours = [SaveData.of(each).to_nbt() for each in entities.snapshot() if each.behaviour.saved]
    theirs = [Compound({k: v for k, v in each.items() if k != "wildrock"}) for each in ours]
    statue = """{identifier: "minecraft:painting", UniqueID: -5l, Pos: [1f, -60f, 1f], Color: 1b,
        Motif: "Kebab", Direction: 1b, Rotation: [0f, 0f], CustomName: "A", IsBaby: 1b}"""
    seeds = [nbt(record) for record in (*ours[::4], *theirs, parse_nbt(statue))]
    complaints = ("kept but not loaded", "keeping its record")
    return Target(feed, seeds, (), words_in(*seeds), spoil_nbt, complaints)


def players(folder):
    key = keys.player_key(str(offline_uuid("Alex")))

    def feed(data):
        sim = opened({key: data})
        watcher, bot = sim.join(), sim.connect("Alex")
        sim.run_until(lambda: bot.is_in_the_world or bot.kicked_for)
        if bot.is_in_the_world:
            bot.click_air()
            bot.attack(watcher.player)
        sim.run(2)
        check_what_was_sent(bot, joining=True)
        finish(sim, watcher)

    sim = opened()
    player = sim.join("Alex").player
    player.add_effect(Effect(EffectType.ABSORPTION, 100))
    sim.command("spawnpoint Alex 1 -60 1")
    ours = PlayerRecord.of(player).to_nbt()
    ours.update(parse_nbt(f"{{Inventory: [{ITEM}, {OLD_ITEM}], Armor: [{ITEM}], UniqueID: -9l}}"))
    seeds = [nbt(ours), nbt(Compound({k: v for k, v in ours.items() if k != "wildrock"}))]
    return Target(feed, seeds, (), words_in(*seeds), spoil_nbt, ("kept as it is",), FEW_ROUNDS)
