"""The join as the retail game needs it, which bots do not check, through the real network code."""

import itertools
import logging
from uuid import UUID

import pytest
import trio

from tests.server.network.support import CLAIMED_UUID
from tests.server.support import (
    LiveGame,
    decode_strictly,
    enter,
    listen,
    load_world,
    near,
    screen_of,
)
from wildrock.entity import Damage
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.testing import Simulation
from wildrock.world.rules import GameMode

LOGIN = "NetworkSettings ServerToClientHandshake PlayStatus ResourcePacksInfo ResourcePackStack"
TABLES = """JigsawStructureData VoxelShapes StartGame ItemRegistry SyncActorProperty
    BiomeDefinitionList AvailableActorIdentifiers CreativeContent CraftingData"""
PLAYER_STATE = """UpdateAttributes UpdateAbilities UpdateAdventureSettings SetActorData
    InventoryContent MobEquipment PlayerList SetCommandsEnabled AvailableCommands SetTime"""
LAND = "ChunkRadiusUpdated NetworkChunkPublisherUpdate LevelChunk PlayStatus"
JOIN = f"{LOGIN} {TABLES} {PLAYER_STATE} {LAND}".split()

AIR, BEDROCK, PLAINS = -604749536, -173245189, 1


def kinds(packets):
    """The names of the packets, with each run of one kind as one."""
    return [name for name, _ in itertools.groupby(type(packet).__name__ for packet in packets)]


def all_of(client, kind):
    return [packet for packet in client.seen if isinstance(packet, kind)]


def only(client, kind):
    (packet,) = all_of(client, kind)
    return packet


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_the_join_has_the_order_and_contents_that_the_game_needs(
    sim, nursery, autojump_clock, protocol
):
    client = LiveGame(nursery, sim).connect("Alex", protocol=protocol)
    await client.log_in()
    await load_world(client, radius=200)

    assert kinds(client.seen) == JOIN
    check_login(client)
    check_start(client)
    check_tables(client)
    check_player_state(client)
    check_land(client)


def check_login(client):
    assert only(client, p.NetworkSettings).algorithm == 0
    assert [packet.status for packet in all_of(client, p.PlayStatus)] == [0, 3]
    packs = only(client, p.ResourcePacksInfo)
    assert (packs.world_template_id, packs.world_template_version) == (UUID(int=0), "0.0.0")


def check_start(client):
    jigsaws = decode_nbt(only(client, p.JigsawStructureData).data, Flavour.NETWORK)
    lists = ("processors", "template_pools", "jigsaws", "structure_sets")
    assert {name: list(tag) for name, tag in jigsaws.items()} == {name: [] for name in lists}
    assert client.codec.encode(only(client, p.VoxelShapes))[2:] == bytes(4)
    start = only(client, p.StartGame)
    assert start.position == near((0.5, -60 + 1.62, 0.5))
    assert start.block_ids_are_hashes
    assert start.server_authoritative_inventory
    assert start.server_authoritative_block_breaking
    assert (start.rewind_history_size, start.block_state_checksum) == (0, 0)
    assert start.base_game_version == "*"


def check_tables(client):
    item_counts = {2168: 1976, 2169: 1976, 2193: 2076, 2225: 2080}
    assert len(only(client, p.ItemRegistry).items) == item_counts[client.protocol]
    synced = (decode_nbt(s.data, Flavour.NETWORK) for s in all_of(client, p.SyncActorProperty))
    expected = [f"minecraft:{name}" for name in ("cat", "chicken", "cow", "egg", "pig", "wolf")]
    assert sorted(root["type"] for root in synced) == expected
    biomes = only(client, p.BiomeDefinitionList).biomes
    assert [biome.id for biome in biomes] == [0xFFFF] * (88 if client.protocol < 2193 else 89)
    actors = decode_nbt(only(client, p.AvailableActorIdentifiers).data, Flavour.NETWORK)
    assert {"minecraft:player", "minecraft:zombie"} <= {entry["id"] for entry in actors["idlist"]}
    creative = only(client, p.CreativeContent)
    assert creative.items
    assert {item.group_index for item in creative.items} == set(range(len(creative.groups)))
    crafting = only(client, p.CraftingData)
    numbers = [recipe.network_id for recipe in crafting.shaped + crafting.shapeless]
    assert len(set(numbers)) == len(numbers)
    assert {"furnace", "blast_furnace", "smoker"} <= {r.station for r in crafting.shapeless}


