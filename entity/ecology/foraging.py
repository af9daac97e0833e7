"""Grazing, rooting and pecking.

A forager keeps a running mean of what its time has yielded, walking included, and leaves a patch
that yields less than that. Longer walks lower the mean, so it stays longer where patches are far
apart, as the marginal value theorem says that it should.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from typing import Annotated

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.components.produce import SHEARED
from wildrock.entity.ecology.handle import EcologyHandle
from wildrock.entity.ecology.leading import inform
from wildrock.entity.ecology.needs import Hunger, Needs, Satiety
from wildrock.entity.ecology.pasture import Food, Patch, best_patch, density_of, food_in
from wildrock.entity.ecology.species import Species, Urgency
from wildrock.entity.goals.grazing import EatBlock
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world.geometry import BlockPos, Point
from wildrock.world.items import ItemStack, full_name
from wildrock.world.ranges import Range
from wildrock.world.tables.files import BlockFile, read_file

_Share = Annotated[float, Range(0, 1)]

_STEP_TICKS = 20
"""About how long it takes to get from one mouthful to the next."""
_LONGEST_WALK_TICKS = 600
_WITHIN_REACH, _MUZZLE = 1.5, 0.5
_NEAREST_MOUTHFULS = 5
_STARVING = 10.0
"""Below this satiety it takes any patch that it may."""
_FIRST_LEG, _LONGEST_LEG, _LEG_SLOPE = 4.0, 24.0, 4
_SETBACKS = 4
_REST_WHEN_THWARTED = 1200
_SHUNNED_PATCHES = 8


class Manner(Enum):
    GRAZE = auto()
    ROOT = auto()
    PECK = auto()


_CRUMBS = {
    Manner.ROOT: ItemStack("minecraft:dirt"),
    Manner.PECK: ItemStack("minecraft:wheat_seeds"),
}


@dataclass(frozen=True, kw_only=True)
class Foraging(EcologyHandle):
    """When hungry, feed from the best patch of ground nearby. A patch is 4 by 4 blocks."""

    manner: Manner = Manner.GRAZE
    """How it looks: a grazer lowers its head, a rooter throws up earth, and a pecker seeds."""
    food: Mapping[str, str] = field(default_factory=lambda: {"grass_block": "dirt"})
    """Each block that it feeds on from above, and what is left when that is used up."""
    bite: Satiety = 5
    """The satiety in a mouthful from a whole patch. A thinner patch gives less in proportion."""
    bite_ticks: Annotated[int, Range(1, 1200)] = 40
    """How long its head is down for each."""
    wear: _Share = 0.25
    """The chance that a mouthful uses up its block, if `mobgriefing` is on."""
    giving_up_density: _Share = 0.5
    """It never feeds where this share of a patch, or less, is food."""
    memory: Annotated[int, Range(0, 10_000)] = 40
    """Over how many mouthfuls it learns what is usual, to leave a poorer patch. 0 never learns."""
    search_radius: Annotated[int, Range(4, 32)] = 12
    """How far it sees patches."""
    speed_multiplier: Annotated[float, Range(0.1, 4)] = 0.8
    """Of its walk."""

    def __post_init__(self) -> None:
        for name in (*self.food, *self.food.values()):
            if full_name(name) not in _block_names():
                raise ValueError(f'expected names of blocks in food, not "{name}"')

    @cached_property
    def leftovers(self) -> Mapping[str, str]:
        return {full_name(name): full_name(left) for name, left in self.food.items()}

    @cached_property
    def blocks(self) -> frozenset[str]:
        return frozenset(self.leftovers)

    @cached_property
    def _gesture(self) -> tuple[Animation, int | ItemStack]:
        crumbs = _CRUMBS.get(self.manner)
        return (Animation.EAT_GRASS, 0) if crumbs is None else (Animation.FEED, crumbs)

    def equip(self, species: Species) -> None:
        if species.get(Hunger) is not None:
            # A shorn sheep still eats whatever is underfoot, so wool grows in the smallest pen.
            species.remove(EatBlock, unless=(SHEARED,))
            species.add_goal(Urgency.ROUTINE, Forage(habits=self))


@dataclass(kw_only=True)
class Forage(Goal):
    """Feed until full: choose a patch, eat from it while it pays, and search if none is in view."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HUNGRY
    habits: Foraging
    interval: float = 60

    def __post_init__(self) -> None:
        super().__post_init__()
        self.patch: Patch | None = None
        """Where it is feeding, or heading."""
        self._shunned: tuple[Patch, ...] = ()
        self._last_meal: BlockPos | None = None

    def can_start(self, mob: Mob) -> bool:
        needs = mob.get(Needs)
        if needs is None or mob.riders or mob.vehicle is not None:
            return False
        self._needs = needs
        return True

    def start(self, mob: Mob) -> None:
        self.patch, self._setbacks, self._level = None, 0, mob.position.block.y
        self._left_at: int | None = None
        self._next: Callable[[Forage, Mob], None] = Forage._choose
        self._due, self._walking = mob.now, False

    def can_continue(self, mob: Mob) -> bool:
        return self._setbacks < _SETBACKS and mob.senses.holds(Signal.HUNGRY)

    def tick(self, mob: Mob) -> Sleep | None:
        now = mob.now
        if now >= self._due or (self._walking and not mob.navigator.travelling):
            self._next(self, mob)
        if not self.can_continue(mob):
            return None
        return Sleep(self._due - now, Signal.PATH_ENDED if self._walking else Signal.NONE)

    def stop(self, mob: Mob) -> None:
        thwarted = self._setbacks >= _SETBACKS
        self.patch, self.cooldown = None, _REST_WHEN_THWARTED if thwarted else 0
        known = self._last_meal
        if thwarted and known and mob.distance_to(known) > self.habits.search_radius:
            inform(mob, known)  # It would have the herd go back to where it last fed.

    def _choose(self, mob: Mob, food: Food | None = None) -> None:
        """`food` is what its patch holds, if the caller has only just counted that."""
        habits, poorest = self.habits, self._poorest_worth_eating(mob)
        if food is None:
            food = food_in(mob, self.patch, habits.blocks, self._level) if self.patch else []
        if density_of(food) <= poorest:
            self._left_at, self._level = mob.now, mob.position.block.y
            self.patch = best_patch(
                mob, habits.blocks, habits.search_radius, poorest, self._shunned
            )
            if self.patch is None:
                self._search(mob)
                return
            food = food_in(mob, self.patch, habits.blocks, self._level)
        self._mouthful = BlockPos(*mob.random.choice(food[:_NEAREST_MOUTHFULS]))
        self._walk(mob, _top_of(self._mouthful), Forage._lower_head)

    def _poorest_worth_eating(self, mob: Mob) -> float:
        habits, needs = self.habits, self._needs
        choosy = habits.memory and needs.satiety(mob) >= _STARVING
        return max(habits.giving_up_density, needs.usual_density if choosy else 0.0)

    def _search(self, mob: Mob) -> None:
        """Area-restricted: a short leg any way just after food, then longer and straighter ones."""
        length = min(_LONGEST_LEG, _FIRST_LEG * 2**self._setbacks)
        ahead = _ahead_of(mob, length)
        spot = mob.senses.random_spot(length, _LEG_SLOPE, towards=ahead if self._setbacks else None)
        self._walk(mob, spot or mob.position, Forage._look_about)

    def _look_about(self, mob: Mob) -> None:
        self._reckon_walk(mob)
        self._setbacks += 1
        self._choose(mob)

    def _walk(self, mob: Mob, to: Point, then: Callable[["Forage", Mob], None]) -> None:
        mob.look_control.look_ahead()
        mob.navigator.move_to(to, self.habits.speed_multiplier)
        self._next, self._due, self._walking = then, mob.now + _LONGEST_WALK_TICKS, True

    def _lower_head(self, mob: Mob) -> None:
        assert self.patch is not None
        self._reckon_walk(mob)
        if mob.distance_to(_top_of(self._mouthful)) > _WITHIN_REACH:
            self._shunned = (self.patch, *self._shunned[: _SHUNNED_PATCHES - 1])
            self.patch = None
            self._look_about(mob)
            return
        mob.navigator.stop()
        mob.look_control.look_at(_ahead_of(mob, _MUZZLE))
        mob.animate(*self.habits._gesture)
        self._next, self._due = Forage._swallow, mob.now + self.habits.bite_ticks
        self._walking = False

    def _swallow(self, mob: Mob) -> None:
        """Others may have fed here meanwhile, so the patch is judged again."""
        assert self.patch is not None
        habits, host = self.habits, mob.host
        food = food_in(mob, self.patch, habits.blocks, self._level)
        density, as_it_was = density_of(food), True
        if density > habits.giving_up_density and list(self._mouthful) in food:
            if host.rules.mob_griefing and mob.random.random() < habits.wear:
                as_it_was = False
                eaten = host.get_block(self._mouthful).name
                host.set_block(self._mouthful, habits.leftovers[eaten])
            self._setbacks, self._last_meal = 0, self._mouthful
            self._learn(density, 1)
            self._needs.eat(mob, habits.bite * density)
            if SHEARED in mob.states:
                as_it_was = False  # A plugin's components may do anything as its states change.
                mob.leave(SHEARED)
        if self.can_continue(mob):
            self._choose(mob, food if as_it_was else None)

    def _reckon_walk(self, mob: Mob) -> None:
        """Time between patches counts as so many empty mouthfuls."""
        if self._left_at is not None:
            self._learn(0.0, (mob.now - self._left_at) / (self.habits.bite_ticks + _STEP_TICKS))
            self._left_at = None

    def _learn(self, density: float, mouthfuls: float) -> None:
        if self.habits.memory:
            kept = math.exp(-mouthfuls / self.habits.memory)
            self._needs.usual_density = density + (self._needs.usual_density - density) * kept


@cache
def _block_names() -> frozenset[str]:
    return frozenset(block.name for block in read_file("blocks", BlockFile).blocks)


def _ahead_of(mob: Mob, distance: float) -> Point:
    (x, y, z), yaw = mob._feet, math.radians(mob.yaw)
    return x - math.sin(yaw) * distance, y, z + math.cos(yaw) * distance


def _top_of(block: BlockPos) -> Point:
    x, y, z = block
    return x + 0.5, y + 1.0, z + 0.5
