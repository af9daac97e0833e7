"""What farm animals give: milk, wool and eggs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from nbtlib import Byte, Compound, Int, List

from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.component import Component
from wildrock.entity.components.coats import CLIMATE, COLOURS, TEMPERATE
from wildrock.entity.entity import Entity
from wildrock.entity.loot import Loot, LootContext
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.world.items import ItemStack

SHEARED = "sheared"
EGGS = {TEMPERATE: "minecraft:egg", "warm": "minecraft:brown_egg", "cold": "minecraft:blue_egg"}
"""What each breed of chicken lays, and hatches from."""


def _wool(sheep: Entity, count: int) -> ItemStack:
    return ItemStack(f"minecraft:{COLOURS[sheep.looks.colour or 0]}_wool", count)


class Wool(Loot):
    """A block in the victim's colour, unless it has been shorn."""

    def roll(self, context: LootContext) -> Iterator[ItemStack]:
        sheep = context.victim
        if isinstance(sheep, Entity) and Flag.SHEARED not in sheep.looks.flags:
            yield _wool(sheep, 1)


@dataclass(kw_only=True)
class Milkable(Component):
    """Fill an empty bucket with milk."""

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.milk" if player.holds("bucket") else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        player.exchange_held(ItemStack("minecraft:milk_bucket"))
        mob.play_sound("mob.cow.milk")
        return True


@dataclass(kw_only=True)
class Shearable(Component):
    """Give wool of its colour to shears, and enter the state "sheared"."""

    min_count: int = 1
    max_count: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.min_count <= self.max_count:
            raise ValueError("a Shearable's min_count is from 1 to its max_count")

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        woolly = SHEARED not in mob.states
        return "action.interact.shear" if woolly and player.holds("shears") else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        mob.enter(SHEARED)
        mob.play_sound("mob.sheep.shear")
        wool = _wool(mob, mob.random.randint(self.min_count, self.max_count))
        mob.host.entities.drop_item(wool, mob.eye_position)
        player.wear_held()
        return True


@dataclass(kw_only=True)
class EggLayer(Component):
    """Now and then, lay the egg of its breed."""

    min_wait_time: int = 6000
    max_wait_time: int = 12_000
    _stakes = ("_timer_due",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.min_wait_time <= self.max_wait_time:
            raise ValueError("an EggLayer's min_wait_time is from 1 to its max_wait_time")

    def start(self, mob: Mob) -> None:
        if self.ticks_left(mob) is None:
            self.set_timer(mob, mob.random.randint(self.min_wait_time, self.max_wait_time))

    def on_timer(self, mob: Mob) -> None:
        egg = EGGS.get(str(mob.looks.properties.get(CLIMATE)), EGGS[TEMPERATE])
        mob.host.entities.drop_item(ItemStack(egg), mob.position)
        mob.play_sound("mob.chicken.plop")
        self.start(mob)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        """The game keeps a timer for each kind of egg."""
        timer = Compound(SpawnTimer=Int(self.ticks_left(mob) or 0), StopSpawning=Byte(0))
        return {"entries": List[Compound]([timer] * len(EGGS))}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        if entries := record.get("entries"):
            self.set_timer(mob, max(0, int(entries[0].get("SpawnTimer", 0))))
