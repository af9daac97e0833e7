"""A SpawnRule that says all that a pack's can: more about the place, and who is in the herd."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from wildrock.entity import Entity, Host, SpawnRule
from wildrock.entity.spawning.rule import Member
from wildrock.entity.spawning.sites import Site
from wildrock.plugins.addons.runtime import spawn_with_event
from wildrock.world import Biome, Trait
from wildrock.world.geometry import Point

SiteTest = Callable[[Site, Host], bool]


class Herd(NamedTuple):
    size: tuple[int, int] = (1, 1)
    initial_event: str = ""
    initial_count: int = 0
    event: str = ""
    skip_count: int = 0

    def event_of(self, index: int) -> str:
        if index < self.initial_count and self.initial_event:
            return self.initial_event
        return self.event if index >= self.skip_count else ""


class Permutation(NamedTuple):
    identifier: str
    """Empty for the rule's own. It may end in "<an_event>"."""
    weight: float
    guaranteed: int


@dataclass
class Pause:
    """The rules that name the same one share it."""

    since: int = 0
    until: int = 0


class Delay(NamedTuple):
    pause: Pause
    ticks: tuple[int, int]
    chance: float


@dataclass(frozen=True, kw_only=True)
class PackSpawnRule(SpawnRule):
    tests: Sequence[SiteTest] = ()
    herds: Sequence[Herd] = (Herd(),)
    permutations: Sequence[Permutation] = ()
    event: str = ""
    rarity: int = 0
    """Only one draw in so many brings a herd."""
    delay: Delay | None = None
    in_lava: bool = False
    persistent: bool = False

    @property
    def _liquid(self) -> Trait | None:
        return Trait.LAVA if self.in_lava else super()._liquid

    def _unknown_names(self, biomes: Iterable[Biome], blocks: Container[str]) -> list[str]:
        return []  # A pack may name blocks of its own, which is no fault of a plugin's.

    def _admits(self, site: Site, host: Host) -> bool:
        # Not in the tick when it begins, as the members of that herd have yet to find places.
        if self.delay and self.delay.pause.since < host.entities.now < self.delay.pause.until:
            return False
        return super()._admits(site, host) and all(test(site, host) for test in self.tests)

    def _draw_herd(self, identifier: str, host: Host) -> Sequence[Member]:
        dice = host.random
        if self.delay:
            pause, now = self.delay.pause, host.entities.now
            if now < pause.until:
                return ()
            pause.since, pause.until = now, now + dice.randint(*self.delay.ticks)
            if dice.random() >= self.delay.chance:
                return ()
        if self.rarity and dice.randrange(self.rarity):
            return ()
        herd = dice.choice(self.herds)
        return [
            partial(self._spawn, host, kind or identifier, herd.event_of(index) or self.event)
            for index, kind in enumerate(self._kinds(dice.randint(*herd.size), dice))
        ]

    def _kinds(self, count: int, dice: Random) -> list[str]:
        options = self.permutations
        sure = [each.identifier for each in options for _ in range(each.guaranteed)]
        if not any(weights := [each.weight for each in options]):
            return (sure + [""] * count)[:count]
        return (sure + [each.identifier for each in dice.choices(options, weights, k=count)])[
            :count
        ]

    def _spawn(self, host: Host, identifier: str, event: str, at: Point, yaw: float) -> Entity:
        first = None if "<" in identifier else event
        return spawn_with_event(host, identifier, at, first, yaw=yaw, persistent=self.persistent)
