"""The components that only goals read, or that come with a goal of their own."""

from collections.abc import Set
from dataclasses import dataclass

from wildrock.entity import Component, Mob, Slot
from wildrock.entity.components import Leashable, Shareables
from wildrock.entity.goals.scavenging import slot_for
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals.reading import FASTEST, distance, hook, item_set, named_or_tagged
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.translators import Translators
from wildrock.world import ItemStack

TABLE = Translators()


@dataclass(kw_only=True)
class ItemControllable(Component):
    """Be steered by a rider who holds one of these."""

    control_items: tuple[str, ...] = ()


@dataclass(kw_only=True)
class Wardrobe(Component):
    """What it will not wear or wield, and so does not pick up."""

    excluded: Set[str]
    wears_armour: bool

    def admits(self, stack: ItemStack) -> bool:
        return stack.name not in self.excluded and (
            self.wears_armour or slot_for(stack) is Slot.HAND
        )


@TABLE("equip_item")
def _equip_item(fields: Fields) -> Component:
    excluded = item_set(fields, "excluded_items")
    return Wardrobe(excluded=excluded, wears_armour=fields.flag("can_wear_armor", True))


@dataclass(kw_only=True)
class SwimSpeed(Component):
    speed: float


def swimming_factor(mob: Mob) -> float:
    """How many times its speed on land it swims."""
    swimming = mob.get(SwimSpeed)
    return swimming.speed / mob.speed if swimming and mob.speed else 1.0


@TABLE("underwater_movement")
def _underwater_movement(fields: Fields) -> Part:
    speed = fields.number("value", 0.02, 0, FASTEST)
    return Part(components=[SwimSpeed(speed=speed)], swim_speed=speed)


@TABLE("shareables")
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


@TABLE("item_controllable")
def _item_controllable(fields: Fields) -> Component:
    return ItemControllable(control_items=fields.items("control_items"))


@TABLE("leashable")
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
