"""The part of `Plugin` that adds ecology handles and profiles."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from wildrock.entity.ecology import EcologyHandle
from wildrock.entity.ecology.profile_files import Layer, read_file
from wildrock.entity.registry import default_goal_name
from wildrock.plugins.entities import EntityPart
from wildrock.world.items import full_name

_H = TypeVar("_H", bound=type[EcologyHandle])


class EcologyPart(EntityPart):
    def add_handle(self, handle: _H, name: str | None = None) -> _H:
        """Add a behaviour that profiles can switch on. Basking's section is "PLUGIN:basking"."""
        self._require_setup("add_handle")
        name = name or f"{self.name.lower()}:{default_goal_name(handle)}"
        self._undo_later(self._services.ecology.add_handle(name, handle))
        return handle

    def add_profile(
        self, mob_id: str, profile: Mapping[str, object] | str | os.PathLike[str]
    ) -> None:
        """Give a mob a profile, or change part of the one that it has. The owner's files win.

        It is what a file would hold, or a JSON or YAML file, whose path starts at your code.
        """
        self._require_setup("add_profile")
        if not isinstance(mob_id, str):
            raise TypeError(f'expected an id, such as "minecraft:cow", not a {type(mob_id)}')
        book, identifier = self._services.ecology, full_name(mob_id)
        if isinstance(profile, str | os.PathLike):
            layer = read_file((self._folder or Path()) / profile, os.fspath(profile))
        else:
            layer = Layer.of(f"plugin {self.name}'s profile of {identifier}", profile)
        self._undo_later(book.add_layer(identifier, layer))
        # Last, since its mob and its handles may be added after it.
        self._on_commit(partial(book.check_layer, identifier, layer))
