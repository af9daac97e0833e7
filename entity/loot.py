"""Loot tables, as data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random

from wildrock.entity.actor import Actor
from wildrock.entity.combat.damage import FIRE_CAUSES, Cause, Damage
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.traits import Category
from wildrock.world.enchantments import Enchantment, enchantment_level
from wildrock.world.items import ItemStack


@dataclass(frozen=True, slots=True, kw_only=True)
class LootContext:
    """The circumstances of a death."""

    victim: Actor
    damage: Damage
    random: Random

    @property
    def killer(self) -> Actor | None:
        """Who dealt the blow, or else the last one in the 100 ticks before it."""
        return self.damage.attacker or self.victim.attacker

    @property
    def killed_by_player(self) -> bool:
        """Whether the killer is a player, or somebody's pet."""
        killer = self.killer
        is_pet = getattr(killer, "owner_id", None) is not None
        return killer is not None and (killer.category is Category.PLAYER or is_pet)

    @property
    def looting(self) -> int:
        """The level of that enchantment on what the killer holds, if that is a player."""
        killer = self.killer
        held = killer.held if isinstance(killer, PlayerActor) else None
        return enchantment_level(held, Enchantment.LOOTING)

    @property
    def burning(self) -> bool:
        """Whether the victim was on fire, or died of it."""
        return self.victim.on_fire or self.damage.cause in FIRE_CAUSES


class Loot(ABC):
    """One line of a loot table."""

    @abstractmethod
    def roll(self, context: LootContext) -> Iterator[ItemStack]: ...

    def _items(self) -> Iterator[str]:
        """What it can drop, as far as is known, so that a typo is found at load."""
        return iter(())


@dataclass(frozen=True, kw_only=True)
class _Conditional(Loot):
    chance: float = 1.0
    killed_by_player: bool = False
    """True drops it only then."""
    killed_by: str | None = None
    """A family, such as "skeleton", that the killer must be of."""
    cause: Cause | None = None
    """What the last blow must have been."""

    def __post_init__(self) -> None:
        if not 0 <= self.chance <= 1:
            raise ValueError(f"a chance is from 0 to 1, not {self.chance}")

    def _applies(self, context: LootContext) -> bool:
        killer = context.killer
        return (
            (context.killed_by_player or not self.killed_by_player)
            and (
                self.killed_by is None or (killer is not None and self.killed_by in killer.families)
            )
            and self.cause in (None, context.damage.cause)
            and context.random.random() < self.chance
        )


@dataclass(frozen=True)
class Drop(_Conditional):
    """An item: `Drop("minecraft:beef", (1, 3), when_burning="minecraft:cooked_beef")`."""

    item: str
    count: int | tuple[int, int] = 1
    """A number, or the least and the most."""
    _: KW_ONLY
    when_burning: str | None = None
    """What drops instead from a victim on fire."""

    def __post_init__(self) -> None:
        super().__post_init__()
        least, most = self._range
        if not 0 <= least <= most:
            raise ValueError(
                f"the count of {self.item} must be 0 or more, least first: {self.count}"
            )

    @property
    def _range(self) -> tuple[int, int]:
        return (self.count, self.count) if isinstance(self.count, int) else self.count

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        if self._applies(context) and (count := context.random.randint(*self._range)):
            burnt = self.when_burning if context.burning else None
            yield ItemStack(burnt or self.item, count)

    def _items(self) -> Iterator[str]:
        return filter(None, (self.item, self.when_burning))


@dataclass(frozen=True)
class OneOf(_Conditional):
    """One of several lines, picked at random."""

    options: Sequence[Loot]
    _: KW_ONLY
    weights: Sequence[float] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.options or (self.weights and len(self.weights) != len(self.options)):
            raise ValueError("OneOf needs at least one option, and as many weights if any")

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        if self._applies(context):
            yield from context.random.choices(self.options, self.weights)[0].roll(context)

    def _items(self) -> Iterator[str]:
        return (item for option in self.options for item in option._items())
