"""What the server does for the part of `Plugin` that deals in entities."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from wildrock.entity import CustomEntityDefinition, Mob
from wildrock.entity.registry import MobChange

Undo = Callable[[], object]


class EntityTypes(Protocol):
    def is_vanilla(self, identifier: str) -> bool: ...

    def can_lend_look(self, identifier: str) -> bool: ...

    def has_model(self, identifier: str) -> bool: ...

    def announce(self, definition: CustomEntityDefinition, look: str) -> Undo: ...


class LiveEntities(Protocol):
    def change(self, plugin: str, mob: Mob, change: MobChange) -> None: ...

    def forget(self, plugin: str) -> None:
        """Undo what it did to single mobs."""


class Packs(Protocol):
    def add(self, path: Path, *, required: bool) -> Undo: ...
