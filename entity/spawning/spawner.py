"""Bringing mobs into the land around players, a few tries in each tick."""

from __future__ import annotations

import logging
import math
from collections import deque
from collections.abc import Container
from typing import TYPE_CHECKING, NamedTuple

from wildrock.entity.actor import Actor
from wildrock.entity.behaviour import Behaviour, BehaviourFactory
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.mob_type import MobType
from wildrock.entity.spawning.census import Census, population_of
from wildrock.entity.spawning.rule import MAX_HERD, Member, Population, SpawnRule
from wildrock.entity.spawning.sites import CAVE_SKY_LIGHT, Site, Surveyor
from wildrock.entity.spawning.stocked_land import StockedLand
from wildrock.world import ChunkPos
from wildrock.world.faults import PLUGIN_FAULTS

if TYPE_CHECKING:
    from wildrock.entity.host import Host
    from wildrock.world.world import World

log = logging.getLogger(__name__)


class Quota(NamedTuple):
    surface: int
    underground: int
    """These two are the caps around each player."""
    share: float
    """Of all attempts."""


QUOTAS = {
    Population.MONSTER: Quota(surface=12, underground=12, share=0.8),
    Population.WATER_ANIMAL: Quota(surface=20, underground=5, share=0.15),
    Population.AMBIENT: Quota(surface=2, underground=5, share=0.045),
    Population.ANIMAL: Quota(surface=10, underground=4, share=0.005),
}
ATTEMPTS_PER_TICK = 2
FARTHEST = 128

NEW_LAND_CHANCE = 1 / 5
"""That a chunk is tried for a herd of animals when it is first simulated. It has no second try."""
NEW_LAND_CAP, NEW_LAND_REACH = 18, 64
"""It gets none if there are so many animals within so many blocks."""

_SURVEY_INTERVAL = 20
_REST_WHEN_FULL = 40
_COUNTING_MARGIN = 32
"""Those that have strolled a little way out of the simulated land still count."""
_HERD_SPREAD, _HERD_SLOPE, _TRIES_PER_MEMBER = 4, 2, 3
_SHARES = [quota.share for quota in QUOTAS.values()]


class _Candidate(NamedTuple):
    kind: MobType
    rule: SpawnRule


def _type_of(behaviour: Behaviour) -> MobType:
    """As far as finding it a place goes, any entity can be taken for a mob."""
    if isinstance(behaviour, MobBehaviour):
        return behaviour.type
    return MobType(
        id=behaviour.identifier,
        size=behaviour.dimensions,
        category=behaviour.category,
        spawn_rules=behaviour.spawn_rules,
    )


