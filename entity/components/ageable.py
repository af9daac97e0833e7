"""Being young, and growing up."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from nbtlib import Compound, Int

from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.state import BABY, State

_BABY = State(
    scale=0.5, looks=Looks(flags={Flag.BABY}), loot=(), experience=(0, 0), saved_as="IsBaby"
)


def baby(**changes: Any) -> State:
    """The usual state "baby": half the size, and no loot. Give it an Ageable, or it stays one."""
    return replace(_BABY, **changes)


@dataclass(kw_only=True)
class Ageable(Component):
    """Grow out of the state "baby", sooner if fed. It belongs among that state's components."""

    duration: int = 24_000
    feed_items: Collection[str] = ()
    growth: float = 0.1
    """The share of `duration` that each feed takes off."""

    _stakes = ("_timer_due",)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.feed_items = as_names(self.feed_items)

    def grow(self, mob: Mob, ticks: float) -> None:
        """Bring adulthood nearer."""
        self.set_timer(mob, max(0, (self.ticks_left(mob) or 0) - ticks))

    def start(self, mob: Mob) -> None:
        if self.ticks_left(mob) is None:
            self.set_timer(mob, self.duration)

    def on_timer(self, mob: Mob) -> None:
        mob.leave(BABY)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.feed" if player.holds(*self.feed_items) else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not player.holds(*self.feed_items):
            return False
        player.consume_held()
        mob.persistent = True
        mob.animate(Animation.BABY_EAT)
        self.grow(mob, self.duration * self.growth)
        return True

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        """The game counts a baby's age up to 0."""
        left = self.ticks_left(mob)
        return {"Age": Int(-(self.duration if left is None else left))}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        if "Age" in record:
            self.set_timer(mob, max(0, -int(record["Age"])))
