"""Boss bars with no boss.

A client draws a bar only for an actor that it knows, so each hangs on an anchor: an actor of no
size that exists for that client alone, and follows the player from below.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from wildrock.plugins.displays import Bar
from wildrock.protocol import packets
from wildrock.protocol.packets import ActorFlag, MetadataKey
from wildrock.world import Vec3
from wildrock.world.geometry import MAX_Y, MIN_Y

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

FIRST_ANCHOR_ID = 2**40
"""Far above the runtime ids of real actors."""

_FULL_HEALTH = 10_000
_DEPTH = 10.0
_FOLLOW_BEYOND, _REPLACE_BEYOND = 8.0, 32.0
"""Farther off, the client may have dropped the anchor along with its chunk."""
_UNSEEN = (
    *packets.flag_entries((ActorFlag.INVISIBLE, ActorFlag.IMMOBILE, ActorFlag.SILENT)),
    (MetadataKey.NAME, ""),
    (MetadataKey.SCALE, 0.0),
    (MetadataKey.WIDTH, 0.0),
    (MetadataKey.HEIGHT, 0.0),
)


class PlayerBars:
    """The bars on one player's screen."""

    def __init__(self, player: Player) -> None:
        self.wanted: Mapping[int, Bar] = {}
        """By the runtime id of the anchor."""
        self._player = player
        self._bosses = player.game.viewers.boss_bars
        self._anchors: set[int] = set()
        self._place = Vec3(0.0, 0.0, 0.0)

    def tick(self) -> None:
        if not (self.wanted or self._anchors):
            return
        player = self._player
        x, y, z = player.position
        here = Vec3(x, max(MIN_Y, min(y - _DEPTH, MAX_Y)), z)
        strayed = here.distance_to(self._place)
        for anchor in list(self._anchors):
            if strayed > _REPLACE_BEYOND or anchor not in self.wanted:
                self._take_down(anchor)
        if here.chunk not in player.view.sent:
            return
        if strayed > _FOLLOW_BEYOND or not self._anchors:
            self._place = here
            for anchor in self._anchors:
                player.send(packets.MoveActorAbsolute(runtime_id=anchor, position=here))
        for anchor, bar in self.wanted.items():
            self._show(anchor, bar)

    def clear(self) -> None:
        for anchor in list(self._anchors):
            self._take_down(anchor)

    def _show(self, anchor: int, bar: Bar) -> None:
        player = self._player
        if anchor not in self._anchors:
            self._anchors.add(anchor)
            player.send(
                packets.AddActor(anchor, anchor, "minecraft:creeper", self._place, metadata=_UNSEEN)
            )
        wanted = packets.BossEvent(
            anchor,
            player.runtime_id,
            title=bar.title,
            progress=bar.progress,
            colour=int(bar.colour),
        )
        self._bosses.show(player.client, wanted, lambda: _health(bar))

    def _take_down(self, anchor: int) -> None:
        self._anchors.remove(anchor)
        self._bosses.hide(self._player.client, anchor)
        self._player.send(packets.RemoveActor(anchor))


def _health(bar: Bar) -> tuple[packets.Attribute, ...]:
    health = max(1, round(bar.progress * _FULL_HEALTH))  # With none, the anchor would die.
    most = _FULL_HEALTH
    return (
        packets.Attribute(
            name="minecraft:health", value=health, default=most, max=most, default_max=most
        ),
    )
