"""What a mob carries, what it leaves behind, and how long it stays."""

from dataclasses import dataclass

from wildrock.entity import (
    Component,
    Damage,
    DespawnPolicy,
    LootContext,
    Mob,
    RemovalReason,
    Slot,
)
from wildrock.entity.equipment import NATURAL_DROP_CHANCE
from wildrock.entity.goals.scavenging import slot_for
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters import Filter
from wildrock.plugins.addons.molang import Expression
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.slots import SLOTS
from wildrock.plugins.addons.translators import Translators
from wildrock.world import ItemStack

TABLE = Translators()

MOST_EXPERIENCE = 32_767
DESPAWN_CHECK_TICKS = 20

_ALSO_WORN_ON = {
    Slot.CHEST: ("elytra",),
    Slot.BODY: ("_armor",),
    Slot.OFFHAND: ("shield", "nautilus_shell", "totem_of_undying"),
}


@TABLE("loot")
def _loot(f: Fields) -> Part:
    return Part(settings={"loot": (f.loot("table"),)})


@TABLE("equipment")
def _equipment(f: Fields) -> Part:
    table = f.loot("table") if "table" in f else None
    chances = {
        each.choice("slot", SLOTS, "slot.weapon.mainhand"): each.number("drop_chance", 1, 0, 1)
        for each in f.children("slot_drop_chance")
    }

    def equip(mob: Mob) -> None:
        stacks = dict(mob.equipment)
        context = LootContext(victim=mob, damage=Damage(0), random=mob.random)
        drawn = {_slot_for(stack): stack for stack in table.roll(context)} if table else {}
        for slot, stack in (stacks | drawn).items():
            usual = NATURAL_DROP_CHANCE if slot in drawn else mob.equipment.drop_chance(slot)
            mob.equipment.put(slot, stack, drop_chance=chances.get(slot, usual))

    return Part(on_gain=equip)


def _slot_for(stack: ItemStack) -> Slot:
    rarer = (slot for slot, ends in _ALSO_WORN_ON.items() if stack.name.endswith(ends))
    return next(rarer, slot_for(stack))


@dataclass(kw_only=True)
class ExperienceReward(Component):
    for_death: Expression
    for_breeding: Expression

    def on_death(self, mob: Mob, damage: Damage) -> None:
        if mob.host.rules.do_mob_loot:
            points = as_experience(self.for_death.number(mob, damage=damage))
            mob.host.entities.drop_experience(points, mob.position)


def as_experience(amount: float) -> int:
    return max(0, min(MOST_EXPERIENCE, round(amount)))


@TABLE("experience_reward")
def _experience_reward(f: Fields) -> Component:
    return ExperienceReward(for_death=f.molang("on_death", 0), for_breeding=f.molang("on_bred", 0))


@dataclass(kw_only=True)
class DespawnWhen(Component):
    """Leave the world once a filter passes. It is asked every second."""

    condition: Filter

    def start(self, mob: Mob) -> None:
        self.set_timer(mob, 1 + mob.runtime_id % DESPAWN_CHECK_TICKS)

    def on_timer(self, mob: Mob) -> None:
        if self.condition.test(mob):
            mob.remove(RemovalReason.DESPAWNED)
        else:
            self.set_timer(mob, DESPAWN_CHECK_TICKS)


@TABLE("despawn")
def _despawn(f: Fields) -> Part:
    f.only("remove_child_entities", False)
    distances = f.child("despawn_from_distance")
    policy = DespawnPolicy(
        distance="despawn_from_distance" in f,
        random_chance=f.flag("despawn_from_chance", True),
        inactivity=f.flag("despawn_from_inactivity", True),
        simulation_edge=f.flag("despawn_from_simulation_edge", True),
        min_distance=distances.number("min_distance", 32, least=0),
        max_distance=distances.number("max_distance", 128, least=0),
        random_chance_one_in=f.whole("min_range_random_chance", 800, least=1),
        inactivity_ticks=f.ticks("min_range_inactivity_timer", 30),
    )
    if not f.peek("filters"):
        f.raw("filters")
        return Part(settings={"despawn_policy": policy})
    condition = f.filter()  # It takes the place of the usual rules.
    return Part(components=[] if condition.never else [DespawnWhen(condition=condition)])


@TABLE("persistent")
def _persistent(f: Fields) -> Part:
    return Part(on_gain=lambda mob: setattr(mob, "persistent", True))


class Transient(Component):
    """Be left out of saves."""

    def start(self, mob: Mob) -> None:
        mob.behaviour.saved = False

    def stop(self, mob: Mob) -> None:
        mob.behaviour.saved = True


@TABLE("transient")
def _transient(f: Fields) -> Component:
    return Transient()
