"""Sitting: when told to, and where a cat pleases."""

from collections.abc import Collection
from dataclasses import dataclass

from wildrock.entity.ai.goal import Control, Goal
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.checks import as_names
from wildrock.entity.components.taming import TAMED, is_told_to_sit
from wildrock.entity.mob import Mob
from wildrock.entity.signals import Signal, Sleep
from wildrock.world import BlockPos, Face
from wildrock.world.items import full_name

_SEARCH_HEIGHT = 2
_SEAT_RADIUS = 0.75
_SEAT_CHECK_TICKS = 20


@dataclass(kw_only=True)
class StayWhileSitting(Goal):
    """Sit while told to, except in water or to fight its owner's attacker. Needs Sittable."""

    controls = Control.MOVE | Control.JUMP
    wakes_on = Signal.ORDERED_TO_SIT

    _foe_id = 0

    def can_start(self, mob: Mob) -> bool:
        return mob.on_ground and self.can_continue(mob)

    def can_continue(self, mob: Mob) -> bool:
        return is_told_to_sit(mob) and not (mob.in_water or self._is_defending(mob))

    def start(self, mob: Mob) -> None:
        mob.set_flag(Flag.SITTING)

    def tick(self, mob: Mob) -> Sleep:
        return Sleep(until=Signal.IN_WATER)  # A new order or target wakes it too.

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.SITTING, False)

    def _is_defending(self, mob: Mob) -> bool:
        target, owner = mob.target, mob.owner
        if target is not None and owner is not None and owner.attacker is target:
            self._foe_id = target.runtime_id  # The fight may outlast the owner's memory of it.
        return target is not None and target.runtime_id == self._foe_id


@dataclass(kw_only=True)
class OcelotSitOnBlock(Goal):
    """Once tame, now and then climb on to a chest, a lit furnace or the foot of a bed, and sit."""

    controls = Control.MOVE | Control.JUMP
    speed_multiplier: float = 1.0
    blocks: Collection[str] = ("minecraft:chest", "minecraft:lit_furnace", "minecraft:bed")
    search_range: int = 8
    sit_time: int = 1200
    interval: float = 460

    def __post_init__(self) -> None:
        super().__post_init__()
        self.blocks = tuple(map(full_name, as_names(self.blocks)))

    def can_start(self, mob: Mob) -> bool:
        if not mob._is_in(TAMED) or is_told_to_sit(mob):
            return False
        seat = mob.senses.nearest_block(
            self.blocks, self.search_range, _SEARCH_HEIGHT, lambda pos: self._is_seat(mob, pos)
        )
        if seat is not None:
            self._seat = seat
        return seat is not None

    def start(self, mob: Mob) -> None:
        height = max((box.max_y for box in mob.host.get_block(self._seat).boxes), default=0.0)
        self._top = self._seat.bottom_centre + (0.0, height, 0.0)
        self._rise_at: int | None = None
        mob.navigator.move_to(self._top, self.speed_multiplier)

    def can_continue(self, mob: Mob) -> bool:
        if is_told_to_sit(mob) or not self._is_seat(mob, self._seat):
            return False
        there = mob.distance_to(self._top) <= _SEAT_RADIUS
        if self._rise_at is None:
            return there or mob.navigator.travelling
        return there and mob.now < self._rise_at

    def tick(self, mob: Mob) -> Sleep:
        if mob.navigator.travelling:
            return Sleep(_SEAT_CHECK_TICKS, Signal.PATH_ENDED)
        if self._rise_at is None:
            self._rise_at = mob.now + self.sit_time
            mob.set_flag(Flag.SITTING)
        return Sleep(_SEAT_CHECK_TICKS)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.SITTING, False)

    def _is_seat(self, mob: Mob, pos: BlockPos) -> bool:
        block = mob.host.get_block(pos)
        is_pillow = block.properties.get("head_piece_bit")
        roomy = not mob.host.get_block(pos.beside(Face.UP)).boxes
        return block.name in self.blocks and roomy and not is_pillow
