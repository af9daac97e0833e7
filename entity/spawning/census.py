"""Counting the mobs around a place, without touching the thousands that are not."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildrock.entity.actor import Actor
from wildrock.entity.entity import Entity
from wildrock.entity.mob import Mob
from wildrock.entity.spawning.rule import Population, SpawnRule
from wildrock.entity.traits import Category
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.entity.manager import Manager


def population_of(category: Category, rule: SpawnRule) -> Population:
    usual = Population.MONSTER if category is Category.MONSTER else Population.ANIMAL
    return rule.population or usual


class Census:
    """A mob belongs to the populations of its type's rules, however it came to be there."""

    def __init__(self, entities: Manager) -> None:
        self._entities = entities
        self._runtime_ids = np.zeros(0, np.int64)
        """Whom each row held when `_populations` was worked out for it."""
        self._populations = np.zeros(0, np.uint8)

    def around(self, population: Population, centre: Point, reach: float, most: int) -> list[Actor]:
        """Up to `most` of them, within a square of this half width, at any height."""
        self._catch_up()
        used = self._entities._bodies.used
        rows = np.flatnonzero(self._populations & _bit(population))
        near = (abs(used["x"][rows] - centre[0]) <= reach) & (
            abs(used["z"][rows] - centre[2]) <= reach
        )
        return self._entities._actors_in(rows[near][:most])

    def _catch_up(self) -> None:
        present = self._entities._bodies.used["runtime_id"]
        if more := len(present) - len(self._runtime_ids):
            self._runtime_ids = np.pad(self._runtime_ids, (0, more))
            self._populations = np.pad(self._populations, (0, more))
        changed = np.flatnonzero(present != self._runtime_ids)
        self._runtime_ids[changed] = present[changed]
        self._populations[changed] = list(map(_bits_of, self._entities._actors_in(changed)))


def _bit(population: Population) -> int:
    return 1 << population.value


def _bits_of(actor: Actor | None) -> int:
    bits = 0
    if isinstance(actor, Entity):
        for rule in (actor.type if isinstance(actor, Mob) else actor.behaviour).spawn_rules:
            bits |= _bit(population_of(actor.category, rule))
    return bits
