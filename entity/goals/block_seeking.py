"""Goals that find a kind of block, go to it, and do something there."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.goals.hooks import Hook
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world import BlockPos, Face, Trait, Vec3
from wildrock.world.geometry import Point
from wildrock.world.items import full_name

WATER = ("minecraft:water", "minecraft:flowing_water")
LAVA = ("minecraft:lava", "minecraft:flowing_lava")
TURTLE_EGG = "minecraft:turtle_egg"

_FARTHEST_SEARCH = 64
_MOST_CANDIDATES = 400
_CHECK_TICKS = 20
_SLACK = 1.0
"""A path ends in a block, and often beside the one that is sought."""
_RETRY_TICKS = 200
_EGG_COUNTS = ("one_egg", "two_egg", "three_egg", "four_egg")


@dataclass(kw_only=True)
class MoveToBlock(Goal):
    """Now and then, go to a block of some kinds, and stay there a while."""

    controls = Control.MOVE
    blocks: Collection[str] = ()
    interval: float = 60
    speed_multiplier: float = 1.0
    search_range: int = 8
    search_height: int = 1
    search_count: int = 0
    """It finds one as soon as it would by trying so many blocks a tick. 0 tries them all."""
    nearest: bool = True
    """False picks one at random."""
    where: Callable[[Mob, BlockPos], bool] | None = None
    goal_radius: float = 0.5
    target_offset: Point = (0.0, 0.0, 0.0)
    stay_duration: int = 0
    on_reach: Callable[[Mob, BlockPos], object] | None = None
    on_stay_completed: Callable[[Mob, BlockPos], object] | None = None

    _shunned: tuple[BlockPos | None, int] = (None, 0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.blocks = tuple(map(full_name, as_names(self.blocks)))
        if max(self.search_range, self.search_height) > _FARTHEST_SEARCH:
            raise ValueError(f"search_range and search_height are at most {_FARTHEST_SEARCH}")

    def suits(self, mob: Mob, pos: BlockPos) -> bool:
        """Whether a block of the right kind will do."""
        return self.where is None or self.where(mob, pos)

    def arrive(self, mob: Mob, pos: BlockPos) -> None:
        if self.on_reach:
            self.on_reach(mob, pos)

    def finish(self, mob: Mob, pos: BlockPos) -> None:
        """It has stayed for `stay_duration`."""
        if self.on_stay_completed:
            self.on_stay_completed(mob, pos)

    def can_start(self, mob: Mob) -> bool:
        found = mob.host.entities._iter_blocks(
            mob.position, self.blocks, self.search_range, self.search_height
        )
        candidates = list(islice(found, _MOST_CANDIDATES))
        if not candidates or not self._stumbles_on_one(mob, len(candidates)):
            return False
        if not self.nearest:
            mob.random.shuffle(candidates)
        shunned, until = self._shunned
        for pos in candidates:
            if (pos != shunned or mob.now >= until) and self.suits(mob, pos):
                self._pos = pos
                return True
        return False

    def start(self, mob: Mob) -> None:
        self._leave_at: int | None = None
        self._is_done = False
        self._spot = self.spot_at(mob, self._pos) + self.target_offset
        mob.navigator.move_to(self._spot, self.speed_multiplier, within=self.goal_radius)

    def spot_at(self, mob: Mob, pos: BlockPos) -> Vec3:
        """On top of the block, or in it if it has no shape."""
        height = max((box.max_y for box in mob.host.get_block(pos).boxes), default=0.0)
        return pos.bottom_centre + (0.0, height, 0.0)

    def can_continue(self, mob: Mob) -> bool:
        return not self._is_done and mob.host.get_block(self._pos).name in self.blocks

    def tick(self, mob: Mob) -> Sleep | None:
        if mob.navigator.travelling:
            return Sleep(_CHECK_TICKS, Signal.PATH_ENDED)
        if mob.distance_to(self._spot) > self.goal_radius + _SLACK + mob.dimensions.width / 2:
            self._is_done, self._shunned = True, (self._pos, mob.now + _RETRY_TICKS)
        elif self._leave_at is None:
            self._leave_at = mob.now + self.stay_duration
            self.arrive(mob, self._pos)
        elif mob.now < self._leave_at:
            return Sleep(min(_CHECK_TICKS, self._leave_at - mob.now))
        else:
            self._is_done = True
            self.finish(mob, self._pos)
        return None

    def _stumbles_on_one(self, mob: Mob, count: int) -> bool:
        if not self.search_count or count == _MOST_CANDIDATES:
            return True
        volume = (2 * self.search_range + 1) ** 2 * (2 * self.search_height + 1)
        tries = self.search_count * max(self.interval, 1)
        return bool(mob.random.random() >= (1 - count / volume) ** tries)


@dataclass(kw_only=True)
class MoveToLiquid(MoveToBlock):
    """Make for water, or for lava, when it is in neither."""

    wakes_on = Signal.OUT_OF_LIQUID
    blocks: Collection[str] = WATER
    interval: float = 20

    def suits(self, mob: Mob, pos: BlockPos) -> bool:
        return mob.host.get_block(pos.beside(Face.UP)).is_air and super().suits(mob, pos)

    def start(self, mob: Mob) -> None:
        self._avoided_water, mob.navigator.avoid_water = mob.navigator.avoid_water, False
        self._is_plunging = False
        super().start(mob)

    def can_continue(self, mob: Mob) -> bool:
        return not (mob.in_water or mob.in_lava) and super().can_continue(mob)

    def tick(self, mob: Mob) -> Sleep | None:
        if not (mob.navigator.travelling or self._is_plunging):
            self._is_plunging = True  # A path may end on the bank, and never leads into lava.
            mob.move_control.move_towards(self._spot, self.speed_multiplier)
        return super().tick(mob)

    def stop(self, mob: Mob) -> None:
        mob.navigator.avoid_water = self._avoided_water


@dataclass(kw_only=True)
class StompTurtleEgg(MoveToBlock):
    """Trample turtle eggs, unless `mobgriefing` is off."""

    controls = Control.MOVE | Control.JUMP
    blocks: Collection[str] = (TURTLE_EGG,)
    stay_duration: int = 60

    def can_start(self, mob: Mob) -> bool:
        return mob.host.rules.mob_griefing and super().can_start(mob)

    def arrive(self, mob: Mob, pos: BlockPos) -> None:
        mob.jump_control.jump()
        mob.host.play_sound("block.turtle_egg.crack", pos.centre)
        super().arrive(mob, pos)

    def finish(self, mob: Mob, pos: BlockPos) -> None:
        mob.host.destroy_block(pos, drop_chance=0)
        super().finish(mob, pos)


@dataclass(kw_only=True)
class RaidGarden(MoveToBlock):
    """Eat crops, a stage of growth at a bite, until it is full. It heeds `mobgriefing`."""

    blocks: Collection[str] = ("minecraft:carrots",)
    eat_delay: int = 40
    """Between one bite and the search for the next."""
    max_to_eat: int = 6
    """0 is never full."""
    full_delay: int = 2000

    _bites = 0

    def can_start(self, mob: Mob) -> bool:
        return mob.host.rules.mob_griefing and super().can_start(mob)

    def suits(self, mob: Mob, pos: BlockPos) -> bool:
        return mob.host.get_block(pos).properties.get("growth") != 0 and super().suits(mob, pos)

    def finish(self, mob: Mob, pos: BlockPos) -> None:
        crop = mob.host.get_block(pos)
        if growth := int(crop.properties.get("growth", 0)):
            mob.host.set_block(pos, mob.host.block_state(crop.name, growth=growth - 1))
        else:
            mob.host.destroy_block(pos, drop_chance=0)
        mob.make_sound("eat")
        self._bites += 1
        super().finish(mob, pos)

    def stop(self, mob: Mob) -> None:
        self.cooldown = self.eat_delay
        if 0 < self.max_to_eat <= self._bites:
            self._bites, self.cooldown = 0, self.full_delay


@dataclass(kw_only=True)
class LayEgg(MoveToBlock):
    """While it has the flag PREGNANT, go and lay an egg block on top of some kinds of block."""

    blocks: Collection[str] = ("minecraft:sand",)
    interval: float = 20
    stay_duration: int = 200
    egg_type: str = TURTLE_EGG
    """Turtle eggs come one to four at a time."""
    blocks_above: Collection[str] = ("minecraft:air",)
    """What the egg may take the place of."""
    allow_laying_from_below: bool = False
    """Whether it may lay from within the block, as a frog does from water."""
    lay_egg_sound: str = "lay_egg"
    use_default_animation: bool = True
    on_lay: Hook | None = None

    def can_start(self, mob: Mob) -> bool:
        return Flag.PREGNANT in mob.looks.flags and super().can_start(mob)

    def suits(self, mob: Mob, pos: BlockPos) -> bool:
        host = mob.host
        can_stand = self.allow_laying_from_below or Trait.SOLID in host.get_block(pos).traits
        is_free = host.get_block(pos.beside(Face.UP)).name in self.blocks_above
        return can_stand and is_free and super().suits(mob, pos)

    def arrive(self, mob: Mob, pos: BlockPos) -> None:
        mob.set_flag(Flag.LAYING_EGG, self.use_default_animation)
        super().arrive(mob, pos)

    def finish(self, mob: Mob, pos: BlockPos) -> None:
        if not self.suits(mob, pos):
            return
        egg = mob.host.block_state(self.egg_type)
        if egg.name == TURTLE_EGG:
            egg = mob.host.block_state(TURTLE_EGG, turtle_egg_count=mob.random.choice(_EGG_COUNTS))
        mob.host.set_block(pos.beside(Face.UP), egg)
        mob.make_sound(self.lay_egg_sound)
        mob.set_flag(Flag.PREGNANT, False)
        super().finish(mob, pos)
        if self.on_lay:
            self.on_lay(mob)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.LAYING_EGG, False)
