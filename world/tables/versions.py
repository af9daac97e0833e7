"""How one version of the game numbers blocks and items, and the lists that its client needs."""

from __future__ import annotations

import copy
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from wildrock.world.items import ItemStack
from wildrock.world.tables.additions import Additions
from wildrock.world.tables.files import VersionFile
from wildrock.world.tables.records import ItemEntry
from wildrock.world.tables.states import STATE_ID_COUNT

STAND_IN = "minecraft:info_update"
"""The game's own "update!" block and its item, shown for what has no closer likeness."""

_PLAIN_EGG = "minecraft:ghast_spawn_egg"
_EGG_GROUP = "itemGroup.name.mobEgg"
_FIRST_ADDED_ITEM_ID = 10_000


class VersionTables:
    """Everything here is valid for this version: it names nothing that the client lacks."""

    def __init__(self, release: str, file: VersionFile) -> None:
        self.release = release
        self.items = file.items
        """The whole item registry."""
        self.item_ids = MappingProxyType({item.name: item.id for item in file.items})
        self.item_names = MappingProxyType({item.id: item.name for item in file.items})
        self.biomes = file.biomes
        self.biome_ids = frozenset(biome.id for biome in file.biomes)
        self.creative_groups = file.creative_groups
        self.shaped_recipes = file.shaped_recipes
        self.shapeless_recipes = file.shapeless_recipes
        """Smelting is among these."""
        self.actor_identifiers = file.actor_identifiers
        self.additions = Additions()
        self.item_titles: dict[str, str] = {}
        """Of added items that are sent as one of the game's."""
        self._extended: dict[Additions, VersionTables] = {}

        undefined = set(file.undefined_items)
        self._sendable = {item.name: item for item in file.items if item.name not in undefined}
        self._stand_in = self._sendable[STAND_IN]

        known = np.frombuffer(file.block_network_ids, "<i4")
        self.block_network_ids = np.full(STATE_ID_COUNT, self._stand_in.block_network_id, np.int32)
        """The signed hash to send for each state id."""
        self.block_network_ids[: len(known)] = known
        self.block_network_ids.flags.writeable = False

    def item(self, name: str) -> ItemEntry:
        """The entry to send for a stack of this item: its own, or else a stand-in's."""
        return self._sendable.get(name, self._stand_in)

    def with_additions(self, additions: Additions) -> VersionTables:
        """These tables, for a client that is also told of plugins' entities and their eggs."""
        if additions == self.additions:
            return self
        if additions not in self._extended:
            self._extended[additions] = copy.copy(self)
            self._extended[additions]._add(additions)
        return self._extended[additions]

    def _add(self, additions: Additions) -> None:
        self.additions, self._sendable, self.item_titles = additions, dict(self._sendable), {}
        plain = self._sendable[_PLAIN_EGG]
        for number, egg in enumerate(additions.eggs, _FIRST_ADDED_ITEM_ID):
            if egg.shown_as is None:
                self._sendable[egg.name] = replace(plain, name=egg.name, id=number)
                self.items += (self._sendable[egg.name],)
            else:
                self._sendable[egg.name] = self._sendable.get(egg.shown_as, plain)
                self.item_titles[egg.name] = egg.title
        self.item_ids = MappingProxyType({item.name: item.id for item in self.items})
        self.item_names = MappingProxyType({item.id: item.name for item in self.items})
        stacks = tuple(ItemStack(egg.name) for egg in additions.eggs)
        self.creative_groups = tuple(
            replace(group, items=group.items + stacks) if group.name == _EGG_GROUP else group
            for group in self.creative_groups
        )
