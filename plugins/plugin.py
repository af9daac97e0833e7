"""The handle through which a plugin registers everything, so that all of it can be undone."""

import logging
from collections.abc import Callable, Container
from functools import partial
from typing import TypeVar

from wildrock.entity import (
    BehaviourFactory,
    CustomEntityDefinition,
    CustomRegistry,
    MobBehaviour,
    MobType,
)
from wildrock.plugins.interfaces import Server
from wildrock.world import Event, Priority, Subscription

_E = TypeVar("_E", bound=Event)
_R = TypeVar("_R")


class Plugin:
    """What a plugin's `setup` function is given."""

    def __init__(
        self, name: str, server: Server, *, items: Container[str], looks: Container[str]
    ) -> None:
        self.name = name
        self.server = server
        self.log = logging.getLogger(f"wildrock.plugin.{name}")
        self._items, self._looks = items, looks
        self._mobs: dict[str, tuple[BehaviourFactory, bool]] = {}
        self._subscriptions: list[Subscription] = []
        self._setting_up = True

    def add_mob(
        self,
        mob_type: MobType,
        *,
        behaviour: Callable[[MobType], MobBehaviour] = MobBehaviour,
        summonable: bool = True,
    ) -> None:
        """Add a kind of mob, which can then be summoned and is saved with the world.

        `behaviour` may be HostileBehaviour, PassiveBehaviour or your own MobBehaviour.
        """
        if not self._setting_up:
            raise RuntimeError("add mobs in setup(): clients learn of them only as they join")
        if mob_type.id in self.server.entities.registry or mob_type.id in self._mobs:
            raise ValueError(f"{mob_type.id} is registered already")
        look = mob_type.looks_like or mob_type.id
        if look not in self._looks:
            raise ValueError(
                f'clients cannot draw "{look}": give {mob_type.id} a vanilla mob to look like, '
                'such as looks_like="minecraft:zombie"'
            )
        for item in sorted(mob_type._items()):
            if item not in self._items:
                raise ValueError(f'{mob_type.id} names an item that does not exist: "{item}"')
        self._mobs[mob_type.id] = (partial(behaviour, mob_type), summonable)

    def on(
        self, event_type: type[_E], *, priority: Priority = Priority.NORMAL
    ) -> Callable[[Callable[[_E], _R]], Callable[[_E], _R]]:
        """A decorator: call this function with each event of a class."""
        if not (isinstance(event_type, type) and issubclass(event_type, Event)):
            raise TypeError("name the event, as in @plugin.on(EntityHurt)")

        def subscribe(handler: Callable[[_E], _R]) -> Callable[[_E], _R]:
            owner = f"plugin {self.name}"
            self._subscriptions.append(
                self.server.events.subscribe(event_type, handler, priority=priority, owner=owner)
            )
            return handler

        return subscribe

    def _commit(self, custom: CustomRegistry) -> None:
        self._setting_up = False
        for identifier, (factory, summonable) in self._mobs.items():
            self.server.entities.registry.register(identifier, factory, summonable=summonable)
            if identifier not in self._looks:
                custom.register(CustomEntityDefinition(id=identifier, summonable=summonable))

    def _undo(self) -> None:
        for subscription in self._subscriptions:
            self.server.events.unsubscribe(subscription)
