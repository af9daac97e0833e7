"""Copying thousands of entities for one save, without stalling any one tick.

Each is *drafted* in the ticks before the save. A draft notes what is *at stake*: whatever can pass
between the entity and the rest of the world, such as what it holds, its wool or its lead. At the
moment of the save, those whose stakes have changed are drafted again, and every body's numbers are
read afresh. So the save is of one moment, but for timers, hunger and effects, which may be some
seconds older.

A component or behaviour that saves anything names its stakes in `_stakes`. One that does not, as
no plugin's can, may be holding anything, so its entity is always copied at the moment itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from operator import attrgetter, ne
from typing import TYPE_CHECKING, Any

from wildrock.entity.entity import Entity
from wildrock.entity.mob import Mob
from wildrock.entity.per_class import once_per_class
from wildrock.entity.saves.saving import SaveData
from wildrock.world.geometry import Vec3

if TYPE_CHECKING:
    from wildrock.entity.kernels.body import Array
    from wildrock.entity.manager import Manager
    from wildrock.world.leeway import Leeway

DRAFTS_PER_TICK = 100
FEWEST_PER_TICK = 25
"""However long the tick is."""
_MOST_TICKS = 400
"""A larger crowd is drafted faster, so that its first round takes no longer."""
_BATCH = 1000
_FEWEST_CHECKS, _CHECKS_PER_TICK = 8, 32
"""How many batches of stakes are checked in a long tick, and in any other."""

_SAVING_METHODS = frozenset({"game_fields", "save_state"})
_PLACE = ("x", "y", "z", "vx", "vy", "vz")
_NUMBERS = (
    "yaw", "pitch", "head_yaw", "absorption", "age", "persistent", "fire_ticks", "air",
    "fall_distance",
)  # fmt: skip
"""Named alike in a body and in SaveData."""

_Reader = Callable[[Any], object]


@dataclass
class _Watched:
    """Parts whose stakes are read alike. Lists side by side can be checked with no Python loop."""

    parts: list[object] = field(default_factory=list)
    stakes: list[object] = field(default_factory=list)
    drafts: list[tuple[int, SaveData]] = field(default_factory=list)
    """Each with its entity's runtime id."""


class Drafts:
    """For one save."""

    def __init__(self, entities: Manager) -> None:
        self._entities = entities
        self._drafts: dict[int, SaveData] = {}
        """By runtime id."""
        self._watched: defaultdict[_Reader, _Watched] = defaultdict(_Watched)

    def prepare(self, leeway: Leeway) -> Iterator[None]:
        """Yields after each tick's share. Each round catches up with the longer one before it."""
        entities = self._undrafted()
        if len(entities) <= DRAFTS_PER_TICK:
            return
        fewest = max(FEWEST_PER_TICK, len(entities) // _MOST_TICKS)
        yield from _in_shares(map(self._draft, entities), leeway, fewest, DRAFTS_PER_TICK)
        while True:
            yield from _in_shares(self._check_stakes(), leeway, _FEWEST_CHECKS, _CHECKS_PER_TICK)
            before, entities = len(entities), self._undrafted()
            yield from _in_shares(map(self._draft, entities), leeway, fewest, DRAFTS_PER_TICK)
            if len(entities) <= DRAFTS_PER_TICK or 2 * len(entities) > before:
                break  # Another round would gain little.
        yield

    def finish(self) -> Iterator[SaveData]:
        """Every entity that is saved, as it is now. Any thread may go through the result later."""
        for _ in self._check_stakes():
            pass
        undrafted = self._undrafted()
        actors, bodies = self._entities._by_runtime_id, self._entities._bodies.used
        healths = list(map(attrgetter("_health"), map(actors.__getitem__, self._drafts)))
        columns = {name: bodies[name].copy() for name in ("runtime_id", *_PLACE, *_NUMBERS)}
        return self._brought_up_to_date(healths, columns, self._entities.save_snapshot(undrafted))

    def _check_stakes(self) -> Iterator[None]:
        """Throws out the drafts that no longer hold, a batch at each step."""
        for read, watched in self._watched.items():
            for start in range(0, len(watched.parts), _BATCH):
                batch = slice(start, start + _BATCH)
                changed = map(ne, map(read, watched.parts[batch]), watched.stakes[batch])
                for runtime_id, draft in compress(watched.drafts[batch], changed):
                    if self._drafts.get(runtime_id) is draft:
                        del self._drafts[runtime_id]
                yield

    def _undrafted(self) -> list[Entity]:
        missing = sorted(self._entities._by_runtime_id.keys() - self._drafts.keys())
        return list(filter(None, map(self._entities.by_runtime_id, missing)))

    def _draft(self, entity: Entity) -> None:
        if not (entity.alive and entity.behaviour.saved):
            return
        runtime_id, data = draft = entity.runtime_id, SaveData.of(entity)
        components = entity._components._present if isinstance(entity, Mob) else ()
        for part in (entity, entity.behaviour, *components):
            readers = _readers(type(part))
            if readers is None:
                return  # The copy was still worth making: a mob's next one takes half as long.
            for read in readers:
                watched = self._watched[read]
                watched.parts.append(part)
                watched.stakes.append(read(part))
                watched.drafts.append(draft)
        self._drafts[runtime_id] = data

    def _brought_up_to_date(
        self, healths: list[float], columns: dict[str, Array], copies: list[SaveData]
    ) -> Iterator[SaveData]:
        self._watched.clear()
        rows = {runtime_id: row for row, runtime_id in enumerate(columns["runtime_id"].tolist())}
        for runtime_id, health in zip(list(self._drafts), healths, strict=True):
            row = rows[runtime_id]
            x, y, z, *velocity = (columns[name].item(row) for name in _PLACE)
            yield replace(
                self._drafts.pop(runtime_id),
                position=Vec3(x, y, z),
                velocity=Vec3(*velocity),
                health=health,
                **{name: columns[name].item(row) for name in _NUMBERS},
            )
        yield from copies


def _in_shares(steps: Iterator[None], leeway: Leeway, fewest: int, usual: int) -> Iterator[None]:
    """Yields before each tick's share of the steps."""
    while True:
        yield
        for _ in islice(leeway.turns(at_least=fewest), max(fewest, usual)):
            try:
                next(steps)
            except StopIteration:
                return


@once_per_class
def _readers(kind: type) -> tuple[_Reader, ...] | None:
    """One for all of a class's stakes, if it has any. None if it saves more than it has named."""
    names: list[str] = []
    for members in map(vars, kind.__mro__):
        if "_stakes" in members:
            names += members["_stakes"]
        elif not _SAVING_METHODS.isdisjoint(members):
            return None
    return (attrgetter(*names),) if names else ()
