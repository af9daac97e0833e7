"""The part of `Plugin` that adds entities."""

from collections.abc import Callable
from functools import partial

from wildrock.entity import BehaviourFactory, CustomEntityDefinition, MobBehaviour, MobType
from wildrock.plugins.handle import Handle
from wildrock.plugins.services import Services


class EntityPart(Handle):
    def __init__(self, name: str, services: Services) -> None:
        super().__init__(name, services)
        self._mobs: dict[str, tuple[BehaviourFactory, bool]] = {}
        self._on_commit(self._register_mobs)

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
        if look not in self._services.looks:
            raise ValueError(
                f'clients cannot draw "{look}": give {mob_type.id} a vanilla mob to look like, '
                'such as looks_like="minecraft:zombie"'
            )
        for item in sorted(mob_type._items()):
            if item not in self._services.items:
                raise ValueError(f'{mob_type.id} names an item that does not exist: "{item}"')
        self._mobs[mob_type.id] = (partial(behaviour, mob_type), summonable)

    def _register_mobs(self) -> None:
        for identifier, (factory, summonable) in self._mobs.items():
            self.server.entities.registry.register(identifier, factory, summonable=summonable)
            if identifier not in self._services.looks:
                definition = CustomEntityDefinition(id=identifier, summonable=summonable)
                self._services.custom_entities.register(definition)
