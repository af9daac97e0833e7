"""A player whose client knows only what packets have told it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache

from tests.server.support import tables
from wildrock.protocol import packets as p
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.inventory import Inventory, InventoryScreen, slots
from wildrock.server.wire.items import item_to_wire
from wildrock.server.wire.tables import crafting_data
from wildrock.world import ItemStack, Vec3
from wildrock.world.item_nbt import with_damage

# A place is a container and a slot in it, as requests name them.
BAG = [(p.ContainerId.HOTBAR if n < 9 else p.ContainerId.INVENTORY, n) for n in range(36)]
WORN = [(p.ContainerId.ARMOUR, n) for n in range(4)]
OFFHAND = (p.ContainerId.OFFHAND, 1)
CURSOR = (p.ContainerId.CURSOR, 0)
GRID = [(p.ContainerId.CRAFTING_INPUT, n) for n in range(28, 32)]
TABLE = [(p.ContainerId.CRAFTING_INPUT, n) for n in range(32, 41)]
PAYMENT = [(p.ContainerId.TRADE_PAYMENT_A, 4), (p.ContainerId.TRADE_PAYMENT_B, 5)]
CHEST = [(p.ContainerId.LEVEL_ENTITY, n) for n in range(54)]
INGREDIENT = (p.ContainerId.FURNACE_INGREDIENT, 0)
FUEL = (p.ContainerId.FURNACE_FUEL, 1)
RESULT = (p.ContainerId.FURNACE_RESULT, 2)
CREATED = (p.ContainerId.CREATED_OUTPUT, 50)
WINDOWS = {
    0: dict(enumerate(BAG)),
    119: {0: OFFHAND},
    120: dict(enumerate(WORN)),
    124: {0: CURSOR, **dict(enumerate(PAYMENT, 4)), **dict(enumerate(GRID + TABLE, 28))},
}
_OWN_CONTAINERS = {place[0] for places in WINDOWS.values() for place in places.values()}


def new_inventory():
    return Inventory(tables().items.max_stack)


def tally(stacks):
    totals = Counter()
    for stack in filter(None, stacks):
        totals[stack.name, stack.meta, stack.nbt] += stack.count
    return totals


@cache
def recipes(protocol):
    """What CraftingData offers at a crafting table, by id."""
    data = crafting_data(tables().for_protocol(protocol))
    offered = (r for r in data.shaped + data.shapeless if r.station == "crafting_table")
    return {r.id.removeprefix("minecraft:"): r for r in offered} | {"repair": data.multi[0]}


def known_as(place):
    """A slot of an open window has several names, and the client keeps it under one."""
    return place if place[0] in _OWN_CONTAINERS or place == CREATED else CHEST[place[1] % 54]


def place_of(ref):
    return known_as((ref.container.id, ref.slot))


@dataclass
class Client:
    slots: dict = field(default_factory=dict)
    pending: dict = field(default_factory=dict)
    creative_items: dict = field(default_factory=dict)
    results: dict = field(default_factory=dict)
    """What it expects of each recipe."""
    gauges: dict = field(default_factory=dict)
    window: p.ContainerOpen | None = None
    selected: int = 0

    def receive(self, packet):
        match packet:
            case p.InventoryContent():
                for number, place in self._places(packet.window).items():
                    if number < len(packet.items):
                        self._show(place, packet.items[number])
            case p.InventorySlot() if packet.window != p.WindowId.OFFHAND:
                self._show(self._places(packet.window)[packet.slot], packet.item)
            case p.MobEquipment():
                self.selected = packet.hotbar_slot
            case p.ContainerOpen():
                assert self.window is None, "a second window crashes the game"
                self.window = packet
            case p.UpdateTrade():
                self.window = packet
            case p.ContainerClose() if self.window and packet.window == self.window.window:
                self.window, self.gauges = None, {}
                self.slots = {at: item for at, item in self.slots.items() if at not in CHEST}
            case p.ContainerSetData():
                assert packet.window == self.window.window
                self.gauges[packet.key] = packet.value
            case p.ItemStackResponse():
                for response in packet.responses:
                    request = self.pending.pop(response.request_id)
                    if response.status is p.StackStatus.OK:
                        self._replay(request)
                        self._correct(response)

    def _places(self, window):
        assert window in WINDOWS or window == self.window.window
        return WINDOWS.get(window) or dict(enumerate(CHEST))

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
                case p.CraftRecipeAction() | p.AutoCraftRecipeAction():
                    results = self.results[action.recipe_network_id]
                    self.slots[CREATED] = results[0]
                case p.CreateAction():
                    self.slots[CREATED] = results[action.result_index]
                case p.TakeAction() | p.PlaceAction():
                    self.slots[place_of(action.destination)] = self.slots[place_of(action.source)]
                case p.SwapAction():
                    a, b = place_of(action.source), place_of(action.destination)
                    self.slots[a], self.slots[b] = self.slots[b], self.slots[a]
        self.slots.pop(CREATED, None)

    def _correct(self, response):
        for container in response.containers:
            for result in container.slots:
                place = known_as((container.container.id, result.slot))
                item = self.slots[place]
                if result.count and item.id:
                    tagged = ItemStack("any", nbt=item.extra.nbt)
                    nbt = with_damage(tagged, result.durability_correction).nbt
                    item = replace(item, extra=replace(item.extra, nbt=nbt))
                    self.slots[place] = replace(item, count=result.count, stack_id=result.stack_id)
                else:
                    self.slots[place] = p.NO_ITEM


class Hands:
    """Phrases requests as the game does. A subclass has `submit`, and the server's side."""

    def __init__(self, protocol):
        self.protocol = protocol
        self.version = tables().for_protocol(protocol)
        self.client = Client()
        self.last_request_id = 1

    def sees(self, place):
        item = self.client.slots[known_as(place)]
        name = self.version.item_names[item.id].removeprefix("minecraft:") if item.id else None
        return (name, item.count) if name else None

    def at(self, place, stack_id=None):
        """Names a slot, by default with the stack id that the client knows."""
        if stack_id is None:
            stack_id = self.client.slots.get(known_as(place), p.NO_ITEM).stack_id or 0
        return p.SlotRef(p.ContainerName(place[0]), place[1], stack_id)

    def prepare(self, *actions):
        self.last_request_id -= 2
        request = p.StackRequest(self.last_request_id, actions)
        self.client.pending[request.id] = request
        return request

    def ask(self, *actions):
        return self.submit(self.prepare(*actions))[0]

    def move(self, count, source, destination):
        return self.ask(p.PlaceAction(count, self.at(source), self.at(destination)))

    def crafting(self, name, consume, take, *, times=1, auto=False):
        """The actions of a craft. `consume` and each of `take` give a count for each place."""
        recipe = recipes(self.protocol)[name]
        number, created = recipe.network_id, self.at(CREATED, self.last_request_id - 2)
        results = getattr(recipe, "results", None) or [self.client.slots[next(iter(consume))]]
        self.client.results[number] = [
            p.Item(r.id, r.count, r.meta, None, r.block_id, r.extra) for r in results
        ]
        actions = [
            p.AutoCraftRecipeAction(number, times, ())
            if auto
            else p.CraftRecipeAction(number, times),
            p.CraftResultsAction((), times),
            *(p.ConsumeAction(count, self.at(place)) for place, count in consume.items()),
        ]
        for index, places in enumerate(take):
            actions += [p.CreateAction(index)] * (len(results) > 1)
            actions += [p.PlaceAction(n, created, self.at(place)) for place, n in places.items()]
        return actions

    def craft(self, name, consume, *take, **options):
        return self.ask(*self.crafting(name, consume, take, **options))

    def assert_in_step(self):
        inventory, window = self.inventory, self.screen.window
        actual = {
            **dict(zip(BAG, inventory, strict=True)),
            **dict(zip(WORN, inventory.armour, strict=True)),
            **dict(zip(GRID, inventory.grid, strict=True)),
            **dict(zip(TABLE, inventory.table_grid, strict=True)),
            **dict(zip(PAYMENT, map(inventory.stack_at, slots.PAYMENT), strict=True)),
            **dict(zip(CHEST, window.stacks if window else (), strict=False)),
            OFFHAND: inventory.offhand,
            CURSOR: inventory.cursor,
        }
        shown = {place: replace(item, stack_id=None) for place, item in self.client.slots.items()}
        assert shown == {place: item_to_wire(s, self.version) for place, s in actual.items()}
        assert self.client.selected == inventory.selected_slot
        ids = [item.stack_id for item in self.client.slots.values() if item.id]
        assert all(ids)
        assert len(set(ids)) == len(ids)