class Spawner:
    """`reach` is how far from a player the land is simulated, in blocks."""

    def __init__(self, host: Host, world: World, reach: int) -> None:
        self._host = host
        self._world = world
        self._reach = min(reach, FARTHEST)
        self._surveyor = Surveyor(host, world)
        self._census = Census(host.entities)
        self._factories: dict[str, BehaviourFactory] = {}
        self._candidates: dict[Population, list[_Candidate]] = {}
        self._turn = 0
        self._full_until: dict[tuple[int, Population, bool], int] = {}
        self._simulated: set[ChunkPos] = set()
        self._new_land: deque[ChunkPos] = deque()
        self.stocked = StockedLand()

    def tick(self) -> None:
        host = self._host
        players = [p for p in host.entities.player_actors() if not p._columns.unseen[p._row]]
        # Light that has yet to spread would pass for darkness.
        if not (players and host.rules.do_mob_spawning and self._world.light_is_settled):
            return
        self._read_rules()
        if host.entities.now % _SURVEY_INTERVAL == 0:
            self._note_new_land()
            self._full_until = {k: t for k, t in self._full_until.items() if t > host.entities.now}
        if self._new_land:
            self._stock(self._new_land.popleft())
        for population in host.random.choices(list(QUOTAS), _SHARES, k=ATTEMPTS_PER_TICK):
            self._turn += 1
            self._attempt(players[self._turn % len(players)], population)

    def _read_rules(self) -> None:
        registry = self._host.entities.registry
        if registry._factories == self._factories:
            return
        self._factories = dict(registry._factories)
        self._candidates = {population: [] for population in Population}
        for name in registry.names():
            try:
                kind = _type_of(registry.require(name))
            except PLUGIN_FAULTS:
                log.exception("%s cannot be made, so it will not spawn", name)
                continue
            if kind.id == name:
                for rule in kind.spawn_rules:
                    self._candidates[population_of(kind.category, rule)].append(
                        _Candidate(kind, rule)
                    )

    def _attempt(self, player: Actor, population: Population) -> None:
        dice, now, centre = self._host.random, self._host.entities.now, player.position
        deep = dice.random() < 0.5
        resting = self._full_until.get((player.runtime_id, population, deep), 0) > now
        if resting or not self._candidates[population]:
            return
        x, z = (math.floor(at + dice.uniform(-self._reach, self._reach)) for at in centre[::2])
        site = self._surveyor.in_the_depths(x, z) if deep else self._surveyor.on_top(x, z)
        if site is None or (choice := self._draw(site, population)) is None:
            return
        quota = QUOTAS[population]
        total = quota.surface + quota.underground
        present = self._census.around(population, centre, self._reach + _COUNTING_MARGIN, total)
        alike = sum(self._is_underground(mob) == site.underground for mob in present)
        cap = quota.underground if site.underground else quota.surface
        if (room := min(cap - alike, total - len(present))) <= 0:
            self._full_until[player.runtime_id, population, site.underground] = (
                now + _REST_WHEN_FULL
            )
        self._spawn_herd(site, choice, room, present)

    def _note_new_land(self) -> None:
        chunks, dice = self._world.simulated_chunks, self._host.random
        fresh = sorted(
            pos for pos in chunks if pos not in self._simulated and self.stocked.claim(pos)
        )
        self._simulated = set(chunks)
        dice.shuffle(fresh)
        self._new_land.extend(pos for pos in fresh if dice.random() < NEW_LAND_CHANCE)

    def _stock(self, chunk: ChunkPos) -> None:
        """With a whole herd, of a species that the land about it lacks."""
        x, z = (16 * axis + self._host.random.randrange(16) for axis in chunk)
        if (site := self._surveyor.on_top(x, z)) is None:
            return
        present = self._census.around(Population.ANIMAL, site.feet, NEW_LAND_REACH, NEW_LAND_CAP)
        species = {animal.identifier for animal in present}
        if len(present) < NEW_LAND_CAP and (choice := self._draw(site, Population.ANIMAL, species)):
            self._spawn_herd(site, choice, MAX_HERD, present)

    def _draw(
        self, site: Site, population: Population, but: Container[str] = ()
    ) -> _Candidate | None:
        wanted = (each for each in self._candidates[population] if each.kind.id not in but)
        suited = [each for each in wanted if self._surveyor.allows(site, *each)]
        weights = [candidate.rule.weight for candidate in suited]
        return self._host.random.choices(suited, weights)[0] if suited else None

    def _spawn_herd(self, first: Site, choice: _Candidate, room: int, present: list[Actor]) -> None:
        (kind, rule), dice, surveyor = choice, self._host.random, self._surveyor
        if rule.density_limit is not None:
            room = min(room, rule.density_limit - sum(m.identifier == kind.id for m in present))
        herd = rule._draw_herd(kind.id, self._host) if room > 0 else ()
        wanted = min(room, len(herd))
        site: Site | None = first
        taken = set()
        for _ in range(wanted * _TRIES_PER_MEMBER):
            if (
                site is not None
                and site.feet not in taken
                and site.underground == first.underground
                and surveyor.allows(site, *choice)
                and surveyor.has_room(site, *choice)
            ):
                taken.add(site.feet)
                if not self._spawn(kind, herd[len(taken) - 1], site) or len(taken) == wanted:
                    return
            x, z = (dice.randint(-_HERD_SPREAD, _HERD_SPREAD) for _ in "xz")
            start = first.feet.offset(x, _HERD_SLOPE, z)
            site = surveyor.beneath(start, 2 * _HERD_SLOPE + 1, open_water=not first.underground)

    def _spawn(self, kind: MobType, member: Member, site: Site) -> bool:
        """False if a plugin refused it or failed, which ends the herd."""
        yaw = self._host.random.uniform(-180, 180)
        try:
            return not member(site.feet.bottom_centre, yaw).removed
        except PLUGIN_FAULTS:
            log.exception("%s failed to spawn, and will not be tried again", kind.id)
            for candidates in self._candidates.values():
                candidates[:] = [other for other in candidates if other.kind is not kind]
            return False

    def _is_underground(self, mob: Actor) -> bool:
        return not mob.in_water and self._host.sky_light(mob.position) <= CAVE_SKY_LIGHT
