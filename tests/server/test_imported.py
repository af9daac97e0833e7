"""Playing in a world that an older game saved."""

from contextlib import closing

import pytest
from nbtlib import Byte, Compound, Float, Int, List, Short, String

from tests.server.support import screen
from tests.world.game_worlds import (
    chunk_of,
    game_actor,
    listed_actors,
    old_block,
    records_of,
    unzipped,
    write_world,
)
from tests.world.support import ORIGIN, chunk_key, nbt
from wildrock.protocol import packets as p
from wildrock.protocol.login.request import offline_uuid
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ChunkPos, ItemStack
from wildrock.world.interchange import export_world, import_world
from wildrock.world.storage import keys

EAST = ChunkPos(1, 0)
STONE = old_block("stone", stone_type=String("stone"))
FLOOR = {(x, -64, z): STONE for x in range(16) for z in range(16)}
FENCE = old_block("fence", wood_type=String("birch"))
BY_THE_DOOR, FAR = (2.5, -63, 2.5), (2000, -60, 0)
_SPAWN_FAR_AWAY = {"SpawnX": Int(2000), "SpawnY": Int(-60), "SpawnZ": Int(0)}


class Home:
    def __init__(self, folder):
        self._folder, self._sim = folder, None

    def move_in(self, records):
        source = write_world(self._folder / "original", records, **_SPAWN_FAR_AWAY)
        import_world(source, self._folder / "world")
        return self.restart()

    def restart(self):
        self.close()
        self._sim = Simulation(
            folder=self._folder, pinned_radius=None, view_distance=2, tick_distance=1
        )
        return self._sim, self._sim.join("Alex", at=BY_THE_DOOR)

    def exported(self):
        self.close()
        export_world(self._folder / "world", self._folder / "out.mcworld", overwrite=True)
        return records_of(unzipped(self._folder / "out.mcworld"))

    def close(self):
        if self._sim:
            self._sim.close()
        self._sim = None


@pytest.fixture
def home(tmp_path):
    with closing(Home(tmp_path)) as home:
        yield home


def stairs(direction):
    return old_block("oak_stairs", upside_down_bit=Byte(0), weirdo_direction=Int(direction))


def arms(block):
    return {key.rpartition("_")[2] for key, on in block.properties.items() if on in (True, "side")}


def block_entity(kind, pos, **fields):
    return nbt(id=String(kind), **dict(zip("xyz", map(Int, pos), strict=True)), **fields)


def test_old_blocks_are_upgraded_and_joined_but_not_rewritten(home):
    dust = old_block("redstone_wire", redstone_signal=Int(0))
    blocks = {
        (14, -63, 4): FENCE,
        (15, -63, 4): FENCE,
        (5, -63, 5): stairs(0),
        (6, -63, 5): stairs(2),
        (10, -63, 2): stairs(0),
        (11, -63, 2): stairs(99),
        (8, -63, 8): old_block("glass_pane"),
        (8, -63, 9): STONE,
        (1, -63, 9): dust,
        (1, -63, 10): dust,
        (3, -63, 12): old_block("skull", facing_direction=Int(1), no_drop_bit=Byte(0)),
    }
    records = chunk_of(ORIGIN, FLOOR | blocks) | chunk_of(EAST, FLOOR | {(16, -63, 4): FENCE})
    records[chunk_key(ORIGIN, 0x31)] = block_entity("Skull", (3, -63, 12), SkullType=Byte(4))
    sim, alex = home.move_in(records)
    block = sim.game.world.get_block

    assert screen(alex).shows((0, -64, 0), "stone")
    assert block((15, -63, 4)).name == "minecraft:birch_fence"
    assert [arms(block((x, -63, 4))) for x in (14, 15, 16)] == [
        {"east"},
        {"east", "west"},
        {"west"},
    ]
    assert block((5, -63, 5)).properties["minecraft:corner"] == "outer_right"
    assert arms(block((8, -63, 8))) == arms(block((1, -63, 9))) == {"south"}
    assert block((11, -63, 2)).properties["weirdo_direction"] == 99
    assert block((3, -63, 12)).name == "minecraft:creeper_head"

    sim.set_block((2, 0, 2), "gold_block")
    saved = home.exported()
    assert {key for key in records if saved[key] != records[key]} == {chunk_key(ORIGIN, 0x2B)}

    sim, _ = home.restart()
    sim.set_block((2, -55, 2), "gold_block")
    rewritten = home.exported()[chunk_key(ORIGIN, 0x2F, -4)]
    assert b"birch_fence" in rewritten
    assert b"outer_right" in rewritten