class Player(Hands):
    """Owns a screen. Everything between it and the client goes through the codec."""

    runtime_id = 7
    position = Vec3(1.5, -60, -2.5)
    is_creative = False
    can_use_items = True

    def __init__(self, *stacks, protocol=NEWEST_PROTOCOL):
        super().__init__(protocol)
        self.inventory = new_inventory()
        for slot, stack in enumerate(stacks):
            self.inventory[slot] = stack
        self.sent, self.thrown = [], []
        self._codec = p.codec_for(protocol)
        self.screen = InventoryScreen(self.inventory, self.version, self, tables().items)
        self.screen.send_all()
        self.sent.clear()

    def send(self, packet):
        self.sent.append(self._codec.decode(self._codec.encode(packet)))
        self.client.receive(self.sent[-1])

    def may_craft(self, stack):
        return True

    def may_throw(self, stack):
        return True

    def throw(self, stack):
        self.thrown.append(stack)

    def submit(self, *requests):
        """Returns whether each was granted."""
        start = len(self.sent)
        packet = self._codec.decode(self._codec.encode(p.ItemStackRequest(requests)))
        self.screen.handle_requests(packet)
        responses = self.sent[start].responses
        assert [r.request_id for r in responses] == [r.id for r in requests]
        return [response.status is p.StackStatus.OK for response in responses]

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
        super().assert_in_step()
