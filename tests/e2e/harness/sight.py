"""The game as one bot knows it, from the packets that it was sent and nothing else."""

import base64
from collections import Counter
from dataclasses import dataclass, field

from tests.world.chunk_decoder import decode_chunk

EYE_HEIGHT = 1.62
PLAYER, ITEM = "minecraft:player", "minecraft:item"
_MOVE_OFFSETS = {PLAYER: EYE_HEIGHT, ITEM: 0.125}


def point(vector, lowered=0.0):
    return (vector["x"], vector["y"] - lowered, vector["z"])


def vector(point):
    return dict(zip("xyz", point, strict=True))


@dataclass
class SeenActor:
    runtime_id: int
    kind: str
    name: str
    """Its name tag, or for a dropped item that item's name."""
    trail: list[tuple[float, float, float]] = field(repr=False)
    """Everywhere that its feet have been."""
    events: list[str] = field(default_factory=list)
    removed: bool = False

    @property
    def position(self):
        return self.trail[-1]

    @property
    def dead(self):
        return "death_animation" in self.events


class Sight:
    def __init__(self):
        self.runtime_id = None
        self.position = None
        """Of the feet, as of the last teleport or the end of the last walk."""
        self.health = None
        self.actors = {}
        """By runtime id. Those that have been removed stay, so that no test can miss one."""
        self.item_names = {}
        self.slots = []
        self.chunks = {}
        self._changed_blocks = {}

    @property
    def inventory(self):
        """How many of each item, by the names that the server's registry gave their ids."""
        counts = Counter()
        for item in self.slots:
            if item["network_id"]:
                counts[self.item_names[item["network_id"]]] += item["count"]
        return counts

    def block(self, x, y, z):
        """The signed hash of a block."""
        changed = self._changed_blocks.get((x // 16, z // 16), {})
        return changed.get((x, y, z)) or self.decoded_chunk(x // 16, z // 16).block(x, y, z)

    def decoded_chunk(self, x, z):
        packet = self.chunks[x, z]
        return decode_chunk(base64.b64decode(packet["payload"]), packet["sub_chunk_count"])

    def note(self, kind, data):
        match kind, data:
            case "start_game", {"runtime_entity_id": runtime_id, "player_position": eyes}:
                self.runtime_id, self.position = runtime_id, point(eyes, EYE_HEIGHT)
            case "move_player", {"runtime_id": self.runtime_id, "position": eyes}:
                self.position = point(eyes, EYE_HEIGHT)
            case "arrived", eyes:
                self.position = point(eyes, EYE_HEIGHT)
            case "update_attributes", {"runtime_entity_id": self.runtime_id}:
                values = {each["name"]: each["current"] for each in data["attributes"]}
                self.health = values.get("minecraft:health", self.health)
            case "item_registry", {"itemstates": items}:
                self.item_names = {item["runtime_id"]: item["name"] for item in items}
            case "inventory_content", {"window_id": "inventory", "input": items}:
                self.slots = list(items)
            case "inventory_slot", {"window_id": "inventory", "slot": slot, "item": item}:
                self.slots[slot] = item
            case "level_chunk", {"x": x, "z": z}:
                self.chunks[x, z], self._changed_blocks[x, z] = data, {}
            case "update_block", {"position": at, "block_runtime_id": unsigned, "layer": 0}:
                signed = (unsigned + 2**31) % 2**32 - 2**31
                self._changed_blocks[at["x"] // 16, at["z"] // 16][point(at)] = signed
            case _:
                self._note_actor(kind, data)

    def _note_actor(self, kind, data):
        match kind, data:
            case "add_entity", {"runtime_id": runtime_id, "metadata": metadata}:
                name = next(entry["value"] for entry in metadata if entry["key"] == "nametag")
                self._add(runtime_id, data["entity_type"], name, data["position"])
            case "add_player", {"runtime_id": runtime_id, "username": name}:
                self._add(runtime_id, PLAYER, name, data["position"])
            case "add_item_entity", {"runtime_entity_id": runtime_id, "item": item}:
                self._add(runtime_id, ITEM, self.item_names[item["network_id"]], data["position"])
            case "move_entity", {"runtime_entity_id": runtime_id, "position": at}:
                actor = self.actors[runtime_id]
                actor.trail.append(point(at, _MOVE_OFFSETS.get(actor.kind, 0.0)))
            case "entity_event", {"runtime_entity_id": runtime_id} if runtime_id in self.actors:
                self.actors[runtime_id].events.append(data["event_id"])
            case "remove_entity", {"entity_id_self": unique_id}:
                self.actors[unique_id].removed = True

    def _add(self, runtime_id, kind, name, at):
        self.actors[runtime_id] = SeenActor(runtime_id, kind, name, [point(at)])
