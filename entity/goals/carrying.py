"""Moving blocks about, as endermen do. A carried block is an item in the mob's hand."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from wildrock.entity.ai.goal import Goal
from wildrock.entity.checks import as_names
from wildrock.entity.equipment import Slot
from wildrock.entity.goals.hooks import MobTest
from wildrock.entity.mob import Mob
from wildrock.world import BlockPos, BlockState, Face, Trait
from wildrock.world.items import ItemStack, full_name

_FARTHEST_REACH = 64
_LOOSE = Trait.WATER | Trait.LAVA
_JUST_OUTSIDE = 0.51
_CROWD_RADIUS = 4.0
_HALF_A_BLOCK = 0.71
"""To a corner, seen from above."""


@dataclass(kw_only=True)
class _HandleBlock(Goal):
    interval: float = 60
    blocks: Collection[str] = ()
    """With none, any block that is also an item."""
    xz_range: tuple[int, int] = (-2, 2)
    y_range: tuple[int, int] = (0, 3)
    affected_by_griefing_rule: bool = True
    when: MobTest | None = None
    on_done: Callable[[Mob, BlockPos], object] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.blocks = frozenset(map(full_name, as_names(self.blocks)))
        for low, high in (self.xz_range, self.y_range):
            if not -_FARTHEST_REACH <= low <= high <= _FARTHEST_REACH:
                raise ValueError(f"a range is (least, most), within {_FARTHEST_REACH} blocks")

    def can_continue(self, mob: Mob) -> bool:
        return False

    def _choose_place(self, mob: Mob) -> bool:
        if self.affected_by_griefing_rule and not mob.host.rules.mob_griefing:
            return False
        x, y, z = (mob.random.randint(*r) for r in (self.xz_range, self.y_range, self.xz_range))
        self._pos = mob.position.block.offset(x, y, z)
        return self.when is None or self.when(mob)

    def _is_wanted(self, block: BlockState) -> bool:
        return block.name in self.blocks or not self.blocks


@dataclass(kw_only=True)
class TakeBlock(_HandleBlock):
    """Now and then, with an empty hand, pick up a block that is near."""

    requires_line_of_sight: bool = True

    def can_start(self, mob: Mob) -> bool:
        if mob.equipment[Slot.HAND] is not None or not self._choose_place(mob):
            return False
        host = mob.host
        block = host.get_block(self._pos)
        if block.is_air or block.traits & _LOOSE or not self._is_wanted(block):
            return False
        if block.name not in host._item_table or not (self.blocks or _is_plain(mob, block)):
            return False
        towards = (mob.eye_position - self._pos.centre).normalized()
        surface = self._pos.centre + towards * (_JUST_OUTSIDE / max(*map(abs, towards), 0.1))
        sees = host.entities.has_line_of_sight(mob.eye_position, surface)
        return sees or not self.requires_line_of_sight

    def start(self, mob: Mob) -> None:
        name = mob.host.get_block(self._pos).name
        if mob.host.destroy_block(self._pos, drop_chance=0):
            mob.equipment.put(Slot.HAND, ItemStack(name), drop_chance=1)
            if self.on_done:
                self.on_done(mob, self._pos)


@dataclass(kw_only=True)
class PlaceBlock(_HandleBlock):
    """Now and then, set down the block in its hand, on top of a whole one."""

    def can_start(self, mob: Mob) -> bool:
        held, host = mob.equipment[Slot.HAND], mob.host
        if held is None or held.name not in host._item_table or not self._choose_place(mob):
            return False
        self._block = host._item_table[held.name].block
        return (
            self._block is not None
            and self._is_wanted(self._block)
            and host.get_block(self._pos).is_air
            and Trait.FULL_CUBE in host.get_block(self._pos.beside(Face.DOWN)).traits
            and not _is_occupied(mob, self._pos)
        )

    def start(self, mob: Mob) -> None:
        held = mob.equipment[Slot.HAND]
        if held and self._block and mob.host.set_block(self._pos, self._block):
            mob.equipment.put(Slot.HAND, held.minus(1), drop_chance=1)
            if self.on_done:
                self.on_done(mob, self._pos)


def _is_plain(mob: Mob, block: BlockState) -> bool:
    """Bedrock and the like are taken only if they are asked for by name."""
    return bool(mob.host._block_table.harvest(block))


def _is_occupied(mob: Mob, pos: BlockPos) -> bool:
    near = mob.host.entities.actors_near(pos.centre, _CROWD_RADIUS)
    return any(actor.box.distance_to(pos.centre) < _HALF_A_BLOCK for actor in near)
