"""Added entity types as clients meet them: identifiers, models, properties and spawn eggs."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from wildrock.entity import CustomEntityDefinition
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.survival import spawn_eggs
from wildrock.server.viewers.appearance import LOOKS_WITH_OWN_PACKETS
from wildrock.server.wire.properties import with_built_in
from wildrock.world.tables import VersionTables
from wildrock.world.tables.additions import Additions, Egg, SyncedProperty

if TYPE_CHECKING:
    from wildrock.server.game import Game


class EntityTypes:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._vanilla = frozenset(game.tables.for_protocol(PROTOCOLS[0]).actor_identifiers)
        self._egg_looks: dict[str, str] = {}
        """What each type that has an egg is drawn as."""
        self._declared: dict[str, tuple[SyncedProperty, ...]] = {}
        """The types of add-ons."""

    def is_vanilla(self, identifier: str) -> bool:
        return identifier in self._vanilla

    def can_lend_look(self, identifier: str) -> bool:
        return identifier in self._vanilla and identifier not in LOOKS_WITH_OWN_PACKETS

    def has_model(self, identifier: str) -> bool:
        return identifier in self._game.packs.models()

    def has_egg(self, identifier: str) -> bool:
        return identifier in self._egg_looks

    def declare(
        self, identifier: str, properties: tuple[SyncedProperty, ...]
    ) -> Callable[[], object]:
        """An add-on's type goes by its own id, as in the game, even if nothing draws it."""
        self._declared[identifier] = with_built_in(identifier, properties)
        return partial(self._declared.pop, identifier)

    def announce(self, definition: CustomEntityDefinition, look: str) -> Callable[[], object]:
        """Tell of it to those who join from now on. Returns a function that undoes that."""
        game, identifier = self._game, definition.id
        egg = identifier + spawn_eggs.SUFFIX
        # The game colours an egg from the type's own client entity, so only that one has its own.
        has_own_egg = definition.has_spawn_egg and look == identifier
        game.custom_entities.register(replace(definition, has_spawn_egg=has_own_egg))
        if definition.has_spawn_egg:
            self._egg_looks[identifier] = look
            game.tables.items.add(egg)
            if egg not in game.hooks.item_used_on_block:
                spawn_eggs.install(game.hooks, [egg])

        def withdraw() -> None:
            game.custom_entities.unregister(identifier)
            if self._egg_looks.pop(identifier, None):
                game.tables.items.remove(egg)

        return withdraw

    def tables_for(self, protocol: int, pack_ids: Container[str]) -> VersionTables:
        """For a client that joins now, with these packs. It keeps them until it leaves."""
        game = self._game
        drawn = game.packs.models(pack_ids).union(self._declared)
        models = frozenset(drawn.intersection(game.custom_entities.names()))
        properties = tuple(pair for pair in self._declared.items() if pair[1])
        eggs = tuple(_egg(*pair, models) for pair in self._egg_looks.items())
        return game.tables.for_protocol(protocol).with_additions(
            Additions(models, eggs, properties)
        )


def _egg(identifier: str, look: str, models: Container[str]) -> Egg:
    name = identifier + spawn_eggs.SUFFIX
    if look == identifier and look in models:
        return Egg(name)
    title = identifier.partition(":")[2].replace("_", " ").title()
    return Egg(name, shown_as=spawn_eggs.egg_of(look), title=f"{title} Spawn Egg")
