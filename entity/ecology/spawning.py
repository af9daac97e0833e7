"""Groups that are large enough to herd, flock or be hunted from the moment that they appear."""

from dataclasses import dataclass, replace
from typing import Annotated

from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.species import Species
from wildrock.entity.spawning.rule import MAX_HERD, SpawnRule
from wildrock.world.ranges import Range


@dataclass(frozen=True, kw_only=True)
class Spawning(EcologyHandle):
    """Appear in larger groups, or in more biomes, than its spawn rules say.

    A mob with no rules still never spawns, and an add-on's rules are left as they are.
    """

    herd: tuple[Annotated[int, Range(1, MAX_HERD)], ...] = ()
    """The least and the most that come together. Empty leaves that to its rules."""
    more_biomes: tuple[str, ...] = ()
    """Its first rule holds in these too. They are written as in a spawn rule."""
    weight: Annotated[float, Range(0.01, 1000)] = 12
    """Its share of the draws in those. A sheep's is 12."""

    def __post_init__(self) -> None:
        if self.herd and (len(self.herd) != 2 or self.herd[0] > self.herd[1]):
            raise ValueError(f"expected [least, most] in herd, not {list(self.herd)}")

    def equip(self, species: Species) -> None:
        rules = species.type.spawn_rules
        if not rules or any(type(rule) is not SpawnRule for rule in rules):
            return
        if self.more_biomes:
            rules = (*rules, replace(rules[0], biomes=self.more_biomes, weight=self.weight))
        if self.herd:
            least, most = self.herd
            rules = tuple(replace(rule, herd=(least, most)) for rule in rules)
        species.type = replace(species.type, spawn_rules=rules)
