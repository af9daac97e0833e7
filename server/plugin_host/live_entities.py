"""Bringing the entities in the world into line with what plugins have registered."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from wildrock.entity import (
    Behaviour,
    Entity,
    Mob,
    MobBehaviour,
    MobType,
    RemovalReason,
    SaveData,
    State,
)
from wildrock.entity.forms import renewal
from wildrock.entity.registry import MobChange
from wildrock.server.imported.statue import Statue
from wildrock.server.viewers.appearance import look_of
from wildrock.world.faults import PLUGIN_FAULTS

if TYPE_CHECKING:
    from wildrock.server.game import Game


class LiveEntities:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._undone: set[Mob] = set()
        """Those that have lost a change of their own, and have yet to show it."""
        self._stale: set[Entity] = set()
        """Those that run code of a plugin that has gone, whether or not it had added their type."""
        game.entities.registry._take_touched()

    def change(self, plugin: str, mob: Mob, change: MobChange) -> None:
        if mob.alive:
            mob._changes += ((plugin, change),)
            renewal.retype(mob, change(mob.type))

    def forget(self, plugin: str) -> None:
        """Types are left until `settle`, which a server that is stopping never reaches."""
        plugin_of = self._game._faults.plugin_of
        is_its = cache(lambda module: plugin_of(module) == plugin)
        for entity in self._game.entities.snapshot():
            if any(is_its(type(part).__module__) for part in _parts(entity.behaviour)):
                self._stale.add(entity)
            if isinstance(entity, Mob):
                _remove_added_goals(entity, is_its)
                others = tuple(each for each in entity._changes if each[0] != plugin)
                if others != entity._changes:
                    entity._changes = others
                    self._undone.add(entity)

    def settle(self) -> None:
        """Run after plugins have come or gone."""
        registry = self._game.entities.registry
        touched, undone, self._undone = registry._take_touched(), self._undone, set()
        stale, self._stale = self._stale, set()
        for entity in self._game.entities.snapshot():
            if not entity.alive or isinstance(entity.behaviour, Statue):
                continue
            if entity.identifier in touched or entity in stale:
                self._renew(entity)
            elif isinstance(entity, Mob) and entity in undone:
                renewal.undo_changes(entity)
        self._game.residency.revive({name for name in touched if name in registry})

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
        except PLUGIN_FAULTS:
            game._faults.report(f"The new code of {entity.identifier} could not take over")
        entity.remove(RemovalReason.UNLOADED if is_kept else RemovalReason.DISCARDED)
        if is_kept:
            game.residency.take_in(saved.position.chunk, [saved.to_nbt()])


def _parts(behaviour: Behaviour) -> Iterator[object]:
    """Itself, and the goals and components that it gives a mob in any state."""
    yield behaviour
    if isinstance(behaviour, MobBehaviour):
        forms: list[MobType | State] = [behaviour.type, *behaviour.type.states.values()]
        for form in forms:
            yield from (entry[1] for entry in (*form.goals, *form.target_goals))
            yield from form.components


def _remove_added_goals(mob: Mob, is_chosen: Callable[[str], bool]) -> None:
    """Of those that were put in by hand and not by the mob's type, choosing by their modules."""
    own = set(mob._handles.values())
    for selector in (mob.goals, mob.target_goals):
        for handle in selector:
            if handle not in own and is_chosen(type(handle.goal).__module__):
                selector.remove(handle)