def test_a_door_takes_its_shape_from_both_halves(home):
    def half(upper, direction, hinge):
        bits = {"upper_block_bit": Byte(upper), "door_hinge_bit": Byte(hinge), "open_bit": Byte(0)}
        return old_block("wooden_door", direction=Int(direction), **bits)

    door = {(8, -63, 8): half(0, 2, 0), (8, -62, 8): half(1, 0, 1)}
    sim, _ = home.move_in(chunk_of(ORIGIN, FLOOR | door))
    lower, upper = map(sim.game.world.get_block, door)
    assert (lower.boxes, lower.properties["door_hinge_bit"]) == (upper.boxes, True)


def test_old_items_are_upgraded_in_a_chest_and_on_the_ground(home):
    lapis = Compound(Name=String("minecraft:dye"), Count=Byte(5), Damage=Short(4))
    chest = block_entity(
        "Chest", (4, -63, 2), Items=List[Compound]([Compound(lapis, Slot=Byte(0))])
    )
    sim, alex = home.move_in(
        chunk_of(ORIGIN, FLOOR | {(4, -63, 2): old_block("chest", facing_direction=Int(2))})
        | {chunk_key(ORIGIN, 0x31): chest}
        | listed_actors(ORIGIN, game_actor("item", 1, BY_THE_DOOR, Item=lapis))
    )
    sim.run_until(lambda: screen(alex).slots[0] == ("lapis_lazuli", 5))
    (in_chest,) = sim.game.world.get_block_entity(BlockPos(4, -63, 2))["Items"]
    assert in_chest["Name"] == "minecraft:lapis_lazuli"
    sim.set_block((9, -63, 9), "gold_block")
    assert home.exported()[chunk_key(ORIGIN, 0x31)] == chest


def test_a_cow_comes_alive_and_keeps_what_we_do_not_understand(home):
    cow_id, _ = cow = game_actor("cow", 1, (8, -63, 8), TradeExperience=Int(77))
    sim, _ = home.move_in(chunk_of(ORIGIN, FLOOR) | listed_actors(ORIGIN, cow))
    (cow,) = sim.entities.snapshot()
    cow.navigator.move_to((12, -63, 8))
    sim.run_until(lambda: cow.position.x > 9)
    saved = decode_nbt(home.exported()[keys.actor_key(cow_id)], Flavour.LITTLE_ENDIAN)
    assert (saved["TradeExperience"], saved["Pos"][0] > 9) == (77, True)


def test_any_other_actor_stands_still_and_is_saved_byte_for_byte(home):
    up_high = (4.0, -61.5, 3.0)
    records = chunk_of(ORIGIN, FLOOR) | listed_actors(
        ORIGIN,
        game_actor("sniffer", 9, up_high, Variant=Int(3), IsBaby=Byte(1)),
        game_actor("snowball", 2, (5, -60, 5)),
        game_actor("npc", 5, (20, -60, 5)),  # It has strayed from the chunk that lists it.
    )
    sim, alex = home.move_in(records)
    sniffer = sim.entities.snapshot()[0]
    alex.attack(sniffer)
    for line in ("kill @e[type=!player]", "tp @e[type=!player] 9 -60 9", "summon tnt 4 -57 3"):
        sim.command(line)
    sniffer.remove()
    sim.run(10)
    shown = screen(alex).actors[sniffer.runtime_id]
    assert (sniffer.alive, sniffer.position, shown.position) == (True, up_high, up_high)
    assert shown.metadata[p.MetadataKey.VARIANT] == 3
    assert shown.has(p.ActorFlag.BABY)
    sim.command("kill @e[type=tnt]")

    for place, population in [(FAR, 0), (BY_THE_DOOR, 3)] * 2:
        alex.player.teleport(place)
        sim.run(25)
        assert len(sim.entities.snapshot()) == len(screen(alex).actors) == population
    assert home.exported().items() >= records.items()


def test_a_client_is_sent_no_actor_that_it_cannot_draw(home):
    at, nan = (5, -60, 5), List[Float]([Float("nan")] * 2)
    records = chunk_of(ORIGIN, FLOOR) | listed_actors(
        ORIGIN,
        game_actor("painting", 1, at, Motive=String("Plant"), Direction=Byte(2)),
        game_actor("painting", 2, at),
        game_actor("alpine:yak", 3, at, Rotation=nan, Variant=String("shaggy")),
        game_actor("item", 4, at, Item=Compound(Name=String(""), Count=Byte(0))),
        game_actor("falling_block", 5, at),
        game_actor("fishing_hook", 6, at),
        game_actor("player", 7, at, CustomName=String("\udcff")),
        game_actor("sniffer", 8, (float("inf"), 0, 0)),
    )
    _, alex = home.move_in(records)
    assert [(a.motif, a.direction) for a in alex.received(p.AddPainting)] == [("Plant", 2)]
    assert not alex.received(p.AddItemActor)
    added = alex.received(p.AddActor)
    assert [(a.identifier, a.yaw) for a in added] == [("minecraft:armor_stand", 0)] * 6
    assert "alpine:yak" in {dict(a.metadata)[p.MetadataKey.NAME] for a in added}
    assert home.exported().items() >= records.items()


