"""An actor that the server moves, driven by a Behaviour."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from nbtlib import Base, Compound

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.boss_bar import BossBar
from wildrock.entity.appearance.looks import DataValue, Looks, PropertyValue
from wildrock.entity.appearance.metadata import Data, Flag
from wildrock.entity.appearance.reports import BossBarChanged, FlagsChanged, LookChanged
from wildrock.entity.checks import tick_after
from wildrock.entity.combat.damage import Damage
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.engine.bodies import Reading, Setting
from wildrock.entity.events import RemovalReason
from wildrock.entity.kernels import body
from wildrock.entity.traits import Category, DespawnPolicy
from wildrock.world.faults import PLUGIN_FAULTS
from wildrock.world.geometry import Point
from wildrock.world.items import ItemStack, checked_drops

if TYPE_CHECKING:
    from wildrock.entity.behaviour import Behaviour
    from wildrock.entity.host import Host
    from wildrock.entity.mob import Mob
    from wildrock.entity.player_actor import PlayerActor

log = logging.getLogger(__name__)

DEATH_ANIMATION_TICKS = 20
MAX_STATE_BYTES = 2**15 - 1
"""The longest string that the game's NBT holds."""


class Entity(Actor):
    """A mob, dropped item, projectile or anything else but a player. `Manager.spawn` makes one."""

    __slots__ = (
        "_boss_bar", "_foreign_nbt", "_hook_faults", "_last_saved_state", "_looks", "_remove_at",
        "behaviour", "unique_id",
    )  # fmt: skip

    persistent = Setting[bool]("persistent")
    """True keeps it from despawning, whatever its policy."""
    gravity = Setting[float]("gravity")
    drag = Setting[float]("drag")
    hit_block = Reading[bool]("hit_block")
    """Whether a block stopped it in the last tick: a wall for a mob, anything for a projectile."""
    ticks_inactive = Reading[int]("idle_ticks")
    """Ticks since it was hurt or within 32 blocks of a player."""
    _launched_by: Actor | None = None
    _stakes: ClassVar[tuple[str, ...]] = (
        "dead",
        "removed",
        "behaviour",
        "_name",
        "_base_max_health",
    )

    def __init__(self, host: Host, behaviour: Behaviour, position: Point, unique_id: int) -> None:
        super().__init__(
            host,
            behaviour.identifier,
            position,
            category=behaviour.category,
            dimensions=behaviour.dimensions,
            families=behaviour.families,
            max_health=behaviour.max_health,
        )
        self.behaviour = behaviour
        self.unique_id = unique_id
        """Unlike `runtime_id`, this stays the same across restarts."""
        self._looks = behaviour.looks
        self._boss_bar: BossBar | None = None
        self._foreign_nbt: Compound | None = None
        self._last_saved_state: tuple[ItemStack | None, str] = (None, "")
        self._hook_faults: dict[str, int] = {}
        """How many times in a row each of its behaviour's methods has raised."""
        self._remove_at = body.NEVER
        columns, row = self._columns, self._row
        host.entities._set_physics(self, behaviour.physics, walks=False)
        columns.takes_fall_damage[row] = behaviour.takes_fall_damage
        columns.hittable[row] = columns.targetable[row] = behaviour.hittable
        columns.fireproof[row] = behaviour.fire_immune or behaviour.invulnerable
        columns.monster[row] = behaviour.category is Category.MONSTER
        self.set_despawn_policy(behaviour.despawn_policy)

    @property
    def looks(self) -> Looks:
        return self._looks

    @looks.setter
    def looks(self, looks: Looks) -> None:
        if not isinstance(looks, Looks):
            raise TypeError(f"expected Looks(...), not {looks!r}")
        self.host._check_thread()
        if looks != self._looks:
            cleared = self._looks.data.keys() - looks.data.keys()
            self._looks = looks
            self.host._report(LookChanged(self, cleared))

    def set_looks(self, **changes: Any) -> None:
        """Change some of its looks: `set_looks(variant=2)`."""
        self.looks = replace(self._looks, **changes)

    def set_flag(self, flag: Flag, on: bool = True) -> None:
        flags = self._looks.flags
        if on != (flag in flags):
            self.host._check_thread()
            self._looks = replace(self._looks, flags=flags | {flag} if on else flags - {flag})
            self.host._report(FlagsChanged(self))

    def set_property(self, name: str, value: PropertyValue) -> None:
        self.set_looks(properties={**self._looks.properties, name: value})

    def set_data(self, key: Data, value: DataValue | None) -> None:
        """None sets it back to nothing."""
        if value is None and key not in self._looks.data:
            return
        others = {other: old for other, old in self._looks.data.items() if other is not key}
        self.set_looks(data=others if value is None else others | {key: value})

    @property
    def no_gravity(self) -> bool:
        return bool(self._columns.weightless[self._row])

    @no_gravity.setter
    def no_gravity(self, weightless: bool) -> None:
        if bool(weightless) != self.no_gravity:
            self.host._check_thread()
            self._columns.weightless[self._row] = weightless
            self.host._report(FlagsChanged(self))

    @property
    def boss_bar(self) -> BossBar | None:
        """It is not saved, so set it in `on_spawn`. None takes it down."""
        return self._boss_bar

    @boss_bar.setter
    def boss_bar(self, bar: BossBar | None) -> None:
        if not isinstance(bar, BossBar | None):
            raise TypeError(f"expected BossBar(title=...) or None, not {bar!r}")
        self.host._check_thread()
        self._boss_bar = bar
        self.host._report(BossBarChanged(self))

    def remove(self, reason: RemovalReason = RemovalReason.DISCARDED) -> None:
        """Take it out of the world silently, with no loot."""
        self.host._check_thread()
        if not self.removed:
            self.host.entities._remove((self,), reason)

    def wake(self) -> None:
        """End its behaviour's Sleep."""
        self._columns.wake_at[self._row] = 0

    def set_despawn_policy(self, policy: DespawnPolicy) -> None:
        columns, row = self._columns, self._row
        by_chance = policy.distance and policy.random_chance
        columns.despawn_beyond[row] = policy.max_distance if policy.distance else 0
        columns.may_despawn_beyond[row] = policy.min_distance if by_chance else 0
        columns.despawn_one_in[row] = policy.random_chance_one_in
        columns.despawn_after_idle[row] = policy.inactivity_ticks if policy.inactivity else 0
        columns.despawns_at_edge[row] = policy.simulation_edge

    def _load(self, record: Compound) -> None:
        """Take back what `_game_fields` added to the behaviour's."""

    def _arrive(self, parents: Sequence[Mob] = ()) -> None:
        """It has entered the world, new or loaded."""
        self.host.entities._call_hook(self, "on_spawn")

    def _interact(self, player: PlayerActor) -> bool:
        return bool(self.host.entities._call_hook(self, "on_interact", player))

    def _interact_text(self, player: PlayerActor) -> object:
        return self.host.entities._call_hook(self, "interact_text", player)

    def _tick(self, now: int) -> None:
        if self.dead:
            if now >= self._remove_at:
                self.remove(RemovalReason.DIED)
            else:
                self._pause()
            return
        sleep = self.behaviour.tick(self, self.host)
        if sleep is not None and not self.dead:
            columns, row = self._columns, self._row
            columns.wake_at[row] = tick_after(now, sleep.ticks)
            columns.listens[row] = sleep.until

    def _saved_state(self) -> tuple[ItemStack | None, str]:
        """The behaviour's item and its other state as JSON. One bad value must not stop a save."""
        try:
            state = dict(self.behaviour.save_state())
            item = state.pop("item") if isinstance(state.get("item"), ItemStack) else None
            text = json.dumps(state) if state else ""
            if len(text) > MAX_STATE_BYTES:
                raise ValueError(f"it is {len(text)} bytes as JSON; the limit is {MAX_STATE_BYTES}")
            self._last_saved_state = (item, text)
        except PLUGIN_FAULTS:
            self._report_fault(f"Could not save the state of {self!r}; keeping its last good one")
        return self._last_saved_state

    def _game_fields(self) -> Compound | None:
        """The fields that it was loaded with, under those that its behaviour keeps."""
        try:
            if fields := self.behaviour.game_fields():
                if not all(isinstance(tag, Base) for tag in fields.values()):
                    raise TypeError(f"game fields are nbtlib tags, not {fields!r}")
                self._foreign_nbt = Compound({**(self._foreign_nbt or {}), **fields})
        except PLUGIN_FAULTS:
            self._report_fault(f"Could not save the fields of {self!r}; keeping its last good ones")
        return self._foreign_nbt

    def _report_fault(self, what: str) -> None:
        self.host._faults.report(what, self.behaviour)

    def _pause(self) -> None:
        self._columns.wake_at[self._row], self._columns.listens[self._row] = self._remove_at, 0

    def _adjusted(self, damage: Damage) -> Damage | None:
        if self.behaviour.invulnerable:
            return None
        adjusted = self.host.entities._call_hook(self, "adjust_damage", damage, otherwise=damage)
        return adjusted if isinstance(adjusted, Damage) else None

    def _shrugs_off(self, effect_type: EffectType) -> bool:
        return effect_type in self.behaviour.immune_to

    def _survived(self, damage: Damage) -> None:
        self.wake()
        self.host.entities._call_hook(self, "on_hurt", damage)

    def _drops(self, damage: Damage) -> list[ItemStack]:
        try:
            return checked_drops(self.host.entities._call_hook(self, "on_death", damage) or [])
        except TypeError as error:
            log.error("%r drops nothing: %s", self, error)
            return []

    def _die(self, damage: Damage) -> None:
        self._remove_at = self.now + DEATH_ANIMATION_TICKS
        self.wake()
        super()._die(damage)
        if not self.behaviour.hittable:
            self.remove(RemovalReason.DIED)
