"""The button with which a touch screen's player uses the entity under the crosshair."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Entity, Mob
from wildrock.protocol.packets import MetadataKey, SetActorData
from wildrock.server.players import combat
from wildrock.server.survival.spawn_eggs import could_bear_young

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_REFRESH_TICKS = 4
"""The label depends on the mob and the held item, and either may change while they look."""


class Prompt:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._runtime_id = 0
        self._shown = ""

    def point_at(self, runtime_id: int) -> None:
        """0 is nothing."""
        self._runtime_id = runtime_id
        self._refresh()

    def tick(self) -> None:
        if self._runtime_id and self._player.now % _REFRESH_TICKS == 0:
            self._refresh()

    def _refresh(self) -> None:
        player, text = self._player, self._text()
        if text != self._shown:
            self._shown = text
            player.send(SetActorData(player.runtime_id, ((MetadataKey.INTERACT_TEXT, text),)))

    def _text(self) -> str:
        player = self._player
        entity = combat.within_reach(player, self._runtime_id)
        if not isinstance(entity, Entity):
            return ""
        if isinstance(entity, Mob) and player.holds("name_tag"):
            return "action.interact.name"
        if isinstance(entity, Mob) and could_bear_young(player, entity):
            return "action.interact.spawn_egg_baby"
        text = entity._interact_text(player)
        return text if isinstance(text, str) else ""
