"""The base class of every component, ours and plugins' alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from wildrock.entity.checks import check_numbers, refuse_async_hooks, tick_after
from wildrock.entity.forms.copying import twin_of
from wildrock.entity.kernels.body import NEVER
from wildrock.entity.signals import Signal

if TYPE_CHECKING:
    from nbtlib import Compound

    from wildrock.entity.actor import Actor
    from wildrock.entity.combat.damage import Damage
    from wildrock.entity.mob import Mob
    from wildrock.entity.player_actor import PlayerActor
    from wildrock.world.items import ItemStack


class Component:
    """Something that a mob is or has, where a goal is something that it wants.

    Each mob gets its own copy, which is never ticked. Every method is optional. A copy begins
    with `on_spawn`, `on_born` or the two `load_` methods, and then `start`.
    """

    # A subclass shares these attributes, so their names must be ones that it would not choose.
    _timer_due = NEVER
    _timer_signals = 0
    _stakes: ClassVar[tuple[str, ...]] = ()
    """The attributes that a save must have as they are at its very moment. See `drafts`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        refuse_async_hooks(cls, Component)

    def __post_init__(self) -> None:
        check_numbers(self)

    def on_spawn(self, mob: Mob) -> None:
        """The mob is new, or has just gained this component from a state."""

    def on_born(self, mob: Mob, parents: Sequence[Mob]) -> None:
        """The mob is new, and has parents to take after."""
        self.on_spawn(mob)

    def start(self, mob: Mob) -> None:
        """Run however it began: the place to show its state and set its timer."""

    def stop(self, mob: Mob) -> None:
        """Run once for each `start`, when a state takes it away or the mob leaves the world."""

    def on_timer(self, mob: Mob) -> None:
        """The time given to `set_timer` has passed."""

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        """A player uses the mob. True means that it is dealt with, and no other is asked."""
        return False

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        """The label of a touch screen's button, such as "action.interact.feed", if `on_interact`
        would do anything. Touch players cannot interact without one. It must change nothing."""
        return None

    def adjust_damage(self, mob: Mob, damage: Damage) -> Damage | None:
        """The blow as it should land, or None to ignore it. `kill` and the void do not ask."""
        return damage

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        """Run after each blow that the mob survives."""

    def on_attack(self, mob: Mob, victim: Actor) -> None:
        """Run after each `mob.attack` that lands."""

    def on_target(self, mob: Mob, target: Actor | None) -> None:
        """The mob has taken a target, or lost it."""

    def on_death(self, mob: Mob, damage: Damage) -> list[ItemStack] | None:
        """Returns what the mob drops besides its loot, whatever `domobloot` says."""
        return None

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        """What to save as the game does: nbtlib tags under its names, or None to remove one."""
        return {}

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        """Take back what `game_fields` gave, or what the game saved. Any field may be missing."""

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        """What to save that the game has no field for: JSON values, kept under the class's name."""
        return {}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        """Take back what `save_state` gave. It is not called if that was nothing."""

    def _on_name_tag(self, mob: Mob, name: str) -> bool:
        """A player is about to name the mob. True refuses the name."""
        return False

    def set_timer(self, mob: Mob, ticks: float, *, until: Signal = Signal.NONE) -> None:
        """Have `on_timer` called once, after so many ticks or as soon as a signal holds, in place
        of any earlier request."""
        self._timer_due, self._timer_signals = tick_after(mob.now, ticks), int(until)
        mob._components.expect(self._timer_due, self._timer_signals)

    def cancel_timer(self) -> None:
        self._timer_due, self._timer_signals = NEVER, 0

    def ticks_left(self, mob: Mob) -> int | None:
        """Until `on_timer`, or None if no timer is set. Timers are not saved: save this."""
        return None if self._timer_due == NEVER else max(0, self._timer_due - mob.now)

    def copy(self) -> Self:
        """One for another mob. Lists, dicts, sets and deques are copied; the rest is shared."""
        return twin_of(self)
