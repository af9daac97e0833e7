"""Using the held item on nothing or on an actor. Hooks say what each item does."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Entity, EntityInteract
from wildrock.entity.appearance.reports import LookChanged
from wildrock.plugins import ItemUse
from wildrock.server.players import combat
from wildrock.world import ItemStack

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

EMPTY_HAND = "minecraft:air"
"""The name under which hooks handle a bare hand on an actor."""

_Action = Callable[["Player", ItemStack], None]


class Hand:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._hooks = player.game.hooks
        self._raised: tuple[int, str] | None = None
        """The slot and the item that is being eaten or drawn."""
        self._time = player.building.time
        self._raised_at = self._time.now
        self._each_tick: _Action | None = None

    @property
    def raised(self) -> bool:
        return self._raised is not None and self._raised == self._holding

    @property
    def ticks_raised(self) -> int:
        """As the client counts, since it times eating and drawing by itself."""
        return self._time.ticks_since(self._raised_at) if self.raised else 0

    def raise_item(self, each_tick: _Action | None = None) -> None:
        """Begin a use that lasts, or begin it again."""
        self._raised, self._raised_at = self._holding, self._time.now
        self._each_tick = each_tick
        self._player.game._report(LookChanged(self._player))

    def lower_item(self) -> None:
        if self._raised is not None:
            self._raised = None
            self._player.game._report(LookChanged(self._player))

    def tick(self) -> None:
        player, held = self._player, self._player.inventory.held
        if not (held and self.raised and player.can_attack):
            self.lower_item()
        elif self._each_tick is not None:
            self._each_tick(player, held)

    def use(self) -> None:
        player, held = self._player, self._player.inventory.held
        if held is None or held.name not in self._hooks.item_used:
            return
        if not (self._may_use(held) and self._hooks.item_used.run(held.name, player)):
            self.lower_item()
            player.screen.resend_held()

    def release(self) -> None:
        player, held = self._player, self._player.inventory.held
        if held is not None and player.can_attack:
            self._hooks.item_released.run(held.name, player)
        self.lower_item()

    def use_on(self, runtime_id: int) -> None:
        target = combat.within_reach(self._player, runtime_id)
        if target is None or not self._use_on(target):
            self._player.screen.resend_held()

    def spend(self, leftover: ItemStack | None = None) -> None:
        """Use up one of the held item, outside creative mode, and keep what it leaves."""
        player, inventory = self._player, self._player.inventory
        if player.is_creative:
            return
        inventory.consume_held()
        if leftover is not None and inventory.held is None:
            inventory.held = leftover
        elif leftover is not None and not inventory.add(leftover):
            player.throw(leftover)

    @property
    def _holding(self) -> tuple[int, str] | None:
        inventory = self._player.inventory
        return (inventory.selected_slot, inventory.held.name) if inventory.held else None

    def _use_on(self, target: Actor) -> bool:
        """An item's own use, such as a name tag's, comes before the entity's."""
        player, held = self._player, self._player.inventory.held
        entity = target if isinstance(target, Entity) else None
        if entity and not player.game.events.publish(EntityInteract(entity=entity, player=player)):
            return False
        if not (self._may_use(held) and target.alive):
            return False
        if self._hooks.item_used_on_actor.run(held.name if held else EMPTY_HAND, player, target):
            return True
        return entity is not None and entity._interact(player)

    def _may_use(self, held: ItemStack | None) -> bool:
        player = self._player
        if not player.can_attack:
            return False
        allowed = held is None or player.game.events.publish(ItemUse(player=player, stack=held))
        # A handler may have changed what they hold, or killed them.
        return allowed and player.can_attack and player.inventory.held == held