def check_player_state(client):
    shown, start = screen_of(client), only(client, p.StartGame)
    assert shown.me.attributes["minecraft:movement"] == pytest.approx(0.1)
    assert shown.me.health == 20
    for flag in (p.ActorFlag.BREATHING, p.ActorFlag.HAS_GRAVITY, p.ActorFlag.HAS_COLLISION):
        assert shown.me.has(flag)
    abilities = only(client, p.UpdateAbilities).abilities
    assert abilities.unique_id == start.unique_id
    assert abilities.layers[0].walk_speed == pytest.approx(0.1)
    assert {content.window for content in all_of(client, p.InventoryContent)} == {0, 119, 120, 124}
    (entry,) = only(client, p.PlayerList).entries
    assert (entry.uuid, entry.unique_id, entry.platform) == (CLAIMED_UUID, start.unique_id, 1)


def check_land(client):
    assert only(client, p.ChunkRadiusUpdated).radius == 5
    assert only(client, p.NetworkChunkPublisherUpdate) == p.NetworkChunkPublisherUpdate(
        (0, -60, 0), radius=80
    )
    chunks = all_of(client, p.LevelChunk)
    assert len({(chunk.x, chunk.z) for chunk in chunks}) == len(chunks) >= 50
    distances = [chunk.x**2 + chunk.z**2 for chunk in chunks]
    assert distances == sorted(distances)
    for chunk in chunks:
        assert (chunk.dimension, chunk.cache_enabled, chunk.biome_update) == (0, False, False)
        land = decode_strictly(chunk.payload, chunk.sub_chunk_count, client.protocol)
        assert (land.block(3, -64, 9), land.block(3, -60, 9)) == (BEDROCK, AIR)
        assert land.block(3, -61, 9) != AIR
        assert land.biome(3, -60, 9) == land.biome(3, 319, 9) == PLAINS


async def test_all_of_the_announced_area_is_delivered(nursery, autojump_clock):
    client = LiveGame(nursery, Simulation(view_distance=12)).connect("Alex")
    await client.log_in()
    await load_world(client, radius=11)
    await listen(client, 2)

    assert only(client, p.NetworkChunkPublisherUpdate).radius == 11 * 16
    assert not screen_of(client).missing_chunks()


async def make_a_commotion(sim, live, client):
    """Chat, move, fight and build beside the spawn, and be joined by new mobs, for ever."""
    player = live.player(client.name)
    for step in itertools.count():
        cow = sim.spawn("minecraft:cow", player.position + (1, 0, 0))
        hit = p.UseItemOnActor(target_runtime_id=cow.runtime_id, action=p.ActorAction.ATTACK)
        client.send(
            p.Text(kind=p.TextType.CHAT, message=f"Hello {step}"),
            p.PlayerAuthInput(position=(step % 5, -58.38, 2)),
            p.InventoryTransaction(transaction=hit),
        )
        player.hurt(Damage(0.1))
        sim.game.broadcast("News")
        sim.set_block((5, -60, 5), "stone" if step % 2 else "air")
        sim.game.level.time += 7
        await trio.sleep(0.1)
        cow.kill()


@pytest.fixture
async def busy(nursery, autojump_clock):
    sim = Simulation(spawn_delay=2000)
    live = LiveGame(nursery, sim)
    resident = live.connect("Sam")
    await enter(resident)
    nursery.start_soon(make_a_commotion, sim, live, resident)
    return live


async def test_a_slow_login_hears_nothing_of_the_game(busy, autojump_clock):
    client = busy.connect("Alex")
    receive = client.link.receive

    async def dawdle():
        await trio.sleep(1)
        return await receive()

    client.link.receive = dawdle
    await client.log_in()
    await client.expect(p.StartGame)

    assert kinds(client.seen) == JOIN[: JOIN.index("StartGame") + 1]


async def test_the_loading_screen_hears_only_what_keeps_its_world_true(busy, autojump_clock):
    client = busy.connect("Alex")
    await client.log_in()
    start = await load_world(client)
    await listen(client, 1)

    upkeep = (p.SetTime, p.UpdateBlock)
    before_the_land = JOIN[: JOIN.index("ChunkRadiusUpdated")]
    assert kinds(client.seen)[: len(before_the_land)] == before_the_land
    assert set(kinds(client.seen)) == {*JOIN, "UpdateBlock"}
    assert kinds(each for each in client.seen if not isinstance(each, upkeep))[-4:] == LAND.split()

    client.send(p.SetLocalPlayerAsInitialized(start.runtime_id))
    await listen(client, 1)
    seen = {shown.identifier for shown in screen_of(client).actors.values()}
    assert {"minecraft:player", "minecraft:cow"} <= seen


