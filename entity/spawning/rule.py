"""Where and when a kind of mob appears by itself."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from wildrock.entity.checks import check_numbers
from wildrock.world import Trait
from wildrock.world.geometry import Point
from wildrock.world.items import full_name
from wildrock.world.rules import Difficulty
from wildrock.world.tables.records import Biome

if TYPE_CHECKING:
    from wildrock.entity.entity import Entity
    from wildrock.entity.host import Host
    from wildrock.entity.spawning.sites import Site

MAX_HERD = 64

Member = Callable[[Point, float], "Entity"]
"""Spawns one of a herd, at a place and with a yaw."""


class Population(Enum):
    """Mobs that share a cap on their numbers."""

    ANIMAL = auto()
    MONSTER = auto()
    AMBIENT = auto()
    WATER_ANIMAL = auto()


@dataclass(frozen=True, kw_only=True)
class SpawnRule:
    """One set of conditions, all of which must hold. Pairs are the least and the most."""

    weight: float = 10
    """Its share of the draws among the rules of its population that suit a place."""
    herd: tuple[int, int] = (1, 1)
    biomes: Collection[str] = ()
    """Any one must fit. Each lists names or tags, with "!" for not: "taiga !mega". None is all."""
    surface: bool = True
    """On land that the sky lights to 8 or more at noon, or in open water."""
    underground: bool = False
    """Anywhere else."""
    underwater: bool = False
    """In water, instead of on the ground."""
    on_blocks: Collection[str] = ()
    """What it may stand on. None is any whole block that stops light, bar bedrock and leaves."""
    light: tuple[int, int] = (0, 15)
    adjust_for_weather: bool = True
    """False reads the sky's light as at a clear noon, whatever the hour."""
    height: tuple[int, int] = (-64, 319)
    min_distance: float = 24.0
    """From every player."""
    max_distance: float = 128.0
    """From the nearest player."""
    difficulty: tuple[Difficulty, Difficulty] = (Difficulty.PEACEFUL, Difficulty.HARD)
    """Monsters never spawn in peaceful, whatever this says."""
    density_limit: int | None = None
    """The most of its kind that there may be around a player."""
    population: Population | None = None
    """By default MONSTER for that category, and ANIMAL for the rest."""
    states: Collection[str] | None = None
    """What it begins in. By default, the states that chance gives it."""

    def __post_init__(self) -> None:
        check_numbers(self)
        for name in ("biomes", "on_blocks", "states"):
            if isinstance(names := getattr(self, name), str):
                raise TypeError(f'{name} is a tuple of names, such as ("{names}",)')
        object.__setattr__(self, "biomes", tuple(self.biomes))
        object.__setattr__(self, "on_blocks", frozenset(map(full_name, self.on_blocks)))
        if self.states is not None:
            object.__setattr__(self, "states", tuple(self.states))
        self._check_pair("herd", 1, MAX_HERD)
        self._check_pair("light", 0, 15)
        self._check_pair("height", -(2**15), 2**15)
        self._check_pair("difficulty", min(Difficulty), max(Difficulty))
        if not (self.weight > 0 and self.min_distance <= self.max_distance):
            raise ValueError("a SpawnRule needs a weight above 0, and min_distance <= max_distance")
        if not (self.surface or self.underground):
            raise ValueError("a SpawnRule needs surface or underground, or it would never apply")
        limit = self.density_limit
        if not (limit is None or (isinstance(limit, int) and limit > 0)):
            raise ValueError(f"density_limit is None or a whole number above 0, not {limit!r}")
        if not (self.population is None or isinstance(self.population, Population)):
            raise TypeError(f"population is a Population or None, not {self.population!r}")

    def suits(self, biome: Biome) -> bool:
        known = _words_for(biome)
        return not self.biomes or any(
            all((word.removeprefix("!") in known) != word.startswith("!") for word in line.split())
            for line in self.biomes
        )

    def _unknown_names(self, biomes: Iterable[Biome], blocks: Container[str]) -> list[str]:
        """So that a typo is found at load, and not by a mob that never appears."""
        words = {word.removeprefix("!") for line in self.biomes for word in line.split()}
        strange = words.difference(*map(_words_for, biomes))
        return sorted(strange | {block for block in self.on_blocks if block not in blocks})

    # An add-on's rules say more than these fields can, by overriding what follows.

    @property
    def _liquid(self) -> Trait | None:
        """What it appears in, if not on the ground."""
        return Trait.WATER if self.underwater else None

    def _admits(self, site: Site, host: Host) -> bool:
        return self.suits(site.biome)

    def _draw_herd(self, identifier: str, host: Host) -> Sequence[Member]:
        spawn = partial(host.entities.spawn, identifier, persistent=False, states=self.states)
        return [lambda at, yaw: spawn(at, yaw=yaw)] * host.random.randint(*self.herd)

    def _check_pair(self, name: str, lowest: int, highest: int) -> None:
        match getattr(self, name):
            case (int(least), int(most)) if lowest <= least <= most <= highest:
                pass
            case other:
                raise ValueError(f"{name} is (least, most), from {lowest} to {highest}: {other!r}")


def _words_for(biome: Biome) -> set[str]:
    return {biome.name, biome.name.removeprefix("minecraft:"), *biome.tags}
