"""Mobs' running goals, shown in place of their names to the operators who asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Actor, Mob
from wildrock.entity.ai.explaining import title_of
from wildrock.protocol.packets import MetadataKey, SetActorData

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

RADIUS = 32.0

_STALE = ""
"""No label is empty, so this one is always sent again."""


class GoalLabels:
    def __init__(self) -> None:
        self._shown: dict[Player, dict[Mob, str]] = {}

    def switch_on(self, player: Player) -> None:
        self._shown.setdefault(player, {})

    def switch_off(self, player: Player) -> None:
        for mob in self._shown.pop(player, ()):
            _restore_name(player, mob)

    def overwritten(self, actor: Actor) -> None:
        """An actor's true name may just have been sent."""
        for labels in self._shown.values():
            if isinstance(actor, Mob) and actor in labels:
                labels[actor] = _STALE

    def tick(self) -> None:
        for player in list(self._shown):
            if player.is_operator:
                self._refresh(player)
            else:
                self.switch_off(player)

    def _refresh(self, player: Player) -> None:
        near = player.game.entities.actors_near(player.position, RADIUS, "mob")
        old = self._shown[player]
        new = {mob: _label(mob) for mob in near if isinstance(mob, Mob) and _sees(player, mob)}
        for mob, label in new.items():
            if label != old.get(mob):
                _send(player, mob, label, always=True)
        for mob in old:
            if mob not in new:
                _restore_name(player, mob)
        self._shown[player] = new


def _label(mob: Mob) -> str:
    running = [title_of(each) for each in (*mob.target_goals, *mob.goals) if each.running]
    return "\n".join(filter(None, (mob.name, ", ".join(mob.states), *(running or ["idle"]))))


def _sees(player: Player, mob: Mob) -> bool:
    return player.client in player.game.viewers.of(mob)


def _restore_name(player: Player, mob: Mob) -> None:
    if _sees(player, mob):
        _send(player, mob, mob.name, always=False)


def _send(player: Player, mob: Mob, name: str, *, always: bool) -> None:
    entries = ((MetadataKey.NAME, name), (MetadataKey.ALWAYS_SHOW_NAME, int(always)))
    player.send(SetActorData(mob.runtime_id, entries))
