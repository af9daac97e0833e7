"""A container in the world, as plugins see it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wildrock.server.containers.container import Container
from wildrock.server.inventory.inventory import checked_for_slot, checked_stack
from wildrock.world import BlockPos, ItemStack
from wildrock.world.items import full_name

if TYPE_CHECKING:
    from wildrock.server.game import Game


class Contents:
    """It looks the block up at each use, so a plugin may keep it while chunks come and go."""

    def __init__(self, game: Game, pos: BlockPos) -> None:
        self._game = game
        self._pos = pos

    def __len__(self) -> int:
        return len(self._slots())

    def __iter__(self) -> Iterator[ItemStack | None]:
        return (part.stacks[index] for part, index in self._slots())

    def __getitem__(self, slot: int) -> ItemStack | None:
        part, index = self._slot(slot)
        return part.stacks[index]

    def __setitem__(self, slot: int, stack: ItemStack | None) -> None:
        part, index = self._slot(slot)
        part.apply({index: checked_for_slot(stack, self._game.max_stack_size)})

    def add(self, stack: ItemStack) -> int:
        limit, left = self._game.max_stack_size(checked_stack(stack).name), stack.count
        slots = [(p, n, p.stacks[n]) for p, n in self._slots() if p.accepts(n, stack)]
        equal = [(p, n, held.count) for p, n, held in slots if held and held.stacks_with(stack)]
        empty = [(p, n, 0) for p, n, held in slots if held is None]
        for part, index, count in equal + empty:
            if (moved := min(left, limit - count)) > 0:
                part.apply({index: stack.with_count(count + moved)})
                left -= moved
        return stack.count - left

    def count(self, name: str) -> int:
        return sum(stack.count for stack in self if stack and stack.name == full_name(name))

    def remove(self, name: str, *, limit: int | None = None) -> int:
        if limit is not None and limit < 0:
            raise ValueError(f"cannot remove {limit} items")
        removed = left = self.count(name) if limit is None else min(limit, self.count(name))
        for part, index in self._slots():
            if left > 0 and (stack := part.stacks[index]) and stack.name == full_name(name):
                part.apply({index: stack.minus(left)})
                left -= stack.count
        return removed

    def clear(self) -> None:
        for part, index in self._slots():
            part.apply({index: None})

    def _slot(self, slot: int) -> tuple[Container, int]:
        slots = self._slots()
        if not 0 <= slot < len(slots):
            raise IndexError(f"there is no slot {slot}, only 0 to {len(slots) - 1}")
        return slots[slot]

    def _slots(self) -> list[tuple[Container, int]]:
        game = self._game
        game._check_thread()
        if game.containers.at(self._pos) is None:
            raise LookupError(f"the container at {self._pos} is gone, or its chunk is not loaded")
        return game.containers.slots_at(self._pos)
