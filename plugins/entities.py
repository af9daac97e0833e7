"""The part of `Plugin` that adds and changes entities, goals and resource packs."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from wildrock.entity import (
    Behaviour,
    BehaviourFactory,
    CustomEntityDefinition,
    Goal,
    Mob,
    MobBehaviour,
    MobType,
)
from wildrock.entity.mob_type import check_identifier
from wildrock.entity.registry import MobChange, default_goal_name
from wildrock.plugins.handle import Handle, require_plain_function
from wildrock.plugins.services import Services
from wildrock.world.items import full_name

_G = TypeVar("_G", bound=type[Goal])


class EntityPart(Handle):
    def __init__(self, name: str, services: Services) -> None:
        super().__init__(name, services)
        self._looks: dict[str, str] = {}
        """What each of its types is drawn as."""
        self._undo_later(partial(services.live_entities.forget, name))
        self._on_commit(self._check_looks)

    def add_mob(
        self,
        mob_type: MobType,
        *,
        behaviour: Callable[[MobType], MobBehaviour] = MobBehaviour,
        summonable: bool = True,
        spawn_egg: bool = True,
    ) -> None:
        """Add a kind of mob, which is saved with the world. Its egg is the item "ID_spawn_egg".

        `behaviour` may be HostileBehaviour, PassiveBehaviour or your own MobBehaviour.
        """
        self._require_setup("add_mob")
        if not isinstance(mob_type, MobType):
            raise TypeError(f"expected a MobType, not {mob_type!r}; add_entity takes behaviours")
        registry = self.server.entities.registry
        self._add_type(behaviour(mob_type), summonable, spawn_egg)
        registry.register_mob(mob_type, behaviour=behaviour, summonable=summonable)
        self._check_names(mob_type)

    def add_entity(
        self, factory: BehaviourFactory, *, summonable: bool = True, spawn_egg: bool = False
    ) -> None:
        """Add any other kind of entity, such as a projectile.

        `factory` is a Behaviour class, or a function, that makes a new one from no arguments.
        """
        self._require_setup("add_entity")
        sample = factory() if callable(factory) else None
        if not isinstance(sample, Behaviour):
            raise TypeError(f"expected a Behaviour class or a function that makes one: {factory!r}")
        if isinstance(sample, MobBehaviour):
            raise TypeError("add a mob with add_mob(mob_type, behaviour=YourBehaviour)")
        if not hasattr(sample, "identifier"):
            raise TypeError(f'{type(sample).__name__} needs identifier = "{self.name}:some_name"')
        self._add_type(sample, summonable, spawn_egg)
        # Wrapped, so that it is a new factory at each reload even if the class is not.
        registry = self.server.entities.registry
        registry.register(sample.identifier, partial(factory), summonable=summonable)

    def change_mob(self, what: str | Mob, change: Callable[[MobType], MobType]) -> None:
        """Change a kind of mob by its id, in `setup`, or one live mob at any time.

        `change` returns the new type: `lambda cow: replace(cow, health=30)`. It may be run again
        when other plugins reload. Unloading undoes it, and so does a single mob's being unloaded.
        """
        self._require_loaded()
        require_plain_function(change)
        if isinstance(what, Mob):
            self._services.live_entities.change(self.name, what, self._checked(change, what.type))
        elif isinstance(what, str):
            self._require_setup("change_mob with an id")
            registry, identifier = self.server.entities.registry, full_name(what)
            checked = self._checked(change, registry._mob_type(identifier))
            self._undo_later(registry._change(identifier, checked))
        else:
            raise TypeError(f'expected an id, such as "minecraft:cow", or a live Mob, not {what!r}')

    def add_goal(self, goal: _G, name: str | None = None) -> _G:
        """Let `registry.create_goal` make it. By default RearUp is called "PLUGIN:rear_up".

        A goal that is only listed in your own mob types needs no name.
        """
        self._require_setup("add_goal")
        registry = self.server.entities.registry
        name = name or f"{self.name.lower()}:{default_goal_name(goal)}"
        if name in registry.goals:
            raise ValueError(f"there is a goal called {name} already")
        registry.register_goal(goal, name)
        self._undo_later(partial(registry._unregister_goal, name))
        return goal

    def add_resource_pack(self, path: str | os.PathLike[str], *, required: bool = True) -> None:
        """Send players a folder, .mcpack or .zip as they join. A path starts at your code's folder.

        Players who decline a `required` pack cannot join.
        """
        self._require_setup("add_resource_pack")
        whole = (self._folder or Path()) / path
        self._undo_later(self._services.packs.add(whole, required=required))

    def _require_setup(self, method: str) -> None:
        self._require_loaded()
        if not self._setting_up:
            raise RuntimeError(f"call {method} in setup(), so that the world and clients follow")

    def _add_type(self, sample: Behaviour, summonable: bool, spawn_egg: bool) -> None:
        sample._check()
        identifier, types = sample.identifier, self._services.entity_types
        registry = self.server.entities.registry
        check_identifier(identifier)
        if identifier in registry:
            raise ValueError(
                f"{identifier} is registered already: give yours another id, or use change_mob"
            )
        look = self._looks[identifier] = full_name(sample.looks_like or identifier)
        self._undo_later(partial(registry._unregister, identifier))
        if not types.is_vanilla(identifier):
            definition = CustomEntityDefinition(
                id=identifier, summonable=summonable, has_spawn_egg=spawn_egg and summonable
            )
            self._undo_later(types.announce(definition, look))

    def _check_looks(self) -> None:
        """Last, since the pack may be added after the types that it draws."""
        types, registry = self._services.entity_types, self.server.entities.registry
        for identifier, look in self._looks.items():
            if not (types.can_lend_look(look) or (look in registry and types.has_model(look))):
                raise ValueError(
                    f'clients cannot draw "{look}": give {identifier} a vanilla mob to look like, '
                    'such as looks_like="minecraft:zombie", or add a required resource pack '
                    "with a client entity of that identifier"
                )

    def _check_names(self, kind: MobType) -> None:
        for item in sorted(kind._items()):
            if item not in self._services.items:
                raise ValueError(f'{kind.id} names an item that does not exist: "{item}"')
        for rule in kind.spawn_rules:
            for name in rule._unknown_names(self._services.biomes, self._services.blocks):
                raise ValueError(f'{kind.id} spawns by a biome or block that is unknown: "{name}"')

    def _checked(self, change: MobChange, kind: MobType) -> MobChange:
        """A mistake is raised now. When it is run again, a fault only leaves the type as it is."""

        def apply(old: MobType) -> MobType:
            new = change(old)
            if not isinstance(new, MobType):
                raise TypeError(f"a change returns a MobType, as `replace` does, not {new!r}")
            if (new.id, new.looks_like, new.category) != (old.id, old.looks_like, old.category):
                raise ValueError("a change must keep id, looks_like and category; use add_mob")
            self._check_names(new)
            return new

        first, again = apply(kind), self._guard(apply, f"A change to {kind.id}")
        return lambda old: first if old is kind else again(old) or old
