"""Bringing the entities in the world into line with what plugins have registered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Entity, Mob, RemovalReason, SaveData, renewal
from wildrock.entity.registry import MobChange
from wildrock.server.imported.statue import Statue
from wildrock.server.viewers.appearance import look_of

if TYPE_CHECKING:
    from wildrock.server.game import Game


class LiveEntities:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._undone: set[Mob] = set()
        """Those that have lost a change of their own, and have yet to show it."""
        game.entities.registry._take_touched()

    def change(self, plugin: str, mob: Mob, change: MobChange) -> None:
        if mob.alive:
            mob._changes += ((plugin, change),)
            renewal.retype(mob, change(mob.type))

    def forget(self, plugin: str) -> None:
        """Types are left until `settle`, which a server that is stopping never reaches."""
        for mob in self._game.entities.snapshot():
            if isinstance(mob, Mob):
                self._remove_added_goals(mob, plugin)
                others = tuple(each for each in mob._changes if each[0] != plugin)
                if others != mob._changes:
                    mob._changes = others
                    self._undone.add(mob)

    def settle(self) -> None:
        """Run after plugins have come or gone."""
        registry = self._game.entities.registry
        touched, undone, self._undone = registry._take_touched(), self._undone, set()
        for entity in self._game.entities.snapshot():
            if not entity.alive or isinstance(entity.behaviour, Statue):
                continue
            if entity.identifier in touched:
                self._renew(entity)
            elif isinstance(entity, Mob) and entity in undone:
                renewal.undo_changes(entity)
        self._game.residency.revive({name for name in touched if name in registry})

    def _remove_added_goals(self, mob: Mob, plugin: str) -> None:
        """Goals of the plugin's classes that were put in by hand, and not by the mob's type."""
        plugin_of, own = self._game._faults.plugin_of, set(mob._handles.values())
        for selector in (mob.goals, mob.target_goals):
            for handle in selector:
                if handle not in own and plugin_of(type(handle.goal).__module__) == plugin:
                    selector.remove(handle)

    def _renew(self, entity: Entity) -> None:
        """In place if possible. If not, as at a restart: it is loaded afresh, or else kept."""
        game = self._game
        game.entities._stop_goals((entity,))
        if not entity.alive:
            return
        saved, is_kept, look = SaveData.of(entity), entity.behaviour.saved, look_of(entity)
        try:
            behaviour = game.entities.registry.create(entity.identifier)
            if behaviour is not None and renewal.fits(entity, behaviour):
                renewal.renew(entity, behaviour, saved)
                if look_of(entity) != look:
                    game.viewers.show_afresh(entity)
                return
        except Exception:
            game._faults.report(f"The new code of {entity.identifier} could not take over")
        entity.remove(RemovalReason.UNLOADED if is_kept else RemovalReason.DISCARDED)
        if is_kept:
            game.residency.take_in(saved.position.chunk, [saved.to_nbt()])
