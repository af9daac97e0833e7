"""Following a client's movement, and moving it ourselves."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.entity.appearance.reports import LookChanged
from wildrock.plugins import PlayerMove
from wildrock.protocol.packets import (
    InputFlag,
    MoveMode,
    MovePlayer,
    PlayerAuthInput,
    Teleport,
    TeleportCause,
)
from wildrock.server.players import abilities
from wildrock.server.players.movement_check import MovementCheck
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

EYE_HEIGHT = 1.62
TELEPORT_TOLERANCE = 2.0
TELEPORT_RESEND_TICKS = 40
_STANDING_STILL = 1e-3
"""A shorter step is only a 32-bit client's echo of where we put it."""
_LARGEST = WORLD_LIMIT - EYE_HEIGHT
_CHANGES_OF_STANCE = frozenset(
    InputFlag[f"{change}_{stance}"]
    for change in ("START", "STOP")
    for stance in ("SNEAKING", "SPRINTING", "FLYING")
)


def eyes_above(feet: Vec3) -> Vec3:
    """The game sends and saves a player's position as that of the eyes."""
    return feet + (0.0, EYE_HEIGHT, 0.0)


def feet_below(eyes: Iterable[float]) -> Vec3:
    """Rounded, or feet worked out from 32-bit eyes would dip into the floor."""
    x, y, z = eyes
    return Vec3(float(x), round(float(y) - EYE_HEIGHT, 3), float(z))


def turn(player: Player, yaw: float, pitch: float, head_yaw: float) -> None:
    """Others are sent these angles, so they are kept to what a neck can do. They must be finite."""
    columns, row = player._columns, player._row
    columns.yaw[row], columns.head_yaw[row] = math.fmod(yaw, 360), math.fmod(head_yaw, 360)
    columns.pitch[row] = pitch if abs(pitch) <= 90.0 else math.copysign(90.0, pitch)


class Movement:
    def __init__(self, player: Player) -> None:
        self.sneaking = False
        self.sprinting = False
        self.flying = player.is_spectator
        self.check = MovementCheck(player)
        self.stance_is_news = False
        self._flight_is_news = False
        self._player = player
        self._teleported_at: int | None = None

    def handle_input(self, packet: PlayerAuthInput, before: Vec3) -> None:
        """`before` is where they stand now."""
        player = self._player
        if not packet.flags.isdisjoint(_CHANGES_OF_STANCE):
            self._change_stance(packet.flags)
        x, y, z = packet.position
        yaw, pitch, head_yaw = packet.yaw, packet.pitch, packet.head_yaw
        # Real clients send NaN after a teleport. It fails these comparisons too.
        for number in (x, y, z, yaw, pitch, head_yaw):
            if not abs(number) < _LARGEST:
                return
        feet = feet_below(packet.position)
        if self._teleported_at is not None and not self._has_caught_up(feet, self._teleported_at):
            return
        turn(player, yaw, pitch, head_yaw)
        if math.dist(feet, before) < _STANDING_STILL:
            feet = before
        if (retreat := self.check.where_to_put_back(before, feet)) is not None:
            player.place(retreat)
        elif feet != before and self._is_forbidden(feet):
            player.place(player.position)
        elif self._teleported_at is None and player.alive:  # A handler may move or kill them.
            player.game.entities._follow_client(player, feet)

    def set_flying(self, flying: bool) -> None:
        """The client asks, and is told the outcome either way."""
        if not self._player.is_spectator:
            self.flying = flying and self._player.is_creative
        self._flight_is_news = True

    def set_stance(self, *, sneaking: bool, sprinting: bool) -> None:
        if (sneaking, sprinting) != (self.sneaking, self.sprinting):
            self.sneaking, self.sprinting = sneaking, sprinting
            self.stance_is_news = True

    def flush(self) -> None:
        """Tell of changes once a tick, however many a burst of inputs has held."""
        if self._flight_is_news:
            abilities.send_abilities(self._player)
        if self.stance_is_news:
            abilities.send_speed(self._player)
            self._player.game._report(LookChanged(self._player))
        self.stance_is_news = self._flight_is_news = False

    def send_teleport(self) -> None:
        player = self._player
        self._teleported_at = player.game.ticks
        self.check.start_from(player.position)
        player.send(
            MovePlayer(
                player.runtime_id,
                player.eye_position,
                player.pitch,
                player.yaw,
                player.head_yaw,
                mode=MoveMode.TELEPORT,
                teleport=Teleport(TeleportCause.COMMAND),
            )
        )

    def _is_forbidden(self, feet: Vec3) -> bool:
        events = self._player.game.events
        return events.has_listeners(PlayerMove) and not events.publish(
            PlayerMove(player=self._player, destination=feet)
        )

    def _has_caught_up(self, feet: Vec3, teleported_at: int) -> bool:
        """After a teleport, inputs that were already on their way still name the old place."""
        if math.dist(feet, self._player.position) <= TELEPORT_TOLERANCE:
            self._teleported_at = None
            return True
        if self._player.game.ticks >= teleported_at + TELEPORT_RESEND_TICKS:
            self.send_teleport()
        return False

    def _change_stance(self, flags: frozenset[InputFlag]) -> None:
        sneaking = _toggled(self.sneaking, flags, InputFlag.START_SNEAKING, InputFlag.STOP_SNEAKING)
        sprinting = _toggled(
            self.sprinting, flags, InputFlag.START_SPRINTING, InputFlag.STOP_SPRINTING
        )
        self.set_stance(sneaking=sneaking, sprinting=sprinting)
        flying = _toggled(self.flying, flags, InputFlag.START_FLYING, InputFlag.STOP_FLYING)
        if flying != self.flying:
            self.set_flying(flying)


def _toggled(now: bool, flags: frozenset[InputFlag], start: InputFlag, stop: InputFlag) -> bool:
    """Both flags in one tick cancel out."""
    return now if (start in flags) == (stop in flags) else start in flags
