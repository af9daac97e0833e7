"""A sheep's fleece."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nbtlib import Byte, Compound

from wildrock.entity.behaviours.mob import MobBehaviour
from wildrock.entity.entity import Entity
from wildrock.entity.looks import Flag
from wildrock.entity.loot import Loot, LootContext
from wildrock.world.items import ItemStack

if TYPE_CHECKING:
    from wildrock.entity.host import Host

COLOURS = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip
"""As the game numbers them."""

_WILD_SHARES = {"white": 81.836, "black": 5, "gray": 5, "light_gray": 5, "brown": 3, "pink": 0.164}
_WOOL_SHORN = (1, 3)


def _wool(sheep: Entity, count: int) -> ItemStack:
    return ItemStack(f"minecraft:{COLOURS[sheep.looks.colour or 0]}_wool", count)


class Wool(Loot):
    """A block in the victim's colour, unless it has been shorn."""

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        sheep = context.victim
        if isinstance(sheep, Entity) and Flag.SHEARED not in sheep.looks.flags:
            yield _wool(sheep, 1)


class SheepBehaviour(MobBehaviour):
    colour: int | None = None
    """None until it spawns, and is given one of those that wild sheep have."""
    sheared = False

    def on_spawn(self, entity: Entity, host: Host) -> None:
        if self.colour is None:
            (name,) = host.random.choices(list(_WILD_SHARES), list(_WILD_SHARES.values()))
            self.colour = COLOURS.index(name)
        self._show(entity)

    def shear(self, entity: Entity) -> bool:
        """Drop its wool. False if it has none."""
        if self.sheared:
            return False
        self.sheared = True
        self._show(entity)
        entity.play_sound("mob.sheep.shear")
        wool = _wool(entity, entity.host.random.randint(*_WOOL_SHORN))
        entity.host.entities.drop_item(wool, entity.eye_position)
        return True

    def dye(self, entity: Entity, colour: int) -> bool:
        """False if it has no wool, or is of that colour already."""
        if self.sheared or colour == self.colour:
            return False
        self.colour = colour
        self._show(entity)
        return True

    def game_fields(self) -> Mapping[str, Any]:
        return {"Color": Byte(self.colour or 0), "Sheared": Byte(self.sheared)}

    def load_game_fields(self, record: Compound) -> None:
        self.colour = int(record.get("Color", 0)) % len(COLOURS)
        self.sheared = bool(record.get("Sheared", 0))

    def _show(self, entity: Entity) -> None:
        flags = entity.looks.flags - {Flag.SHEARED} | ({Flag.SHEARED} if self.sheared else set())
        entity.looks = replace(entity.looks, colour=self.colour, flags=flags)
