"""A bot in the real game that can work a window."""

from tests.server.inventory.support import Hands
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.world import BlockPos, ItemStack

HERE, EAST, WEST = BlockPos(0, -60, 3), BlockPos(1, -60, 3), BlockPos(-1, -60, 3)
"""Side by side, and the last in another chunk."""
_ABOUT_SLOTS = {
    kind.ID
    for kind in (
        p.ContainerClose,
        p.ContainerOpen,
        p.ContainerSetData,
        p.InventoryContent,
        p.InventorySlot,
        p.ItemStackResponse,
        p.UpdateTrade,
    )
}


class Visitor(Hands):
    def __init__(self, sim, name="Alex", *stacks, at=(0.5, -60, 0.5), **options):
        self.sim, self.bot = sim, sim.join(name, at=at, **options)
        super().__init__(self.bot.protocol)
        self.player = self.bot.player
        self.inventory, self.screen = self.player.inventory, self.player.screen
        self.granted = {}
        self._read = 0
        for stack in stacks:
            self.inventory.add(stack)
        self.wait()

    def wait(self, ticks=1):
        self.sim.run(ticks)
        self.catch_up()

    def catch_up(self):
        unread, self._read = self.bot.raw[self._read :], len(self.bot.raw)
        for data in (data for data in unread if p.packet_id(data) in _ABOUT_SLOTS):
            packet = p.codec_for(self.protocol).decode(data)
            self.client.receive(packet)
            if isinstance(packet, p.ContainerClose) and packet.by_server:
                self.bot.send(p.ContainerClose(packet.window, packet.kind))
            for response in getattr(packet, "responses", ()):
                self.granted[response.request_id] = response.status is p.StackStatus.OK

    def open(self, pos):
        """Returns the kind of window that came up, if any."""
        self.bot.click_block(pos)
        self.wait(2)
        return self.client.window and self.client.window.kind

    def close(self):
        self.bot.send(p.ContainerClose(self.client.window.window, self.client.window.kind))
        self.wait()

    def post(self, *requests):
        self.bot.send(p.ItemStackRequest(requests))

    def submit(self, *requests):
        self.post(*requests)
        self.wait()
        return [self.granted[request.id] for request in requests]

    def assert_in_step(self):
        self.catch_up()
        super().assert_in_step()
        assert (self.client.window is None) == (self.screen.window is None)

    def lids(self):
        return [(BlockPos(*e.position), e.data) for e in self.bot.received(p.BlockEvent)]

    def heard(self, word):
        return [e.sound for e in self.bot.received(p.LevelSoundEvent) if word in e.sound]


def stock(sim, pos, block, *stacks):
    sim.set_block(pos, block)
    sim.game.containers.at(pos).apply(dict(enumerate(stacks)))


def saved_items(sim, pos):
    """What the block entity says, by slot."""
    return {
        int(entry["Slot"]): ItemStack(str(entry["Name"]), int(entry["Count"]))
        for entry in sim.game.world.get_block_entity(pos)["Items"]
    }


def saved_bytes(sim, pos):
    return encode_nbt(sim.game.world.get_block_entity(pos), Flavour.LITTLE_ENDIAN)
