"""What a client would show after a stream of packets, and a game behind the real network code."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

import pytest
import trio

from tests.server.network.support import GameClient, MemoryLink
from tests.world.chunk_decoder import decode_chunk
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.server.clock import TICK_SECONDS
from wildrock.server.network import Gateway
from wildrock.world import Vec3
from wildrock.world.tables import load_tables

EYES = (0.0, 1.62, 0.0)
MOVE_OFFSETS = {
    "minecraft:player": 1.621,
    "minecraft:item": 0.125,
    "minecraft:tnt": 0.49,
    "minecraft:falling_block": 0.49,
}
_SLOW_TO_DECODE = {p.CreativeContent.ID, p.CraftingData.ID, p.ItemRegistry.ID}
_ABOUT_AN_ACTOR = (p.ActorEvent, p.Animate, p.MobArmorEquipment, p.SetActorMotion)

tables = cache(load_tables)


def block_id(name, protocol):
    return int(tables().for_protocol(protocol).block_network_ids[tables().blocks.state(name).id])


@cache
def _known_ids(protocol):
    version = tables().for_protocol(protocol)
    return frozenset(version.block_network_ids.tolist()), version.biome_ids


@cache
def decode_strictly(payload, sub_chunk_count, protocol):
    blocks, biomes = _known_ids(protocol)
    return decode_chunk(payload, sub_chunk_count, known_blocks=blocks, known_biomes=biomes)


@dataclass
class Shown:
    identifier: str
    position: Vec3
    metadata: dict = field(default_factory=dict)
    attributes: dict = field(default_factory=dict)
    effects: dict = field(default_factory=dict)
    held: str | None = None

    def has(self, flag):
        return bool(self.metadata[p.MetadataKey.FLAGS] >> flag & 1)

    @property
    def health(self):
        return self.attributes["minecraft:health"]


class Screen:
    """Fails at the first packet that a client could make no sense of."""

    def __init__(self, protocol):
        self.protocol = protocol
        self.me = None
        self.actors = {}
        self.listed = {}
        self.chunks = {}
        # These two hold only what came after its chunk.
        self.liquids = {}
        self.block_entities = {}
        self.slots = {}
        self.chat = []
        self.abilities = frozenset()
        self._own_id = None
        self._circle = None
        self._changed_blocks = {}

    def block(self, x, y, z):
        chunk = self.chunks[x >> 4, z >> 4]
        decoded = decode_strictly(chunk.payload, chunk.sub_chunk_count, self.protocol)
        return self._changed_blocks[chunk.x, chunk.z].get((x, y, z), decoded.block(x, y, z))

    def shows(self, pos, name):
        return self.block(*pos) == block_id(name, self.protocol)

    def missing_chunks(self):
        """Those of the announced circle that have not come."""
        x, z, radius = self._circle
        span = range(-radius, radius + 1)
        circle = {(x + i, z + k) for i in span for k in span if i * i + k * k <= radius * radius}
        return circle - self.chunks.keys()

    def take(self, packet):
        self._take_land(packet)
        self._take_arrivals(packet)
        self._take_changes(packet)
        match packet:
            case p.Text():
                sender = f"<{packet.sender}> " if packet.sender else ""
                self.chat.append(sender + packet.message)
            case p.UpdateAbilities():
                self.abilities = packet.abilities.layers[0].granted
            case p.InventoryContent(window=p.WindowId.INVENTORY):
                self.slots = {n: self._stack(item) for n, item in enumerate(packet.items)}
            case p.InventorySlot(window=p.WindowId.INVENTORY):
                self.slots[packet.slot] = self._stack(packet.item)

    def _take_land(self, packet):
        match packet:
            case p.NetworkChunkPublisherUpdate(position=(x, _, z)):
                self._circle = (x >> 4, z >> 4, packet.radius // 16)
                self.chunks = {at: c for at, c in self.chunks.items() if self._in_circle(*at)}
            case p.LevelChunk():
                assert self._in_circle(packet.x, packet.z)
                self.chunks[packet.x, packet.z] = packet
                self._changed_blocks[packet.x, packet.z] = {}
            case p.UpdateBlock(position=(x, y, z), layer=1):
                assert (x >> 4, z >> 4) in self.chunks
                self.liquids[x, y, z] = packet.block_id
            case p.BlockActorData(position=(x, y, z)):
                assert (x >> 4, z >> 4) in self.chunks
                self.block_entities[x, y, z] = decode_nbt(packet.data, Flavour.NETWORK)
            case p.UpdateBlock(position=(x, y, z)):
                assert (x >> 4, z >> 4) in self.chunks
                self._changed_blocks[x >> 4, z >> 4][x, y, z] = packet.block_id

    def _take_arrivals(self, packet):
        match packet:
            case p.StartGame():
                self._own_id = packet.runtime_id
                self.me = Shown("minecraft:player", Vec3(*packet.position) - EYES)
            case p.PlayerList():
                for entry in packet.entries:
                    if isinstance(entry, p.PlayerListRemove):
                        del self.listed[entry.uuid]
                    else:
                        assert entry.uuid not in self.listed
                        self.listed[entry.uuid] = entry.name
            case p.AddPlayer():
                assert self.listed[packet.uuid] == packet.name
                self._add(packet, "minecraft:player")
            case p.AddItemActor():
                self._add(packet, "minecraft:item")
            case p.AddActor():
                self._add(packet, packet.identifier)
            case p.RemoveActor():
                del self.actors[packet.unique_id]

    def _take_changes(self, packet):
        match packet:
            case p.MoveActorAbsolute():
                shown = self.actors[packet.runtime_id]
                lift = MOVE_OFFSETS.get(shown.identifier, 0)
                shown.position = Vec3(*packet.position) - (0, lift, 0)
            case p.MovePlayer():
                assert packet.runtime_id == self._own_id
                self.me.position = Vec3(*packet.position) - EYES
            case p.SetActorData():
                self._subject(packet).metadata.update(packet.metadata)
            case p.UpdateAttributes():
                self._subject(packet).attributes.update(
                    {a.name: a.value for a in packet.attributes}
                )
            case p.MobEffect(operation=p.EffectOperation.REMOVE):
                del self._subject(packet).effects[packet.effect_id]
            case p.MobEffect():
                self._subject(packet).effects[packet.effect_id] = packet.amplifier + 1
            case p.MobEquipment(window=p.WindowId.INVENTORY):
                stack = self._stack(packet.item)
                self._subject(packet).held = stack and stack[0]
            case _ if isinstance(packet, _ABOUT_AN_ACTOR):
                self._subject(packet)

    def _in_circle(self, x, z):
        centre_x, centre_z, radius = self._circle
        return (x - centre_x) ** 2 + (z - centre_z) ** 2 < (radius + 0.5) ** 2

    def _add(self, packet, identifier):
        assert packet.runtime_id not in {self._own_id, *self.actors}
        position = Vec3(*packet.position)
        assert position.chunk in self.chunks
        self.actors[packet.runtime_id] = Shown(identifier, position, dict(packet.metadata))

    def _subject(self, packet):
        return self.me if packet.runtime_id == self._own_id else self.actors[packet.runtime_id]

    def _stack(self, item):
        names = tables().for_protocol(self.protocol).item_names
        return (names[item.id].removeprefix("minecraft:"), item.count) if item.id else None


def screen(bot):
    """What a bot's client shows by now. Its `raw` must never have been cleared."""
    shown, taken = getattr(bot, "screen_so_far", (Screen(bot.protocol), 0))
    for data in bot.raw[taken:]:
        if p.packet_id(data) not in _SLOW_TO_DECODE:
            shown.take(p.codec_for(bot.protocol).decode(data))
    bot.screen_so_far = (shown, len(bot.raw))
    return shown


