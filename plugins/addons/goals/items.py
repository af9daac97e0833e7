"""Goals that pick things up."""

from wildrock.entity import Goal, Mob, Slot
from wildrock.entity.components import Pocket
from wildrock.entity.goals import EquipItem, PickupItems
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.components import Wardrobe
from wildrock.plugins.addons.goals.reading import (
    distance,
    goal_table,
    hook,
    item_set,
    speed,
)
from wildrock.plugins.addons.translators import Piece
from wildrock.world import ItemStack

TABLE = goal_table()


@TABLE("pickup_items")
def _pickup_items(fields: Fields) -> Goal:
    fields.only("can_pickup_to_hand_or_equipment", True)
    fields.only("track_target", False)
    excluded = item_set(fields, "excluded_items")
    only_more = fields.flag("pickup_same_items_as_in_hand")
    if only_more:  # It has no inventory to put them in.
        fields.unsupported("pickup_same_items_as_in_hand")

    def wants(mob: Mob, stack: ItemStack) -> bool:
        if stack.name in excluded or (only_more and mob.equipment[Slot.HAND]):
            return False
        wardrobe = mob.get(Wardrobe)
        return wardrobe is None or wardrobe.admits(stack)

    return PickupItems(
        speed_multiplier=speed(fields),
        max_dist=distance(fields, "max_dist", 1),
        search_height=distance(fields, "search_height", 1),
        goal_radius=distance(fields, "goal_radius", 0.5),
        can_pickup_any_item=fields.flag("can_pickup_any_item"),
        where=wants,
        pickup_based_on_chance=fields.flag("pickup_based_on_chance"),
        stop_if_holding_item=fields.flag("stop_if_holding_item"),
        cooldown_after_being_attacked=fields.ticks("cooldown_after_being_attacked", 0),
        on_start=hook(fields, "on_pickup_item_start"),
        on_end=hook(fields, "on_pickup_item_end"),
    )


@TABLE("equip_item")
def _equip_item(fields: Fields) -> list[Piece]:
    return [EquipItem(), Pocket()]
