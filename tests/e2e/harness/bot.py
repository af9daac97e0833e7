"""The bedrock-protocol player of clients/node. Packets have minecraft-data's names and fields."""

import itertools
import json
import math
import os
import time
from uuid import uuid4

from tests.e2e.harness.child import PATIENCE, GameClientProcess
from tests.e2e.harness.install import NODE_CLIENT, node_modules, require
from tests.e2e.harness.sight import EYE_HEIGHT, ITEM, Sight, vector

VERSIONS = ("1.26.45", "1.26.51", "1.26.60")
UP = 1

_ARMS_LENGTH = 3.0
_CLIENT_READY = 2
_TICKS_TO_DIG_GRASS = 18
_STACK_ACTIONS = ("take", "place", "swap", "drop")


class Bot(GameClientProcess):
    """Connects at once. `sight` is what it knows of the game.

    With `decode=False` it counts most packets without reading them, and so costs little but can
    only walk, patrol and report its traffic.

    It speaks RakNet to `port` on loopback, unless it is `on` a Machine and `nethernet` is HOST:PORT
    or "lan". `sign_in` turns its public key into a token. bot.js lists the other options.
    """

    def __init__(
        self,
        port,
        name="Alex",
        version=VERSIONS[-1],
        *,
        radius=4,
        decode=True,
        on=None,
        sign_in=None,
        **options,
    ):
        assert on or "nethernet" not in options, "libwebrtc would use every interface"
        self.name, self.version = name, version
        self.sight = Sight()
        self._radius = radius
        self._request_ids = itertools.count(-1, -2)
        options |= {
            "port": port,
            "name": name,
            "version": version,
            "radius": radius,
            "decode": decode,
            "signIn": sign_in is not None,
        }
        super().__init__(
            name,
            [require("node"), NODE_CLIENT / "bot.js", json.dumps(options)],
            env=os.environ | {"NODE_PATH": str(node_modules())},
            on=on,
        )
        if sign_in:
            self._order("sign_in", token=sign_in(self.expect("public_key")))

    def wait_until_spawned(self):
        """Until the server has put it in the game."""
        self.expect("play_status", lambda packet: packet["status"] == "player_spawn")
        self.catch_up()
        return self

    def follow_transfer(self):
        """Leave, and join where the Transfer packet says. Returns the bot that is there."""
        transfer = self.expect("transfer")
        assert transfer["server_address"] == "127.0.0.1", "a bot stays on loopback"
        self.leave()
        return Bot(transfer["port"], self.name, self.version).wait_until_spawned()

    def catch_up(self):
        """Wait until the server has acted on all that the bot has sent."""
        since = self.mark()
        self.send("request_chunk_radius", chunk_radius=self._radius, max_radius=self._radius)
        self.expect("chunk_radius_update", since=since)

    def traffic(self):
        """So far: packets (by name), RakNet's datagram_bytes and NetherNet's largest_batch_sent."""
        return self._ask("report_traffic", "traffic")

    def wait_for_actor(self, kind, name=None):
        """The one of this kind that it was shown last."""

        def find():
            matching = (a for a in reversed(self.sight.actors.values()) if a.kind == kind)
            return next((actor for actor in matching if name in (None, actor.name)), None)

        return self.wait_until(find, f"seeing {name or kind}")

    def wait_for_text(self, text, since=0):
        return self.expect("text", lambda packet: text in packet["message"], since=since)

    def wait_for_item(self, name):
        """The slot that holds it."""
        self.wait_until(lambda: self.sight.inventory[name], f"having {name}")
        names = [self.sight.item_names.get(item["network_id"]) for item in self.sight.slots]
        return names.index(name)

    def wait_for_block(self, position, block_hash):
        self.wait_until(lambda: self.sight.block(*position) == block_hash, f"a block at {position}")

    def walk_to(self, position):
        """Walk to a point's x and z, and return on arrival."""
        x, _, z = position
        self._ask("walk", "arrived", route=[(x, z)])

    def patrol(self, route, speed=None):
        """Go round these (x, z) points until told to walk elsewhere. Returns at once.

        `speed` is in blocks a tick, and is a sprint's unless given.
        """
        self._order("patrol", route=route, speed=speed)

    def hold_input(self, **fields):
        """Put these fields in every PlayerAuthInput from now on, instead of any given before."""
        self._order("hold_input", fields=fields)

    def hunt(self, prey, slot=0):
        """Follow an actor and hit it until it dies."""
        deadline = time.monotonic() + PATIENCE
        while not prey.dead:
            assert time.monotonic() < deadline, f"{prey} would not die"
            (x, y, z), (our_x, _, our_z) = prey.position, self.sight.position
            short = _ARMS_LENGTH / max(_ARMS_LENGTH, math.hypot(x - our_x, z - our_z))
            self.walk_to((x + (our_x - x) * short, y, z + (our_z - z) * short))
            self.attack(prey, slot)
            self.catch_up()

    def collect(self, item_name):
        """Follow a dropped item until it is picked up, and return the packet that says so."""
        drop = self.wait_for_actor(ITEM, item_name)
        deadline = time.monotonic() + PATIENCE
        while not drop.removed:
            assert time.monotonic() < deadline, f"{drop} was never picked up"
            self.walk_to(drop.position)
        return self.expect("take_item_entity", lambda p: p["runtime_entity_id"] == drop.runtime_id)

    def attack(self, actor, slot=0):
        target = {"entity_runtime_id": actor.runtime_id, "action_type": "attack"}
        self._transact("item_use_on_entity", slot, target)

    def interact(self, actor, slot=0):
        target = {"entity_runtime_id": actor.runtime_id, "action_type": "interact"}
        self._transact("item_use_on_entity", slot, target)

    def break_block(self, position, ticks=_TICKS_TO_DIG_GRASS):
        """Dig for as long as the game would, and return when the last blow is sent."""
        self._ask("dig", "dug", position=vector(position), face=UP, ticks=ticks)

    def place_on(self, position, slot):
        self._use_item("click_block", slot, position)

    def throw(self, slot):
        self._use_item("click_air", slot, (0, 0, 0))

    def request(self, action, **fields):
        """Send a stack request of one action, and return the response."""
        request_id = next(self._request_ids)
        action = {"type_id": action, "legacy_type_id": _STACK_ACTIONS.index(action), **fields}
        request = {
            "request_id": request_id,
            "actions": [action],
            "custom_names": [],
            "cause": "chat_public",
        }
        self.send("item_stack_request", requests=[request])
        answer = self.expect(
            "item_stack_response", lambda p: p["responses"][0]["request_id"] == request_id
        )
        return answer["responses"][0]

    def slot(self, number, stack_id=None):
        """How a stack request names one of the main slots."""
        container = {"container_id": "hotbar_and_inventory"}
        if stack_id is None:
            stack_id = self.sight.slots[number].get("stack_id", 0)
        return {"slot_type": container, "slot": number, "stack_id": stack_id}

    def chat(self, message):
        self.send(
            "text",
            category="authored",
            type="chat",
            source_name=self.name,
            message=message,
            xuid="",
            platform_chat_id="",
            has_filtered_message=False,
        )

    def command(self, line):
        """Run a command from chat, and return its CommandOutput."""
        uuid = str(uuid4())
        origin = {"type": "player", "uuid": uuid, "request_id": "", "player_entity_id": [0, 0]}
        self.send("command_request", command=line, origin=origin, internal=False, version="latest")
        return self.expect("command_output", lambda packet: packet["origin"]["uuid"] == uuid)

    def respawn(self):
        nowhere, me = vector((0, 0, 0)), self.sight.runtime_id
        self.send("respawn", position=nowhere, state=_CLIENT_READY, runtime_entity_id=me)

    def send(self, name, **params):
        self._order("send", name=name, params=params)

    def _use_item(self, action, slot, position):
        use = {
            "action_type": action,
            "trigger_type": "player_input",
            "block_position": vector(position),
            "face": UP,
            "block_runtime_id": 0,
            "client_prediction": "success",
            "client_cooldown_state": "off",
        }
        self._transact("item_use", slot, use)

    def _transact(self, kind, slot, details):
        x, y, z = self.sight.position
        common = {
            "hotbar_slot": slot,
            "hand": "main_hand",
            "held_item": self.sight.slots[slot],
            "player_pos": vector((x, y + EYE_HEIGHT, z)),
            "click_pos": vector((0.5, 1.0, 0.5)),
        }
        transaction = {
            "legacy": {"legacy_request_id": 0},
            "transaction_type": kind,
            "actions": [],
            "transaction_data": common | details,
        }
        self.send("inventory_transaction", transaction=transaction)

    def _ask(self, order, answer, **details):
        since = self.mark()
        self._order(order, **details)
        return self.expect(answer, since=since)

    def _order(self, order, **details):
        self.write(json.dumps({"order": order, **details}))

    def _note(self, kind, data):
        try:
            self.sight.note(kind, data)
        except LookupError as error:
            self.faults.append(f"{kind} is about something that was never sent: {error!r}")
        super()._note(kind, data)
