"""A pretend client. It sends real packets, and knows only what it decodes from real bytes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from wildrock.protocol import packets
from wildrock.protocol.batch import split
from wildrock.protocol.packets import Packet, codec_for, packet_id
from wildrock.server.blocks.break_time import break_ticks
from wildrock.server.network.messages import Left, Received
from wildrock.server.players.movement import eyes_above, feet_below
from wildrock.server.players.player import Player
from wildrock.server.testing.screen import SHOWN_ON_SCREEN, Screen
from wildrock.world import Face, Vec3
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.entity import Actor
    from wildrock.server.testing.simulation import Simulation

_P = TypeVar("_P", bound=Packet)

WALK_SPEED = 0.2
_SPARE_STEPS = 600
_MOVE_OFFSETS = {
    "minecraft:player": 1.621,
    "minecraft:item": 0.125,
    "minecraft:tnt": 0.49,
    "minecraft:falling_block": 0.49,
}
_WATCHED = frozenset(
    kind.ID
    for kind in (
        packets.StartGame,
        packets.PlayStatus,
        packets.MovePlayer,
        packets.AddActor,
        packets.AddItemActor,
        packets.AddPainting,
        packets.AddPlayer,
        packets.RemoveActor,
        packets.MoveActorAbsolute,
    )
)


@dataclass
class Sighting:
    """An actor as the client last heard of it."""

    identifier: str
    position: Vec3
    yaw: float = 0.0
    head_yaw: float = 0.0


class Bot:
    def __init__(self, simulation: Simulation, epoch: int, protocol: int) -> None:
        self.epoch = epoch
        self.protocol = protocol
        self.position = Vec3(0.0, 0.0, 0.0)
        """Of the feet. Set it to move: the bot reports it every tick, and has no physics."""
        self.yaw = 0.0
        self.pitch = 0.0
        self.input: dict[str, Any] = {}
        """Fields of PlayerAuthInput to send every tick, such as a rider's `move`."""
        self.actors: dict[int, Sighting] = {}
        self.screen = Screen(self.send)
        self.kicked_for: str | None = None
        self.raw: list[bytes] = []
        """Every packet received, still encoded. Clear it to look only at what comes next."""
        self._simulation = simulation
        self._codec = codec_for(protocol)
        self._runtime_id = 0
        self._playing = False

    @property
    def player(self) -> Player:
        """The server's side of this client."""
        actor = self._simulation.entities._player_actor_for_epoch(self._runtime_id, self.epoch)
        if not isinstance(actor, Player):
            raise LookupError("this bot is not in the world")
        return actor

    @property
    def is_in_the_world(self) -> bool:
        return any(player.client.epoch == self.epoch for player in self._simulation.game.players)

    @property
    def messages(self) -> list[str]:
        return [text.message for text in self.received(packets.Text)]

    def received(self, kind: type[_P]) -> list[_P]:
        found = (self._codec.decode(data) for data in self.raw if packet_id(data) == kind.ID)
        return [packet for packet in found if isinstance(packet, kind)]

    def send(self, packet: Packet) -> None:
        """By way of bytes, so that it is only what a client could send."""
        as_read = self._codec.decode(self._codec.encode(packet))
        self._simulation.inbox.append(Received(self.epoch, as_read))

    def leave(self) -> None:
        self._playing = False
        self._simulation.inbox.append(Left(self.epoch, "the client left"))
        self._simulation.run()

    def walk_to(self, destination: Point) -> None:
        """In a straight line, running the simulation until it is there.

        It is an AssertionError if the server keeps putting it back.
        """
        for _ in range(round(self.position.distance_to(destination) / WALK_SPEED) + _SPARE_STEPS):
            distance = self.position.distance_to(destination)
            if distance < 1e-9:
                return
            self.position += (Vec3(*destination) - self.position) * min(1, WALK_SPEED / distance)
            self._simulation.run()
        raise AssertionError(f"the bot got no farther than {self.position}")

    def chat(self, message: str) -> None:
        self.send(packets.Text(kind=packets.TextType.CHAT, message=message))

    def command(self, line: str) -> None:
        self.send(packets.CommandRequest(line, packets.CommandOrigin(uuid=UUID(int=self.epoch))))

    def attack(self, victim: Actor) -> None:
        self._touch(victim, packets.ActorAction.ATTACK)

    def interact(self, actor: Actor) -> None:
        self._touch(actor, packets.ActorAction.INTERACT)

    def break_block(self, pos: tuple[int, int, int]) -> None:
        """Runs the simulation for as long as the digging takes. The next tick breaks the block."""
        start = packets.BlockAction(packets.PlayerActionType.START_BREAK, pos, Face.UP)
        self.send_input(block_actions=(start,))
        self._simulation.run(break_ticks(self.player, self._simulation.game.get_block(pos)))
        finish = replace(start, action=packets.PlayerActionType.PREDICT_DESTROY_BLOCK)
        self.send_input(block_actions=(finish,))

    def click_block(
        self, pos: tuple[int, int, int], face: Face = Face.UP, point: Point = (0.5, 0.5, 0.5)
    ) -> None:
        """The same click in this tick or the next counts as the game's echo of it."""
        click = packets.UseAction.CLICK_BLOCK
        self._use_item(action=click, block_position=pos, face=face, click_position=point)

    def click_air(self) -> None:
        self._use_item(action=packets.UseAction.CLICK_AIR)

    def respawn(self) -> None:
        self.send(packets.Respawn((0, 0, 0), packets.RespawnState.CLIENT_READY, self._runtime_id))

    def send_input(self, **fields: Any) -> None:
        pose = packets.PlayerAuthInput(
            position=eyes_above(self.position), pitch=self.pitch, yaw=self.yaw, head_yaw=self.yaw
        )
        self.send(replace(pose, **self.input | fields))

    def before_tick(self) -> None:
        if self._playing:
            self.send_input()

    def receive(self, payload: bytes) -> None:
        for data in split(payload):
            self.raw.append(data)
            if packet_id(data) in _WATCHED:
                self._react(self._codec.decode(data))
            if packet_id(data) in SHOWN_ON_SCREEN:
                self.screen.receive(self._codec.decode(data))

    def _touch(self, actor: Actor, action: packets.ActorAction) -> None:
        slot = self.player.inventory.selected_slot
        use = packets.UseItemOnActor(
            target_runtime_id=actor.runtime_id, action=action, hotbar_slot=slot
        )
        self.send(packets.InventoryTransaction(transaction=use))

    def _use_item(self, **fields: Any) -> None:
        use = packets.UseItem(hotbar_slot=self.player.inventory.selected_slot, **fields)
        self.send(packets.InventoryTransaction(transaction=use))

    def _react(self, packet: Packet) -> None:
        match packet:
            case packets.StartGame():
                self._runtime_id, self.position = packet.runtime_id, feet_below(packet.position)
                self.yaw, self.pitch = packet.yaw, packet.pitch
                self.send(packets.RequestChunkRadius(32))
            case packets.PlayStatus(status=packets.Status.PLAYER_SPAWN):
                self._playing = True
                self.send(packets.SetLocalPlayerAsInitialized(self._runtime_id))
            case packets.MovePlayer():
                self.position, self.yaw, self.pitch = (
                    feet_below(packet.position),
                    packet.yaw,
                    packet.pitch,
                )
            case packets.AddActor():
                self._see(packet.runtime_id, packet.identifier, packet.position)
            case packets.AddItemActor():
                self._see(packet.runtime_id, "minecraft:item", packet.position)
            case packets.AddPainting():
                self._see(packet.runtime_id, "minecraft:painting", packet.position)
            case packets.AddPlayer():
                self._see(packet.runtime_id, "minecraft:player", packet.position)
            # A KeyError in these two is the server naming an actor that it never showed us.
            case packets.RemoveActor():
                del self.actors[packet.unique_id]
            case packets.MoveActorAbsolute():
                seen = self.actors[packet.runtime_id]
                lift = _MOVE_OFFSETS.get(seen.identifier, 0.0)
                seen.position = Vec3(*packet.position) - (0.0, lift, 0.0)
                seen.yaw, seen.head_yaw = packet.yaw, packet.head_yaw

    def _see(self, runtime_id: int, identifier: str, position: Point) -> None:
        if runtime_id in self.actors:
            raise AssertionError(f"actor {runtime_id} was added twice")
        self.actors[runtime_id] = Sighting(identifier, Vec3(*position))