def near(position, tolerance=0.002):
    return pytest.approx(tuple(position), abs=tolerance)


def name_at(sim, pos):
    return sim.game.get_block(pos).name.removeprefix("minecraft:")


def items_on_the_ground(sim):
    """How many there are of each, by its short name."""
    totals = Counter()
    for entity in sim.entities.snapshot():
        if entity.identifier == "minecraft:item":
            stack = entity.behaviour.stack
            totals[stack.name.removeprefix("minecraft:")] += stack.count
    return totals


def fall(sim, bot, blocks):
    """Move a bot straight down, half a block a tick."""
    for _ in range(round(blocks * 2)):
        bot.position -= (0, 0.5, 0)
        sim.run()


def drop_from_hotbar(bot, count):
    """Press the drop key on the first slot."""
    name = f"minecraft:{screen(bot).slots[0][0]}"
    item = p.Item(tables().for_protocol(bot.protocol).item_ids[name], count)
    actions = (
        p.InventoryAction(source=p.ActionSource.WORLD, slot=0, old_item=p.NO_ITEM, new_item=item),
        p.InventoryAction(
            source=p.ActionSource.CONTAINER, window=0, slot=0, old_item=item, new_item=p.NO_ITEM
        ),
    )
    bot.send(p.InventoryTransaction(transaction=p.NormalTransaction(actions=actions)))


class LiveGame:
    """A simulation's game behind a Gateway, ticking on trio's clock. Use no Bot with it."""

    def __init__(self, nursery, sim):
        self.game = sim.game
        self.gateway = Gateway(sim.game.settings)
        self._nursery = nursery
        nursery.start_soon(self.gateway.run)
        nursery.start_soon(self._tick)

    def connect(self, name, **options):
        ours, theirs = MemoryLink.pair()
        self._nursery.start_soon(self.gateway.handle, ours)
        return GameClient(theirs, name, **options)

    def player(self, name):
        return next(player for player in self.game.roster.players if player.name == name)

    async def _tick(self):
        while True:
            self.gateway.post(self.game.tick(self.gateway.take_inbox()))
            await trio.sleep(TICK_SECONDS)


async def load_world(client, radius=8):
    """After the login, do as the game does until it is told to spawn. Returns the StartGame."""
    start = await client.expect(p.StartGame)
    client.send(p.RequestChunkRadius(radius), p.ServerboundLoadingScreen(p.LoadingScreen.START))
    await client.expect(p.PlayStatus)
    return start


async def enter(client):
    await client.log_in()
    start = await load_world(client)
    client.send(p.SetLocalPlayerAsInitialized(start.runtime_id))
    await client.expect(p.Text)


async def listen(client, seconds):
    with trio.move_on_after(seconds):
        while True:
            await client.receive()


def screen_of(client):
    shown = Screen(client.protocol)
    for packet in client.seen:
        shown.take(packet)
    return shown
