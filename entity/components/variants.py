"""Looks that are drawn by lot, or inherited. The mob itself saves them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from wildrock.entity.component import Component
from wildrock.entity.mob import Mob


@dataclass
class _Lottery(Component):
    _look: ClassVar[str]

    values: Sequence[int]
    _: KW_ONLY
    weights: Sequence[float] | None = None
    mutation_chance: float = 0.0
    """How often a newborn draws afresh, instead of taking after a parent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.values or (self.weights and len(self.weights) != len(self.values)):
            name = type(self).__name__
            raise ValueError(f"a {name} needs at least one value, and as many weights if any")

    def on_spawn(self, mob: Mob) -> None:
        mob.set_looks(**{self._look: mob.random.choices(self.values, self.weights)[0]})

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        inherited = getattr(mob.random.choice(parents).looks, self._look)
        if inherited is None or mob.random.random() < self.mutation_chance:
            self.on_spawn(mob)
        else:
            mob.set_looks(**{self._look: inherited})


class Variant(_Lottery):
    """Draw `looks.variant`, which is most mobs' coat."""

    _look = "variant"


class MarkVariant(_Lottery):
    """Draw `looks.mark_variant`, such as a horse's markings."""

    _look = "mark_variant"


class SkinId(_Lottery):
    """Draw `looks.skin_id`, such as a villager's face."""

    _look = "skin_id"


class Color(_Lottery):
    """Draw `looks.colour`, such as a fleece's."""

    _look = "colour"
