"""Carrying riders: seats, saddles, and a carrot on a stick."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wildrock.entity.actor import Actor, checked_position
from wildrock.entity.checks import as_names
from wildrock.entity.combat.damage import Cause, Damage
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.world.geometry import Point
from wildrock.world.items import ItemStack

SADDLED = "saddled"
"""The state that a saddle puts a mob in."""

_SADDLE = ItemStack("minecraft:saddle")


@dataclass(kw_only=True)
class Rideable(Component):
    """Seat a player who uses it. List it last, so that feeding and saddling come first."""

    seats: Sequence[Point] = ((0.0, 1.0, 0.0),)
    """To the mob's left, up and forwards from its feet. Whoever got on first steers."""
    require_saddle: bool = False
    ride_text: str = "action.interact.ride.horse"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.seats = tuple(map(checked_position, self.seats))
        if not self.seats:
            raise ValueError("a Rideable needs at least one seat")
        self._taken: dict[int, int] = {}
        """The runtime id of whoever sat in each seat last."""

    def accepts(self, mob: Mob, rider: Actor) -> bool:
        """Whether it has a seat for this actor."""
        return self._free_seat(mob, rider) is not None

    def seat(self, mob: Mob, rider: Actor) -> bool:
        """Put an actor in the first free seat. False if there is none, or a plugin refuses."""
        number = self._free_seat(mob, rider)
        if number is None or not rider.mount(mob, self.seats[number]):
            return False
        self._taken = {n: who for n, who in self._taken.items() if who != rider.runtime_id}
        self._taken[number], mob.persistent = rider.runtime_id, True
        return True

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        ready = mob._is_in(SADDLED) or not self.require_saddle
        willing = ready and not player.is_sneaking and self.accepts(mob, player)
        return self.ride_text if willing else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        return bool(self.interact_text(mob, player)) and self.seat(mob, player)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        if damage.cause is Cause.FALL:
            for rider in mob.riders:
                rider.hurt(damage)

    def on_death(self, mob: Mob, damage: Damage) -> None:
        self.on_hurt(mob, damage)

    def stop(self, mob: Mob) -> None:
        for rider in mob.riders:
            rider.dismount()

    def _free_seat(self, mob: Mob, rider: Actor) -> int | None:
        aboard = {other.runtime_id for other in mob.riders}
        if rider.runtime_id in aboard or len(aboard) >= len(self.seats):
            return None
        return next(n for n in range(len(self.seats)) if self._taken.get(n) not in aboard)


@dataclass(kw_only=True)
class Saddleable(Component):
    """Take a saddle, and with it the state "saddled". Shears and death give it back."""

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        if SADDLED not in mob.states:
            return "action.interact.saddle" if player.holds("saddle") and not mob.is_baby else None
        return "action.interact.removesaddle" if player.holds("shears") and not mob.riders else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        if SADDLED in mob.states:
            mob.leave(SADDLED)
            player.wear_held()
            mob.make_sound("unsaddle")
            mob.host.entities.drop_item(_SADDLE, mob.eye_position)
        else:
            mob.enter(SADDLED)
            player.consume_held()
            mob.make_sound("saddle")
            mob.persistent = True
        return True

    def on_death(self, mob: Mob, damage: Damage) -> list[ItemStack]:
        return [_SADDLE] if SADDLED in mob.states else []


@dataclass(kw_only=True)
class Boostable(Component):
    """Hurry for a while when its rider uses an item, which wears."""

    boost_items: Collection[str] = ("carrot_on_a_stick",)
    speed_multiplier: float = 1.35
    min_duration: int = 140
    max_duration: int = 700
    damage: int = 2
    """To the item, for each boost."""
    replace_item: str | None = "minecraft:fishing_rod"
    """What is left of the item once it is worn out."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.boost_items = as_names(self.boost_items)
        if self.min_duration > self.max_duration:
            raise ValueError("min_duration of a Boostable must not be above max_duration")
        self._until = 0

    def is_boosting(self, mob: Mob) -> bool:
        return mob.now < self._until

    def boost(self, mob: Mob) -> None:
        self._until = mob.now + mob.random.randint(self.min_duration, self.max_duration)
        mob.make_sound("boost")

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        steers = mob.riders[:1] == [player] and player.holds(*self.boost_items)
        return "action.interact.boost" if steers and not self.is_boosting(mob) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self.interact_text(mob, player):
            return False
        self.boost(mob)
        player.wear_held(self.damage)
        if player.held is None and self.replace_item:
            player.exchange_held(ItemStack(self.replace_item))
        return True
