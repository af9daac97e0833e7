"""Goals that pick things up, and the components that only goals read."""

from wildrock.entity import Component, Goal, Mob, Slot
from wildrock.entity.components import Leashable, Pocket, Shareables
from wildrock.entity.goals import EquipItem, PickupItems
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import (
    distance,
    goal_table,
    hook,
    item_set,
    named_or_tagged,
    speed,
)
from wildrock.plugins.addons.goals.riding import ItemControllable
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.translators import Piece, Translators
from wildrock.world import ItemStack

TABLE = goal_table()
COMPONENTS = Translators()


@TABLE("pickup_items")
def _pickup_items(fields: Fields) -> Goal:
    fields.only("can_pickup_to_hand_or_equipment", True)
    fields.only("track_target", False)
    excluded = item_set(fields, "excluded_items")
    only_more = fields.flag("pickup_same_items_as_in_hand")
    if only_more:  # It has no inventory to put them in.
        fields.unsupported("pickup_same_items_as_in_hand")

    def wants(mob: Mob, stack: ItemStack) -> bool:
        return stack.name not in excluded and not (only_more and mob.equipment[Slot.HAND])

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


@COMPONENTS("shareables")
def _shareables(fields: Fields) -> Component:
    fields.only("singular_pickup", True)
    fields.only("all_items_max_amount", 1)
    ranks: dict[str, int] = {}
    for entry in fields.children("items", shorthand="item"):
        for key in ("want_amount", "surplus_amount", "max_amount", "pickup_limit"):
            entry.only(key, 1)
        rank = entry.whole("priority", 0)
        ranks = dict.fromkeys(named_or_tagged(entry, "item"), rank) | ranks
    return Shareables(items=ranks, all_items=fields.flag("all_items"))


@COMPONENTS("item_controllable")
def _item_controllable(fields: Fields) -> Component:
    return ItemControllable(control_items=fields.items("control_items"))


@COMPONENTS("leashable")
def _leashable(fields: Fields) -> Part:
    lengths = fields
    for preset in reversed(fields.children("presets")):
        # Only players hold leads, so a preset for another family of holder never applies.
        holders = preset.filter("filter")
        if holders.always:
            lengths = preset
        elif holders.families and "player" not in holders.families:
            preset.client_only(*preset.keys())
        else:
            preset.unsupported("filter")
    leashable = Leashable(
        soft_distance=distance(lengths, "soft_distance", 4),
        hard_distance=distance(lengths, "hard_distance", 6),
        max_distance=distance(lengths, "max_distance", 10),
        can_be_stolen=fields.flag("can_be_stolen"),
        on_leash=hook(fields, "on_leash"),
        on_unleash=hook(fields, "on_unleash"),
    )
    return Part(components=[leashable], turn=Turn.FIRST)