async def test_a_spectator_joins_in_another_mode_and_is_switched_after_the_spawn(
    nursery, autojump_clock
):
    client = LiveGame(nursery, Simulation(gamemode=GameMode.SPECTATOR)).connect("Alex")
    await client.log_in()
    start = await load_world(client)
    assert kinds(client.seen) == JOIN
    assert GameMode.SPECTATOR not in (start.game_mode, start.world_game_mode)

    client.send(p.SetLocalPlayerAsInitialized(start.runtime_id))
    await listen(client, 1)

    assert only(client, p.SetPlayerGameType).game_mode == GameMode.SPECTATOR
    assert {p.Ability.FLYING, p.Ability.NO_CLIP} <= screen_of(client).abilities


@pytest.fixture
async def loading(nursery, autojump_clock):
    """A client that has just been sent StartGame, by a server that waits 2 seconds."""
    client = LiveGame(nursery, Simulation(spawn_delay=2000)).connect("Alex")
    await client.log_in()
    await client.expect(p.StartGame)
    return client


async def assert_spawns_after(client, seconds):
    await listen(client, seconds - 0.2)
    assert p.PlayStatus(p.Status.PLAYER_SPAWN) not in client.seen
    await listen(client, 0.4)
    assert client.seen.count(p.PlayStatus(p.Status.PLAYER_SPAWN)) == 1


async def test_the_spawn_waits_from_the_opening_of_the_loading_screen(loading, autojump_clock):
    loading.send(p.RequestChunkRadius(4))
    await listen(loading, 1.5)
    loading.send(p.ServerboundLoadingScreen(p.LoadingScreen.START))
    await assert_spawns_after(loading, 2)


async def test_a_client_with_no_loading_screen_waits_from_its_radius(loading, autojump_clock):
    await listen(loading, 3)
    loading.send(p.RequestChunkRadius(4))
    await assert_spawns_after(loading, 2)


async def test_a_client_that_asks_for_no_radius_is_given_one(loading, autojump_clock):
    await assert_spawns_after(loading, 5 + 2)
    assert kinds(loading.seen) == JOIN


async def test_a_client_that_never_finishes_loading_is_seen_off(loading, autojump_clock):
    await listen(loading, 119)
    farewell = await loading.expect(p.Disconnect, timeout=2)
    assert farewell.message == "Loading the world took too long."


async def test_play_on_the_loading_screen_is_tolerated_and_does_nothing(loading, autojump_clock):
    own_id = only(loading, p.StartGame).runtime_id
    loading.send(
        p.SetLocalPlayerAsInitialized(own_id),
        p.Interact(p.InteractAction.MOUSE_OVER, 0),
        p.Respawn((0, 0, 0), p.RespawnState.CLIENT_READY, own_id),
        p.PlayerAuthInput(position=(900, 0, 900)),
        p.PlayerAction(own_id, p.PlayerActionType.PREDICT_DESTROY_BLOCK, (0, -61, 0)),
        p.Text(kind=p.TextType.CHAT, message="Am I in?"),
        p.RequestChunkRadius(4),
    )
    await loading.expect(p.PlayStatus)

    assert kinds(loading.seen) == JOIN
    assert screen_of(loading).shows((0, -61, 0), "grass_block")


async def test_a_fault_costs_one_log_line_and_so_does_an_ordinary_departure(
    sim, nursery, autojump_clock, caplog
):
    live = LiveGame(nursery, sim)
    faulty, witness = live.connect("Alex"), live.connect("Sam")
    await enter(faulty)
    await enter(witness)
    caplog.set_level(logging.INFO)

    faulty.send_payload(b"\x02\x09\xff")
    await listen(witness, 1)
    (line,) = caplog.messages
    assert line.startswith("Disconnected Alex at ")
    assert screen_of(witness).chat[-1] == "Alex left the game"

    await witness.link.aclose()
    await trio.sleep(1)
    assert caplog.messages[1:] == ["Sam left the game: the other end closed"]