def test_the_actors_of_early_1_18_move_to_records_of_their_own_only_if_they_change(home):
    (_, sniffer), (cow_id, cow), (_, pig) = (
        game_actor(name, n, (8, -63, 8)) for n, name in enumerate(("sniffer", "cow", "pig"), 1)
    )
    old_key = keys.old_actors_key(ORIGIN)
    sim, _ = home.move_in(chunk_of(ORIGIN, FLOOR) | {old_key: cow + sniffer + pig})
    next(e for e in sim.entities.snapshot() if e.identifier == "minecraft:pig").remove()

    saved = home.exported()
    assert (saved[old_key], saved[keys.actor_list_key(ORIGIN)]) == (sniffer, cow_id)
    sim, _ = home.restart()
    names = sorted(entity.identifier for entity in sim.entities.snapshot())
    assert names == ["minecraft:cow", "minecraft:sniffer"]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({0x36: b"\1\0\0\0"}, "not finished generating"),
        ({0x2B: None, 0x2D: bytes(768)}, "before 1.18"),
        ({0x2C: b"\x63"}, "unknown version 99"),
        ({0x31: b"\x0a\0\0\x03"}, "cannot be read"),
    ],
    ids=["unfinished", "old", "unknown", "damaged"],
)
def test_a_chunk_that_we_cannot_use_is_named_and_kept(home, caplog, changes, complaint):
    bad = chunk_of(EAST, FLOOR) | {chunk_key(EAST, tag): value for tag, value in changes.items()}
    bad = {key: value for key, value in bad.items() if value}
    sim, _ = home.move_in(chunk_of(ORIGIN, FLOOR) | bad)
    assert not sim.game.set_block((20, -60, 4), "gold_block")
    assert "Chunk 1, 0 " in caplog.text
    assert complaint in caplog.text
    saved = home.exported()
    assert {key: value for key, value in saved.items() if key.startswith(chunk_key(EAST))} == bad


def test_an_unfinished_chunk_shows_the_ground_that_it_has(home):
    _, alex = home.move_in(chunk_of(EAST, FLOOR) | {chunk_key(EAST, 0x36): b"\1\0\0\0"})
    assert screen(alex).shows((20, -64, 4), "stone")


def test_the_rim_is_mentioned_once_and_neither_ejects_swimmers_nor_swallows_items(home, caplog):
    water = old_block("water", liquid_depth=Int(0))
    pond = FLOOR | {(4, y, 4): water for y in range(-63, -59)}
    rim = {}
    for pos in (EAST, ChunkPos(1, 1)):
        rim |= chunk_of(pos, pond) | {chunk_key(pos, 0x36): b"\1\0\0\0"}
    sim, alex = home.move_in(rim)
    alex.player.teleport((20.5, -63, 4.5))
    sim.entities.drop_item(ItemStack("diamond"), (28.5, -63, 12.5))
    sim.run(3)
    assert alex.player.position.y == -63
    assert caplog.text.count("has not finished generating") == 1

    sim, _ = home.restart()
    assert [entity.behaviour.stack for entity in sim.entities.snapshot()] == [ItemStack("diamond")]


@pytest.mark.parametrize(("dimension", "x"), [(0, 40.5), (1, 2000.5)], ids=["home", "nether"])
def test_a_player_from_the_game_finds_their_things_and_the_game_finds_ours(home, dimension, x):
    def index_key(name):
        return keys.player_index_key(str(offline_uuid(name)))

    lapis = Compound(Name=String("minecraft:dye"), Count=Byte(5), Damage=Short(4), Slot=Byte(0))
    untouched = {
        b"~local_player": nbt(PlayerLevel=Int(30)),
        index_key("Sam"): nbt(ServerId=String("player_server_77")),
        index_key("Eve"): nbt(ServerId=String("~local_player")),
    }
    sam = nbt(
        Pos=List[Float](map(Float, (40.5, -58.38, 0.5))),
        DimensionId=Int(dimension),
        Inventory=List[Compound]([lapis]),
        EnchantmentSeed=Int(5),
    )
    sim, _ = home.move_in(untouched | {b"player_server_77": sam})
    sam = sim.join("Sam")
    assert (screen(sam).slots[0], sam.player.position.x) == (("lapis_lazuli", 5), x)
    sim.join("Eve")

    saved = home.exported()
    assert saved.items() > untouched.items()
    sam = decode_nbt(saved[b"player_server_77"], Flavour.LITTLE_ENDIAN)
    assert (sam["DimensionId"], sam["EnchantmentSeed"]) == (0, 5)
    index = decode_nbt(saved[index_key("Alex")], Flavour.LITTLE_ENDIAN)
    assert b"Alex" in saved[index["ServerId"].encode()]
