"""A player whose client knows only what packets have told it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from wildrock.protocol import packets as p
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.inventory import Inventory, InventoryScreen
from wildrock.server.wire.items import item_to_wire
from wildrock.world import Vec3
from wildrock.world.tables import load_tables

tables = cache(load_tables)

# A place is a container and a slot in it, as requests name them.
BAG = [(p.ContainerId.HOTBAR if n < 9 else p.ContainerId.INVENTORY, n) for n in range(36)]
WORN = [(p.ContainerId.ARMOUR, n) for n in range(4)]
OFFHAND = (p.ContainerId.OFFHAND, 1)
CURSOR = (p.ContainerId.CURSOR, 0)
GRID = [(p.ContainerId.CRAFTING_INPUT, n) for n in range(28, 32)]
CREATED = (p.ContainerId.CREATED_OUTPUT, 50)
WINDOWS = {
    0: dict(enumerate(BAG)),
    119: {0: OFFHAND},
    120: dict(enumerate(WORN)),
    124: {0: CURSOR, **dict(enumerate(GRID, 28))},
}


def new_inventory():
    return Inventory(tables().items.max_stack)


def tally(stacks):
    totals = Counter()
    for stack in filter(None, stacks):
        totals[stack.name, stack.meta, stack.nbt] += stack.count
    return totals


@dataclass
class Client:
    slots: dict
    pending: dict
    creative_items: dict
    selected: int = 0

    def receive(self, packet):
        match packet:
            case p.InventoryContent():
                for number, place in WINDOWS[packet.window].items():
                    self._show(place, packet.items[number])
            case p.InventorySlot() if packet.window != p.WindowId.OFFHAND:
                self._show(WINDOWS[packet.window][packet.slot], packet.item)
            case p.MobEquipment():
                self.selected = packet.hotbar_slot
            case p.ItemStackResponse():
                for response in packet.responses:
                    request = self.pending.pop(response.request_id)
                    if response.status is p.StackStatus.OK:
                        self._replay(request)
                        self._correct(response)

    def _show(self, place, item):
        """Like the game, it overlooks a new stack id on an equal item outside the bag."""
        shown = self.slots.setdefault(place, p.NO_ITEM)
        if place in BAG or replace(shown, stack_id=item.stack_id) != item:
            self.slots[place] = item

    def _replay(self, request):
        """Responses give counts and ids. Which item went where, a client works out itself."""
        for action in request.actions:
            match action:
                case p.CraftCreativeAction():
                    self.slots[CREATED] = self.creative_items[action.creative_network_id]
                case p.TakeAction() | p.PlaceAction():
                    self.slots[place_of(action.destination)] = self.slots[place_of(action.source)]
                case p.SwapAction():
                    a, b = place_of(action.source), place_of(action.destination)
                    self.slots[a], self.slots[b] = self.slots[b], self.slots[a]
        self.slots.pop(CREATED, None)

    def _correct(self, response):
        for container in response.containers:
            for result in container.slots:
                place = (container.container.id, result.slot)
                item = replace(self.slots[place], count=result.count, stack_id=result.stack_id)
                self.slots[place] = item if result.count else p.NO_ITEM


def place_of(ref):
    return ref.container.id, ref.slot


class Player:
    """Owns a screen. Everything between it and the client goes through the codec."""

    runtime_id = 7
    position = Vec3(1.5, -60, -2.5)
    is_creative = False
    can_use_items = True

    def __init__(self, *stacks, protocol=NEWEST_PROTOCOL):
        self.version = tables().for_protocol(protocol)
        self.inventory = new_inventory()
        for slot, stack in enumerate(stacks):
            self.inventory[slot] = stack
        self.client = Client(slots={}, pending={}, creative_items={})
        self.sent, self.thrown = [], []
        self.last_request_id = 1
        self._codec = p.codec_for(protocol)
        self.screen = InventoryScreen(self.inventory, self.version, self)
        self.screen.send_all()
        self.sent.clear()

    def send(self, packet):
        self.sent.append(self._codec.decode(self._codec.encode(packet)))
        self.client.receive(self.sent[-1])

    def may_throw(self, stack):
        return True

    def throw(self, stack):
        self.thrown.append(stack)

    def at(self, place, stack_id=None):
        """Names a slot, by default with the stack id that the client knows."""
        if stack_id is None:
            stack_id = self.client.slots.get(place, p.NO_ITEM).stack_id or 0
        return p.SlotRef(p.ContainerName(place[0]), place[1], stack_id)

    def prepare(self, *actions):
        self.last_request_id -= 2
        request = p.StackRequest(self.last_request_id, actions)
        self.client.pending[request.id] = request
        return request

    def submit(self, *requests):
        """Returns whether each was granted."""
        start = len(self.sent)
        packet = self._codec.decode(self._codec.encode(p.ItemStackRequest(requests)))
        self.screen.handle_requests(packet)
        responses = self.sent[start].responses
        assert [r.request_id for r in responses] == [r.id for r in requests]
        return [response.status is p.StackStatus.OK for response in responses]

    def ask(self, *actions):
        return self.submit(self.prepare(*actions))[0]

    def move(self, count, source, destination):
        return self.ask(p.PlaceAction(count, self.at(source), self.at(destination)))

    def press_drop(self, slot, count, item=None):
        item = item or self.client.slots[BAG[slot]]
        gain = p.InventoryAction(
            source=p.ActionSource.WORLD,
            slot=0,
            old_item=p.NO_ITEM,
            new_item=replace(item, count=count),
        )
        loss = p.InventoryAction(
            source=p.ActionSource.CONTAINER, window=0, slot=slot, old_item=item, new_item=p.NO_ITEM
        )
        self.client.slots[BAG[slot % len(BAG)]] = p.NO_ITEM  # A guess that we must correct.
        self.screen.handle_transaction(p.NormalTransaction(actions=(gain, loss)))

    def assert_in_step(self):
        self.screen.flush()
        inventory = self.inventory
        actual = {
            **dict(zip(BAG, inventory, strict=True)),
            **dict(zip(WORN, inventory.armour, strict=True)),
            **dict(zip(GRID, inventory.grid, strict=True)),
            OFFHAND: inventory.offhand,
            CURSOR: inventory.cursor,
        }
        shown = {place: replace(item, stack_id=None) for place, item in self.client.slots.items()}
        assert shown == {place: item_to_wire(s, self.version) for place, s in actual.items()}
        assert self.client.selected == inventory.selected_slot
        ids = [item.stack_id for item in self.client.slots.values() if item.id]
        assert all(ids)
        assert len(set(ids)) == len(ids)
