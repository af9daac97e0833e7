"""Breaking in a mount."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from nbtlib import Compound, Int

from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.checks import as_names
from wildrock.entity.component import Component
from wildrock.entity.components.taming import Healable, feed, tame
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor

_REARING_TICKS = 20


@dataclass(kw_only=True)
class TameMount(Component):
    """Be won over by being ridden and fed, each of which raises its `temper`."""

    max_temper: int = 100
    """A ride ends in taming with a chance of `temper` in this."""
    attempt_temper_mod: int = 5
    feed_items: Mapping[str, int] = field(default_factory=dict)
    """What each adds to its temper."""
    auto_reject_items: Collection[str] = ("saddle",)
    """It rears at these."""

    _stakes = ("temper",)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.feed_items = {n.removeprefix("minecraft:"): mod for n, mod in self.feed_items.items()}
        self.auto_reject_items = as_names(self.auto_reject_items)
        self.temper = 0

    def judge(self, mob: Mob, rider: PlayerActor) -> None:
        """Give in to a rider, or throw them."""
        if mob.random.random() * self.max_temper < self.temper and self._tame(mob, rider):
            return
        self._soften(self.attempt_temper_mod)
        rider.dismount()
        mob.animate(Animation.TAMING_FAILED)
        self._rear(mob)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        hungry = player.holds(*self.feed_items) and self.temper < self.max_temper
        return "action.interact.feed" if hungry else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if player.holds(*self.auto_reject_items):
            self._rear(mob)
            return True
        food = player.held
        if food is None or not self.interact_text(mob, player):
            return False
        self._soften(self.feed_items[food.name.removeprefix("minecraft:")])
        healable = mob.get(Healable)
        if not (healable and healable.on_interact(mob, player)):
            feed(mob, player)
        return True

    def on_timer(self, mob: Mob) -> None:
        mob.set_flag(Flag.STANDING, False)

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.STANDING, False)

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        return {"Temper": Int(self.temper)}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        self._soften(int(record.get("Temper", 0)))

    def _tame(self, mob: Mob, player: PlayerActor) -> bool:
        return tame(mob, player)

    def _soften(self, by: int) -> None:
        self.temper = max(0, min(self.max_temper, self.temper + by))

    def _rear(self, mob: Mob) -> None:
        mob.set_flag(Flag.STANDING)
        mob.make_sound("mad")
        self.set_timer(mob, _REARING_TICKS)
