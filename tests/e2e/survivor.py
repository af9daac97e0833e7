"""A bedrock-protocol player who can craft and work windows, by what the server has sent alone."""

import itertools
import math
import time
from collections import Counter
from functools import cache

from tests.e2e.harness import Bot
from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.sight import EYE_HEIGHT, ITEM, point, vector
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.world.tables import load_tables

NOTHING = {"network_id": 0, "count": 0}
BAG, GRID = "hotbar_and_inventory", "crafting_input"
CREATED = ("creative_output", 50)
_OLD_ACTION_NUMBERS = {"place": 1, "consume": 5, "mine_block": 11, "craft_recipe": 12}
_GRIDS = {"inventory": (28, 2), "workbench": (32, 3)}
"""The first slot of each window's grid, and its width."""
# The game knows its tags without being told.
_TAG_ENDINGS = {
    "minecraft:planks": "_planks",
    "minecraft:stone_crafting_materials": ":cobblestone",
}


@cache
def _blocks_by_hash():
    tables = load_tables()
    hashes = tables.for_protocol(NEWEST_PROTOCOL).block_network_ids.tolist()
    last_first = reversed(list(enumerate(hashes)))
    return tables.blocks, {value: state_id for state_id, value in last_first}


class Survivor(Bot):
    """A place is a container's name and a slot's number, as in a stack request."""

    def __init__(self, *arguments, **options):
        self.window = None
        self._other_slots = {}
        self._requests = {}
        self._decoded = {}
        self._updated = {}
        super().__init__(*arguments, **options)

    # The land.

    def block(self, x, y, z):
        """The block state that it has been shown there."""
        chunk = (x // 16, z // 16)
        if chunk not in self._decoded:
            self.wait_until(lambda: chunk in self.sight.chunks, f"chunk {chunk}")
            self._decoded[chunk] = self.sight.decoded_chunk(*chunk)
        blocks, ids = _blocks_by_hash()
        return blocks[ids[self._updated.get((x, y, z)) or self._decoded[chunk].block(x, y, z)]]

    def wait_for_named_block(self, position, name):
        self.block(*position)
        self.wait_until(lambda: self.block(*position).name == name, f"{name} at {position}")

    def mine(self, position, ticks):
        self.break_block(position, ticks)
        self.wait_for_named_block(position, "minecraft:air")

    def gather(self, name, count):
        """Walk to dropped items of this kind until it has so many."""
        deadline = time.monotonic() + PATIENCE
        while self.sight.inventory[name] < count:
            assert time.monotonic() < deadline, f"it has only {self.sight.inventory}"
            actors = list(self.sight.actors.values())
            lying = [
                a.position for a in actors if (a.kind, a.name, a.removed) == (ITEM, name, False)
            ]
            here = self.sight.position
            x, y, z = min(lying, key=lambda at: math.dist(at, here), default=here)
            self.walk_to((math.floor(x) + 0.5, y, math.floor(z) + 0.5))

    def build(self, name, floor):
        """Place a block on another, and return where it stands."""
        x, y, z = floor
        self.place_on(floor, self.hold(name))
        self.wait_for_named_block((x, y + 1, z), name)
        return (x, y + 1, z)

    # The hands.

    def hold(self, name):
        """Turn to the hotbar slot that has this, and return its number."""
        slot = self.wait_for_item(name)
        self.send(
            "mob_equipment",
            runtime_entity_id=self.sight.runtime_id,
            item=self.sight.slots[slot],
            slot=slot,
            selected_slot=slot,
            window_id="inventory",
        )
        return slot

    def eat(self, name, ticks=32):
        slot = self.hold(name)
        self.throw(slot)  # The same click.
        for _ in range(ticks):
            self.walk_to(self.sight.position)
        self.throw(slot)

    def release(self, slot):
        x, y, z = self.sight.position
        eyes = vector((x, y + EYE_HEIGHT, z))
        self._transact("item_release", slot, {"action_type": "release", "head_pos": eyes})

    def wear_of(self, name):
        """What the server answers to the request that goes with mining."""
        slot = self.wait_for_item(name)
        stack_id = self.sight.slots[slot]["stack_id"]
        mining = {"hotbar_slot": slot, "predicted_durability": 0, "network_id": stack_id}
        response = self._submit([("mine_block", mining)])
        return response["containers"][0]["slots"][0]["durability_correction"]

    # Windows.

    def open(self, position=None):
        """A block's window, or else its own. Returns the kind that came up."""
        since = self.mark()
        if position:
            self.place_on(position, 0)
        else:
            me = self.sight.runtime_id
            self.send(
                "interact", action_id="open_inventory", target_entity_id=me, has_position=False
            )
        opened = self.expect("container_open", since=since)
        self.catch_up()
        return opened["window_type"]

    def close(self):
        since, window = self.mark(), self.window
        self.send("container_close", server=False, **window)
        self.expect("container_close", lambda p: p["window_id"] == window["window_id"], since=since)

    def sees(self, place):
        item = self._item(place)
        return (self.sight.item_names[item["network_id"]], item["count"]) if item["count"] else None

    def find(self, name):
        return BAG, self.wait_for_item(name)

    def move(self, count, source, destination):
        self._submit([self._placing(count, source, destination)])

    def free_place(self):
        return BAG, [item["network_id"] for item in self.sight.slots].index(0)

    def craft(self, name, times=1):
        """Lay out a recipe for this in the open window's grid, and take what it makes."""
        first, side = _GRIDS[self.window["window_type"]]
        recipe, sources = self._choose_recipe(name, times)
        width = recipe["width"]
        cells = {n: (GRID, first + n // width * side + n % width) for n in sources}
        for n, source in sources.items():
            self.move(times, source, cells[n])
        (product,) = recipe["output"]
        self._other_slots[CREATED] = product | {"stack_id": 0}
        self._submit(
            [
                (
                    "craft_recipe",
                    {"recipe_network_id": recipe["network_id"], "times_crafted": times},
                ),
                *(("consume", {"count": times, "source": self._ref(at)}) for at in cells.values()),
                self._placing(product["count"] * times, CREATED, self.free_place()),
            ]
        )

    def _choose_recipe(self, name, times):
        """One that it can afford, and where each of its cells' items is to come from."""
        for recipe in self.expect("crafting_data")["shaped_recipes"]:
            if self.sight.item_names[recipe["output"][0]["network_id"]] == name:
                cells = {n: c for n, c in enumerate(recipe["input"]) if c["type"] == "valid"}
                sources = {n: self._source_of(cell) for n, cell in cells.items()}
                needs = Counter(sources.values())
                if all(at and self.sees(at)[1] >= count * times for at, count in needs.items()):
                    return recipe, sources
        raise AssertionError(f"no recipe makes {name} from {self.sight.inventory}")

    def _source_of(self, cell):
        ending = cell.get("name") or _TAG_ENDINGS.get(cell["tag"], cell["tag"])
        return next(
            (self.find(name) for name in self.sight.inventory if name.endswith(ending)), None
        )

    def _placing(self, count, source, destination):
        places = {"source": self._ref(source), "destination": self._ref(destination)}
        return "place", {"count": count, **places}

    def _ref(self, place):
        stack_id = self._item(place).get("stack_id") or 0
        return {"slot_type": {"container_id": place[0]}, "slot": place[1], "stack_id": stack_id}

    def _submit(self, steps):
        number, since = next(self._request_ids), self.mark()
        self._requests[number] = actions = [
            {"type_id": kind, "legacy_type_id": _OLD_ACTION_NUMBERS[kind], **fields}
            for kind, fields in steps
        ]
        request = {"request_id": number, "actions": actions, "custom_names": []}
        self.send("item_stack_request", requests=[request | {"cause": "chat_public"}])
        (response,) = self.expect("item_stack_response", since=since)["responses"]
        assert (response["request_id"], response["status"]) == (number, "ok"), actions
        return response

    # What it knows of its slots.

    def _item(self, place):
        if place[0] == BAG:
            return self.sight.slots[place[1]]
        return self._other_slots.get(_known_as(place), NOTHING)

    def _put(self, place, item):
        if place[0] == BAG:
            self.sight.slots[place[1]] = item
        else:
            self._other_slots[_known_as(place)] = item

    def _note(self, kind, data):
        window_id = self.window and self.window["window_id"]
        match kind, data:
            case "container_open", _:
                self.window = {key: data[key] for key in ("window_id", "window_type")}
            case "container_close", _:
                self.window, self._other_slots = None, {}
            case "inventory_content", {"window_id": shown} if shown == window_id != "inventory":
                self._other_slots |= dict(enumerate(data["input"]))
            case "inventory_slot", {"window_id": shown} if shown == window_id != "inventory":
                self._other_slots[data["slot"]] = data["item"]
            case "item_stack_response", {"responses": [{"status": "ok"} as response]}:
                self._believe(response)
            case "update_block", {"layer": 0, "block_runtime_id": unsigned}:
                self._updated[point(data["position"])] = (unsigned + 2**31) % 2**32 - 2**31
        super()._note(kind, data)

    def _believe(self, response):
        """Which item went where it works out itself. The counts and ids are the server's."""
        for action in self._requests.pop(response["request_id"]):
            if "destination" in action:
                self._put(_place_of(action["destination"]), self._item(_place_of(action["source"])))
        for container in response["containers"]:
            for slot in container["slots"]:
                place = _place_of(container | slot)
                told = {"count": slot["count"], "stack_id": slot.get("item_stack_id")}
                self._put(place, self._item(place) | told if slot["count"] else NOTHING)


def _place_of(ref):
    container = ref["slot_type"]["container_id"]
    return BAG if container == "hotbar" else container, ref["slot"]


def _known_as(place):
    """The slots of a block's window go by their numbers, whatever a request calls them."""
    return place if place[0] in (GRID, CREATED[0]) else place[1]


def around(centre, radius):
    """The columns near a point, nearest first."""
    x, z = math.floor(centre[0]), math.floor(centre[2])
    steps = itertools.product(range(-radius, radius + 1), repeat=2)
    return [(x + i, z + k) for i, k in sorted(steps, key=lambda step: math.hypot(*step))]


def teleport(server, bot, block):
    x, y, z = block
    feet = (x + 0.5, y, z + 0.5)
    server.command(f"tp {bot.name} {x + 0.5} {y} {z + 0.5}", expect="Teleported")
    bot.wait_until(lambda: math.dist(bot.sight.position, feet) < 0.01, "arriving")
    bot.walk_to(bot.sight.position)
