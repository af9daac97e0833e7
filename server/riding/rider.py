"""A player's input while they ride.

The game moves a saddled horse itself, and then reports where the horse is instead of the player.
Otherwise it reports only its controls, and the mount's goals act on those.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Flag, Mob
from wildrock.entity.actor import WORLD_LIMIT
from wildrock.entity.components.pedigree import JUMP_ATTRIBUTE, JumpStrength
from wildrock.entity.components.riding import Boostable
from wildrock.entity.player_actor import Reins
from wildrock.protocol.packets import (
    Attribute,
    InputFlag,
    MoveActorAbsolute,
    MoveFlag,
    PlayerAuthInput,
    UpdateAttributes,
)
from wildrock.server.players.movement import TELEPORT_RESEND_TICKS, TELEPORT_TOLERANCE, turn
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_DECIMALS_OF_HEIGHT = 3
"""Or 32-bit hooves would dip into the floor."""


class Rider:
    def __init__(self, player: Player) -> None:
        self.reins = Reins()
        self.predicted: Actor | None = None
        """The mount that their game is moving, which must not be sent its own moves back."""
        self._player = player
        self._put_back_at: int | None = None
        self._told: tuple[Attribute, ...] = ()

    def begin(self, vehicle: Actor) -> None:
        player = self._player
        player.posture.stand()
        player.movement.check.start_from(vehicle.position)
        self._told = ()
        self._tell_abilities()

    def end(self) -> None:
        self._take_back()
        self.reins = Reins()

    def handle_input(self, packet: PlayerAuthInput) -> None:
        player, vehicle = self._player, self._player.vehicle
        if InputFlag.START_SNEAKING in packet.flags:
            player.dismount()
            return
        numbers = (packet.yaw, packet.pitch, packet.head_yaw, *packet.move)
        if vehicle is None or not all(abs(number) < WORLD_LIMIT for number in numbers):
            return
        turn(player, packet.yaw, packet.pitch, packet.head_yaw)
        self._tell_abilities()
        if self._may_predict(vehicle) and _predicts(packet, vehicle):
            self.reins = Reins()
            self._follow(vehicle, packet)
        else:
            self._take_back()
            if vehicle.on_ground or vehicle.in_water:  # Letting go in mid-air is no foothold.
                player.movement.check.start_from(vehicle.position)
            left, forward = (max(-1.0, min(1.0, amount)) for amount in packet.move)
            self.reins = Reins(forward=forward, left=left, jump=InputFlag.JUMPING in packet.flags)

    def use_item(self) -> bool:
        """Whether the held item is one for spurring the mount, and so has no other use now."""
        player, vehicle = self._player, self._player.vehicle
        boostable = vehicle.get(Boostable) if isinstance(vehicle, Mob) else None
        if not (vehicle and boostable and player.holds(*boostable.boost_items)):
            return False
        player.hand.use_on(vehicle.runtime_id)
        return True

    def _may_predict(self, vehicle: Actor) -> bool:
        return (
            isinstance(vehicle, Mob)
            and Flag.KEYBOARD_CONTROLLED in vehicle.looks.flags
            and vehicle.riders[0] is self._player
            and vehicle.vehicle is None
        )

    def _follow(self, mount: Actor, packet: PlayerAuthInput) -> None:
        player, game = self._player, self._player.game
        yaw = packet.vehicle_rotation[1] if packet.vehicle_rotation else packet.yaw
        if not all(abs(number) < WORLD_LIMIT for number in (*packet.position, yaw)):
            return
        x, y, z = map(float, packet.position)
        feet, check = Vec3(x, round(y, _DECIMALS_OF_HEIGHT), z), player.movement.check
        if self.predicted is None:
            self.predicted = mount
            game.entities._hand_to_client(mount, True)
        if not self._has_caught_up(mount, feet):
            return
        mount.yaw = mount.head_yaw = math.fmod(yaw, 360)
        retreat = check.where_to_put_back(mount.position, feet)
        game.entities._follow_client(mount, feet if retreat is None else retreat)
        if retreat is not None:
            check.start_from(retreat)
            self._put_back(mount)

    def _has_caught_up(self, mount: Actor, feet: Vec3) -> bool:
        if self._put_back_at is None or math.dist(feet, mount.position) <= TELEPORT_TOLERANCE:
            self._put_back_at = None
        elif self._player.game.ticks >= self._put_back_at + TELEPORT_RESEND_TICKS:
            self._put_back(mount)
        return self._put_back_at is None

    def _put_back(self, mount: Actor) -> None:
        self._put_back_at = self._player.game.ticks
        move = MoveActorAbsolute(
            runtime_id=mount.runtime_id,
            flags=MoveFlag.TELEPORT,
            position=mount.position,
            yaw=mount.yaw,
            head_yaw=mount.yaw,
        )
        self._player.send(move)

    def _take_back(self) -> None:
        if (mount := self.predicted) is not None:
            self.predicted = self._put_back_at = None
            entities, fallen = self._player.game.entities, mount.fall_distance
            entities._hand_to_client(mount, False)
            # Its speed is still what it was before their game took over.
            entities._relocate(mount, mount.position)
            mount.fall_distance = fallen

    def _tell_abilities(self) -> None:
        """Their game moves the mount by these."""
        mount = self._player.vehicle
        if not (isinstance(mount, Mob) and self._may_predict(mount)):
            return
        speed = mount.speed * mount._columns.speed_factor[mount._row]
        jump = jumper.value if (jumper := mount.get(JumpStrength)) else 0.0
        attributes = (
            Attribute(name="minecraft:movement", value=speed, default=speed),
            Attribute(name=JUMP_ATTRIBUTE, value=jump, default=jump),
        )
        if attributes != self._told and self._player.client in self._player.game.viewers.of(mount):
            self._told = attributes
            self._player.send(UpdateAttributes(mount.runtime_id, attributes))


def _predicts(packet: PlayerAuthInput, vehicle: Actor) -> bool:
    flagged = InputFlag.IN_PREDICTED_VEHICLE in packet.flags
    return flagged and packet.vehicle_unique_id == vehicle.runtime_id
