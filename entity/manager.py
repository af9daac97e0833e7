"""The owner of a world's entities. It is used on the world thread only, so it has no locks."""

from __future__ import annotations

import logging
import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, cast, overload

import numpy as np
from nbtlib import Compound

from wildrock.entity import riding
from wildrock.entity.actor import Actor, checked_velocity
from wildrock.entity.behaviour import Behaviour
from wildrock.entity.behaviours.item import PICKUP_DELAY, ItemBehaviour
from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.behaviours.orb import OrbBehaviour, split_into_orbs
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.damage import Damage
from wildrock.entity.engine import merging, population
from wildrock.entity.engine.event_chain import EventChain
from wildrock.entity.engine.hazards import act_on_notices
from wildrock.entity.engine.mechanics import Mechanics
from wildrock.entity.engine.remains import Remains
from wildrock.entity.entity import Entity
from wildrock.entity.events import EntityRemoved, EntitySpawn, RemovalReason
from wildrock.entity.kernels.body import Array, collect_awake, collect_notices
from wildrock.entity.mob import Mob
from wildrock.entity.mob_type import MobType
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.registry import Registry
from wildrock.entity.saves.saving import SaveData
from wildrock.entity.traits import Category
from wildrock.world.faults import MOST_FAULTS_IN_A_ROW, PLUGIN_FAULTS
from wildrock.world.geometry import ChunkPos, Point
from wildrock.world.items import ItemStack
from wildrock.world.workers import seldom_interrupted

if TYPE_CHECKING:
    from wildrock.entity.host import Host

log = logging.getLogger(__name__)

LOOT_SCATTER, LOOT_TOSS = 0.1, 0.2
_QUIET_TICKS = 1200
_CROWD = 256
"""With more entities than this awake in one tick, it pays to group them."""


