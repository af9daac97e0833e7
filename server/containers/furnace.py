"""A furnace, blast furnace or smoker at work."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from nbtlib import Base, Compound, Int, Short

from wildrock.protocol.packets import FurnaceGauge, LevelSoundEvent
from wildrock.server.containers.container import Container
from wildrock.server.containers.kinds import FurnaceKind
from wildrock.server.containers.records import STORED_EXPERIENCE, number_in
from wildrock.server.crafting.smelting import Smelting, experience_for
from wildrock.world import BlockPos, BlockState, ItemStack

if TYPE_CHECKING:
    from wildrock.server.game import Game

INGREDIENT, FUEL, RESULT = range(3)
SMELTING_TICKS = 200

_BUCKET, _WATER_BUCKET = ItemStack("bucket"), ItemStack("water_bucket")
_CRACKLE_CHANCE = 1 / 60
_MAX_SHORT, _MAX_INT = 2**15 - 1, 2**31 - 1


class Furnace(Container):
    kind: FurnaceKind

    def __init__(
        self,
        game: Game,
        pos: BlockPos,
        kind: FurnaceKind,
        smelting: Smelting,
        wake: Callable[[Furnace], object],
    ) -> None:
        """`wake` asks for ticks, which go on until `tick` declines the next."""
        super().__init__(game, pos, kind)
        self._smelting = smelting
        self._wake = wake
        record = self._record
        self._fuel_left = _counter(record, "BurnTime")
        self._fuel_ticks = _counter(record, "BurnDuration")
        self._cooked = _counter(record, "CookTime")
        self._experience = _counter(record, STORED_EXPERIENCE, _MAX_INT)
        self._written = self._counters()
        self._product = self._next_product()

    @property
    def gauges(self) -> dict[FurnaceGauge, int]:
        return {
            FurnaceGauge.FUEL_TICKS: self._fuel_ticks,
            FurnaceGauge.FUEL_TICKS_LEFT: self._fuel_left,
            FurnaceGauge.COOKED_TICKS: self._cooked,
        }

    def accepts(self, slot: int, stack: ItemStack) -> bool:
        if slot == FUEL:
            return stack.name in self._smelting.burn_ticks or stack.name == _BUCKET.name
        return slot == INGREDIENT

    def apply(self, changes: Mapping[int, ItemStack | None]) -> None:
        before = self.stacks[INGREDIENT]
        after = changes.get(INGREDIENT, before)
        if after is not before and not (before and after and before.stacks_with(after)):
            self._cooked = 0
        super().apply(changes)
        self._product = self._next_product()
        self._wake(self)

    def take_experience(self) -> int:
        points, self._experience = self._experience, 0
        self.write_counters()
        return points

    def write_counters(self) -> None:
        """They change every tick, so unlike the items they wait for a save."""
        if self._counters() != self._written:
            self._write({})

    def tick(self) -> bool:
        """Returns whether it is alight, and so needs another."""
        if self._product and not self._fuel_left:
            self._refuel()
        alight = self._fuel_left > 0
        if alight:
            self._burn()
        block = self._game.world.get_block(self.pos)
        if block.name != self.kind.blocks[alight]:
            if not alight:
                self._cooked = 0
                self.write_counters()
            self._turn_into(self.kind.blocks[alight], block)
        return alight

    def _burn(self) -> None:
        self._fuel_left -= 1
        self._cooked = self._cooked + 1 if self._product else 0
        if self._product and self._cooked >= SMELTING_TICKS // self.kind.speed:
            self._finish(self._product)
        if self._game.random.random() < _CRACKLE_CHANCE:
            sound = LevelSoundEvent(self.kind.sound, self.pos.centre)
            self._game.level_sync.send_to_chunk(self.pos.chunk, sound)

    def _turn_into(self, name: str, block: BlockState) -> None:
        blocks = self._game.tables.blocks
        facing = {} if blocks.is_foreign(block) else block.properties
        self._game.world.set_block(self.pos, blocks.state(name, facing))

    def _next_product(self) -> ItemStack | None:
        """What the ingredient would become, if there is room for it."""
        ingredient, done = self.stacks[INGREDIENT], self.stacks[RESULT]
        product = self._smelting.product_of(ingredient, self.kind.station) if ingredient else None
        if product is None or done is None:
            return product
        has_room = done.count + product.count <= self._game.max_stack_size(product.name)
        return product if has_room and done.stacks_with(product) else None

    def _refuel(self) -> None:
        fuel = self.stacks[FUEL]
        if fuel and (ticks := self._smelting.burn_ticks.get(fuel.name)):
            self._fuel_left = self._fuel_ticks = ticks // self.kind.speed
            rest = fuel.minus(1)
            self.apply({FUEL: rest or (_BUCKET if fuel.name == "minecraft:lava_bucket" else None)})

    def _finish(self, product: ItemStack) -> None:
        ingredient, fuel, done = self.stacks
        assert ingredient is not None
        whole, chance = divmod(experience_for(product), 1)
        earned = int(whole) + (self._game.random.random() < chance)
        self._experience, self._cooked = min(self._experience + earned, _MAX_INT), 0
        if ingredient.name == "minecraft:wet_sponge" and fuel == _BUCKET:
            fuel = _WATER_BUCKET
        done = done.with_count(done.count + product.count) if done else product
        self.apply({INGREDIENT: ingredient.minus(1), FUEL: fuel, RESULT: done})

    def _counters(self) -> dict[str, Base]:
        return {
            "BurnDuration": Short(self._fuel_ticks),
            "BurnTime": Short(self._fuel_left),
            "CookTime": Short(self._cooked),
            STORED_EXPERIENCE: Int(self._experience),
        }

    def _write(self, fields: Mapping[str, Base]) -> None:
        self._written = self._counters()
        super()._write({**fields, **self._written})


def _counter(record: Compound, key: str, most: int = _MAX_SHORT) -> int:
    return min(max(number_in(record, key) or 0, 0), most)
