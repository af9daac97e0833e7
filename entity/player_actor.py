"""A player, as far as mobs are concerned."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.world.items import ItemStack


@dataclass(frozen=True, slots=True, kw_only=True)
class Reins:
    """What a rider is pressing. The numbers are from -1 to 1, relative to where they look."""

    forward: float = 0.0
    left: float = 0.0
    jump: bool = False


class PlayerActor(Actor, ABC):
    """Every actor of the family "player" is one. Only the server implements it."""

    @property
    @abstractmethod
    def unique_id(self) -> int:
        """The same on every visit, so it can be saved. See `Manager.by_unique_id`."""

    @property
    @abstractmethod
    def held(self) -> ItemStack | None: ...

    @property
    @abstractmethod
    def is_sneaking(self) -> bool: ...

    @property
    @abstractmethod
    def _is_sprinting(self) -> bool: ...

    @property
    @abstractmethod
    def _is_flying(self) -> bool: ...

    @property
    @abstractmethod
    def _is_sleeping(self) -> bool: ...

    @property
    @abstractmethod
    def is_creative(self) -> bool: ...

    @property
    @abstractmethod
    def reins(self) -> Reins:
        """All at rest on foot, and while their own game is moving their mount."""

    def holds(self, *items: str) -> bool:
        """Whether the held item has one of these names, with or without "minecraft:"."""
        held = self.held
        return held is not None and (
            held.name in items or held.name.removeprefix("minecraft:") in items
        )

    @abstractmethod
    def consume_held(self) -> None:
        """Use up one of the held item, outside creative mode."""

    @abstractmethod
    def exchange_held(self, stack: ItemStack) -> None:
        """Turn one of the held item into another, as a bucket is filled."""

    @abstractmethod
    def wear_held(self, amount: int = 1) -> None:
        """Wear out the held tool, which may break it."""

    @abstractmethod
    def send_message(self, text: str) -> None: ...