class Manager(Mechanics):
    def __init__(self, host: Host, registry: Registry) -> None:
        super().__init__(host)
        self.registry = registry
        self.now = 0
        """Ticks since the server started."""
        self._counts: Counter[Category] = Counter()
        self._by_unique_id: dict[int, Entity] = {}
        self._affected: dict[Actor, None] = {}
        self._event_chain = EventChain()
        self._remains = Remains()
        self._warned_at: dict[str, int] = {}

    def by_runtime_id(self, runtime_id: int) -> Entity | None:
        """The entity, or None if it is gone or a player."""
        actor = self._by_runtime_id.get(runtime_id)
        return actor if isinstance(actor, Entity) else None

    def by_unique_id(self, unique_id: int) -> Actor | None:
        """The entity or player, while it is in the world."""
        players = cast("Iterable[PlayerActor]", self._players)
        return self._by_unique_id.get(unique_id) or next(
            (player for player in players if player.unique_id == unique_id), None
        )

    def snapshot(self) -> list[Entity]:
        """Every entity, in a list that spawning and removing do not disturb."""
        self._host._check_thread()
        return [actor for actor in self._by_runtime_id.values() if isinstance(actor, Entity)]

    def count(self, category: Category | None = None) -> int:
        """How many entities there are of a category, or how many animals and monsters."""
        if category is Category.PLAYER:
            return len(self._players)
        if category is None:
            return self._counts[Category.ANIMAL] + self._counts[Category.MONSTER]
        return self._counts[category]

    @overload
    def spawn(
        self,
        what: MobType | MobBehaviour,
        at: Point,
        *,
        yaw: float = 0.0,
        persistent: bool = True,
        states: Collection[str] | None = None,
        parents: Sequence[Mob] = (),
    ) -> Mob: ...
    @overload
    def spawn(
        self,
        what: str | Behaviour,
        at: Point,
        *,
        yaw: float = 0.0,
        persistent: bool = True,
        states: Collection[str] | None = None,
        parents: Sequence[Mob] = (),
    ) -> Entity: ...
    def spawn(
        self,
        what: str | MobType | Behaviour,
        at: Point,
        *,
        yaw: float = 0.0,
        persistent: bool = True,
        states: Collection[str] | None = None,
        parents: Sequence[Mob] = (),
    ) -> Entity:
        """Add an entity by id, type or behaviour. If a handler cancels, it comes back `removed`.

        So it does in a full world. It despawns by its policy only if `persistent` is False. A mob
        begins in `states`, or by default in those that chance gives it. One with `parents` is
        born, as a baby.
        """
        if not math.isfinite(yaw):
            raise ValueError(f"yaw must be finite, not {yaw}")
        behaviour = self._behaviour_of(what)
        kind = behaviour.type if isinstance(behaviour, MobBehaviour) else None
        if kind is None and (states or parents):
            raise ValueError(f"{behaviour.identifier} is no mob, so it has no states or parents")
        names = kind._first_states(states, self._host.random, born=bool(parents)) if kind else ()
        entity = self._create(behaviour, at, self._host._new_unique_id())
        entity.yaw = entity.head_yaw = yaw
        entity.persistent = persistent
        if isinstance(entity, Mob):
            entity.parent_ids = tuple(parent.unique_id for parent in parents)
            for name in names:
                entity.enter(name)
        return self._announce(entity, parents)

    def launch(
        self, what: str | Behaviour, start: Point, velocity: Point, *, owner: Actor | None = None
    ) -> Entity:
        """Spawn something already in flight. A projectile's hits are blamed on the owner."""
        velocity = checked_velocity(velocity)
        behaviour = self._behaviour_of(what)
        if isinstance(behaviour, ProjectileBehaviour):
            behaviour.owner = owner
        entity = self._create(behaviour, start, self._host._new_unique_id())
        entity._launched_by = owner
        entity.impulse(velocity)
        entity.pitch, entity.yaw = velocity.pitch, velocity.yaw
        return self._announce(entity)

    def drop_item(
        self,
        stack: ItemStack,
        at: Point,
        *,
        velocity: Point | None = None,
        pickup_delay: int = PICKUP_DELAY,
    ) -> list[Entity]:
        """Drop items, in several stacks if they are many. By default they hop as loot does."""
        if not isinstance(stack, ItemStack):
            raise TypeError(f"expected ItemStack(name, count), not {stack!r}")
        limit = self._host.max_stack_size(stack.name)
        dropped = []
        for already in range(0, stack.count, limit):
            part = stack.with_count(min(limit, stack.count - already))
            toss = velocity or self._hop()
            dropped.append(self.launch(ItemBehaviour(part, pickup_delay=pickup_delay), at, toss))
        return dropped

    def drop_experience(self, amount: int, at: Point) -> list[Entity]:
        """Scatter orbs that are worth this much together."""
        return [
            self.launch(OrbBehaviour(size), at, self._hop()) for size in split_into_orbs(amount)
        ]

    def merge(self, entity: Entity) -> None:
        """Pour a Mergeable entity into equal stacks near it, and remove it if that empties it."""
        merging.merge(entity)

    def damage(self, runtime_id: int, damage: Damage) -> bool:
        """Hurt an actor by id. Returns whether the blow landed."""
        actor = self._by_runtime_id.get(runtime_id)
        return actor is not None and actor.hurt(damage)

    def despawn(self, runtime_id: int) -> None:
        """Remove an entity by id, if it is still there."""
        if entity := self.by_runtime_id(runtime_id):
            entity.remove()

    def _tick(self) -> None:
        """Advance one tick: senses, behaviours, navigation, controls, physics, consequences."""
        self.now += 1
        self._remains.tick()
        if self._counts[Category.ITEM] > population.MOST_ITEMS:
            self._thin_out_items()
        self._sense(self.now)
        self._run_behaviours()
        self._move(self.now)
        used = self._bodies.used
        for actor in self._actors_in(self._rows[: collect_notices(used, self._rows)]):
            act_on_notices(actor)
        for actor in list(self._affected):
            if actor._effects is not None and actor._columns.simulated[actor._row]:
                actor._effects.tick()

    def save_snapshot(self, entities: Iterable[Entity] | None = None) -> list[SaveData]:
        """The saved form of these entities, or of all, without projectiles and the dying."""
        chosen = self.snapshot() if entities is None else entities
        return [SaveData.of(e) for e in chosen if e.alive and e.behaviour.saved]

    def restore_from_save(self, saved: Iterable[SaveData]) -> list[SaveData]:
        """Bring entities back. Returns those that could not be, which must be kept as they are."""
        return [d for d in saved if d.identifier not in self.registry or not self._restore(d)]

    def _hop(self) -> Point:
        x, z = (self._host.random.uniform(-LOOT_SCATTER, LOOT_SCATTER) for _ in "xz")
        return (x, LOOT_TOSS, z)

    def _restore(self, data: SaveData) -> bool:
        behaviour = entity = None
        try:
            behaviour = self.registry.require(data.identifier)
            behaviour.load_state(data.state)
            behaviour.load_game_fields(data._foreign or Compound())
            entity = self._create(behaviour, data.position, data.unique_id)
            entity._load(data._foreign or Compound())
            data._apply_to(entity)
        except PLUGIN_FAULTS:
            what = f"Could not load a saved {data.identifier}; keeping its record"
            self._host._faults.report(what, behaviour)
            if entity is not None:
                entity.remove(RemovalReason.UNLOADED)
            return False
        entity._arrive()
        return True

    def _stop_goals(self, entities: Iterable[Entity]) -> None:
        """Before a last save, so that it holds whatever their `stop` methods do."""
        for entity in entities:
            if isinstance(entity, Mob):
                entity._stop_goals()

    def _unload(self, chunks: Collection[ChunkPos]) -> dict[ChunkPos, list[SaveData]]:
        """Take out the entities of these chunks. No plugin code runs between saving and that."""
        self._stop_goals(chain.from_iterable(self._in_chunks(chunks).values()))
        leaving = self._in_chunks(chunks)
        saved = {pos: self.save_snapshot(entities) for pos, entities in leaving.items()}
        self._remove(list(chain.from_iterable(leaving.values())), RemovalReason.UNLOADED)
        return saved

    def _in_chunks(self, chunks: Iterable[ChunkPos]) -> dict[ChunkPos, list[Entity]]:
        """The entities in each of these chunks that has any."""
        used, wanted = self._bodies.used, [x << 32 | z & 0xFFFFFFFF for x, z in chunks]
        chunk_x, chunk_z = (np.floor(used[axis]).astype(np.int64) >> 4 for axis in "xz")
        inside = np.isin(chunk_x << 32 | chunk_z & 0xFFFFFFFF, wanted) & (used["runtime_id"] != 0)
        found: dict[ChunkPos, list[Entity]] = {}
        for actor in self._actors_in(np.flatnonzero(inside)):
            if isinstance(actor, Entity):
                found.setdefault(actor.position.chunk, []).append(actor)
        return found

    def _behaviour_of(self, what: str | MobType | Behaviour) -> Behaviour:
        if isinstance(what, str):
            return self.registry.require(what)
        if isinstance(what, Behaviour):
            return what
        if not isinstance(what, MobType):
            raise TypeError(f"expected an id, a MobType or a Behaviour object, not {what!r}")
        # A registered type gets its own behaviour, as the wither does, and plugins' changes.
        registry = self.registry
        return registry.require(what.id) if registry._is_registered(what) else MobBehaviour(what)

    def _create(self, behaviour: Behaviour, at: Point, unique_id: int) -> Entity:
        self._host._check_thread()
        behaviour._check()
        before = len(self._by_runtime_id)
        try:
            entity = behaviour._embody(self._host, at, unique_id)
        except BaseException:
            if len(self._by_runtime_id) > before:  # It got as far as having a body.
                self._evict(next(reversed(self._by_runtime_id.values())))
            raise
        self._counts[entity.category] += 1
        self._by_unique_id[unique_id] = entity
        return entity

    def _announce(self, entity: Entity, parents: Sequence[Mob] = ()) -> Entity:
        is_loot = entity.category is Category.ITEM or isinstance(entity.behaviour, OrbBehaviour)
        if not (is_loot or self._admits(entity)):
            entity.remove()
        if not entity.removed:
            entity._arrive(parents)
        return entity

    def _admits(self, entity: Entity) -> bool:
        if len(self._by_unique_id) <= population.MOST_ENTITIES:
            return self._host.events.publish(EntitySpawn(entity=entity))
        self._warn(f"The world is full, at {population.MOST_ENTITIES:,} entities: none can spawn.")
        return False

    def _thin_out_items(self) -> None:
        self._warn(f"Over {population.MOST_ITEMS:,} items lie about: the largest heaps shrink.")
        self._remove(population.surplus_items(self.snapshot()), RemovalReason.EXPIRED)

    def _warn(self, message: str) -> None:
        if self.now >= self._warned_at.get(message, -_QUIET_TICKS) + _QUIET_TICKS:
            self._warned_at[message] = self.now
            log.warning(message)

    def _run_behaviours(self) -> None:
        used = self._bodies.used
        rows = self._rows[: collect_awake(used, self.now, self._rows)]
        if len(rows) <= _CROWD:
            self._give_turns(rows)
            return
        # Those who waited for the same signals mostly run the same code, so they go together,
        # while it is in the processor's cache.
        rows = rows[used["listens"][rows].argsort(kind="stable")]
        with seldom_interrupted():
            self._give_turns(rows)

    def _give_turns(self, rows: Array) -> None:
        now = self.now
        for entity in cast("list[Entity]", self._actors_in(rows)):
            if entity.removed:
                continue
            try:
                entity._tick(now)
            except PLUGIN_FAULTS:
                # Removing it would lose it from the save. It rests until something wakes it.
                what = f"The behaviour of {entity!r} failed; it is paused"
                self._host._faults.report(what, entity.behaviour)
                entity._pause()

    def _call_hook(
        self, entity: Entity, name: str, *arguments: object, otherwise: Any = None
    ) -> Any:
        """Call a behaviour's optional method. Its faults are its own, not the caller's."""
        hook, faults = getattr(entity.behaviour, name, None), entity._hook_faults.get(name, 0)
        if hook is None or faults == MOST_FAULTS_IN_A_ROW:
            return otherwise
        try:
            answer = hook(entity, self._host, *arguments)
        except PLUGIN_FAULTS:
            self._host._faults.report(f"{name} of {entity!r} failed", entity.behaviour)
            entity._hook_faults[name] = faults + 1
            if faults + 1 == MOST_FAULTS_IN_A_ROW:
                what = f"{name} of {entity!r} keeps failing, and is switched off for that entity"
                self._host._faults.report(what, f"{name} of {entity.identifier}")
            return otherwise
        if faults:
            entity._hook_faults[name] = 0
        return answer

    def _remove(self, entities: Collection[Entity], reason: RemovalReason) -> None:
        for entity in entities:
            riding.part(entity)
            self._counts[entity.category] -= 1
            self._by_unique_id.pop(entity.unique_id, None)
            self._evict(entity)
        for entity in entities:
            entity._shut_down()
            self._host.events.publish(EntityRemoved(entity=entity, reason=reason))
            if isinstance(entity, Mob):
                self._remains.add(entity)

    def _evict(self, actor: Actor) -> None:
        self._affected.pop(actor, None)
        super()._evict(actor)

    def _track_effects(self, actor: Actor, *, active: bool) -> None:
        if active and not actor.removed:
            self._affected[actor] = None
        else:
            self._affected.pop(actor, None)
