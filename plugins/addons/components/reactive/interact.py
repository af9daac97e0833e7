"""What happens when a player uses a mob."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wildrock.entity import Cause, Component, Damage, Loot, LootContext, Mob, PlayerActor, Slot
from wildrock.plugins.addons.components.reading import read_particle
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.filters.trigger import Trigger
from wildrock.plugins.addons.parts import Part, Turn
from wildrock.plugins.addons.slots import SLOTS, take_off
from wildrock.plugins.addons.storms import spawn_near
from wildrock.plugins.addons.translators import Translators
from wildrock.world.items import ItemStack
from wildrock.world.upgrade.items import modern_stack

INTERACT = Translators()

_Step = Callable[[Mob, PlayerActor], object]
_ANY_TEXT = "action.interact.use"
"""Touch players cannot interact without a label."""
_HIGHEST = 16.0


class _Interaction(NamedTuple):
    trigger: Trigger
    text: str
    cooldown: int
    peace_ticks: int
    """How long after being attacked the mob refuses."""
    steps: Sequence[_Step]


@dataclass(kw_only=True)
class Interact(Component):
    interactions: Sequence[_Interaction]
    _ready_at: int = 0

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        chosen = self._choose(mob, player)
        return chosen.text if chosen else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if (chosen := self._choose(mob, player)) is None:
            return False
        self._ready_at = mob.now + chosen.cooldown
        # The filters are about the held item, which the steps may use up.
        cases = [case for case in chosen.trigger.cases if case.filter.test(mob, player)]
        for step in chosen.steps:
            step(mob, player)
        for case in cases:
            case.act(mob, player)
        return True

    def _choose(self, mob: Mob, player: PlayerActor) -> _Interaction | None:
        for each in self.interactions if mob.now >= self._ready_at else ():
            sulking = mob.hurt_at is not None and mob.now < mob.hurt_at + each.peace_ticks
            if not sulking and each.trigger.passes(mob, player):
                return each
        return None


@INTERACT("interact")
def _interact(fields: Fields) -> Part:
    bare = bool(fields.keys()) and "interactions|value" not in fields
    entries = [fields] if bare else fields.children("interactions|value")
    component = Interact(interactions=tuple(map(_interaction, entries)))
    return Part(components=[component], turn=Turn.INTERACT)


def _interaction(fields: Fields) -> _Interaction:
    fields.client_only("swing")
    fields.only("vibration", "none")
    for key in ("barter", "admire", "give_item", "take_item"):
        fields.only(key, False)
    steps = (read(fields, key) for key, read in _STEPS.items() if key in fields)
    return _Interaction(
        trigger=fields.trigger("on_interact"),
        text=fields.text("interact_text", "") or _ANY_TEXT,
        cooldown=fields.ticks("cooldown", 0),
        peace_ticks=fields.ticks("cooldown_after_being_attacked", 0),
        steps=tuple(filter(None, steps)),
    )


def _slot(fields: Fields, key: str) -> Slot | None:
    slot = SLOTS.get(str(fields.raw(key)))
    if slot is None:
        fields.unsupported(key)  # A number is a place in an inventory, which no mob here has.
    return slot


def _drop(fields: Fields, key: str) -> _Step | None:
    slot, height = _slot(fields, key), fields.number("drop_item_y_offset", 0, 0, _HIGHEST)
    return slot and (lambda mob, player: take_off(mob, slot, height))


def _equip(fields: Fields, key: str) -> _Step | None:
    if (slot := _slot(fields, key)) is None:
        return None

    def equip(mob: Mob, player: PlayerActor) -> None:
        if held := player.held:
            take_off(mob, slot)
            mob.equipment.put(slot, held.with_count(1), drop_chance=1)
            player.consume_held()

    return equip


def _use(fields: Fields, key: str) -> _Step | None:
    """Equipping or transforming the item has used it already."""
    taken = "transform_to_item" in fields or str(fields.peek("equip_item_slot")) in SLOTS
    return (lambda mob, player: player.consume_held()) if fields.flag(key) and not taken else None


def _transform(fields: Fields, key: str) -> _Step | None:
    name, _, meta = (text := fields.text(key)).rpartition(":")
    stack = modern_stack(ItemStack(name, meta=int(meta)) if meta.isdecimal() else ItemStack(text))
    if stack.name not in fields.context.tables.items:
        fields.lacks(f"item.{text}")
        return None
    return lambda mob, player: player.held and player.exchange_held(stack)


def _wear(fields: Fields, key: str) -> _Step:
    amount = fields.whole(key, 0, 0, 2**15)
    return lambda mob, player: player.wear_held(amount)


def _heal(fields: Fields, key: str) -> _Step:
    amount = fields.number(key)
    if amount >= 0:
        return lambda mob, player: mob.heal(amount)
    return lambda mob, player: mob.hurt(Damage(-amount, Cause.MAGIC))


def _roll(table: Loot, mob: Mob) -> list[ItemStack]:
    return list(table.roll(LootContext(victim=mob, damage=Damage(0), random=mob.random)))


def _spawn_items(fields: Fields, key: str) -> _Step:
    items = fields.child(key, "table")
    table, height = items.loot("table"), items.number("y_offset", 1, 0, _HIGHEST)

    def scatter(mob: Mob, player: PlayerActor) -> None:
        for stack in _roll(table, mob):
            mob.host.entities.drop_item(stack, mob.position + (0.0, height, 0.0))

    return scatter


def _add_items(fields: Fields, key: str) -> _Step:
    table = fields.child(key, "table").loot("table")

    def give(mob: Mob, player: PlayerActor) -> None:
        for stack in _roll(table, mob):
            if left := stack.minus(mob.host.collect_item(player, stack)):
                mob.host.entities.drop_item(left, player.position)

    return give


def _spawn_entities(fields: Fields, key: str) -> _Step:
    names = [entry.entity("id") for entry in fields.children(key, "id")]
    return lambda mob, player: [spawn_near(mob, name, mob.position) for name in names]


def _sounds(fields: Fields, key: str) -> _Step:
    sounds = fields.texts(key)

    def play(mob: Mob, player: PlayerActor) -> None:
        for sound in sounds:
            mob.make_sound(sound)

    return play


def _particle(fields: Fields, key: str) -> _Step | None:
    about = fields.child(key)
    particle = read_particle(about, "particle_type") if "particle_type" in about else None
    height = about.number("particle_y_offset", 0, -_HIGHEST, _HIGHEST)
    nearer = 0.5 if about.flag("particle_offset_towards_interactor") else 0.0
    if particle is None:
        return None

    def show(mob: Mob, player: PlayerActor) -> None:
        step = (player.position - mob.position).normalized() * nearer
        mob.host.show_particle(particle, mob.eye_position + step + (0.0, height, 0.0))

    return show


# In the order in which they happen.
_STEPS: dict[str, Callable[[Fields, str], _Step | None]] = {
    "drop_item_slot": _drop,
    "equip_item_slot": _equip,
    "hurt_item": _wear,
    "transform_to_item": _transform,
    "use_item": _use,
    "add_items": _add_items,
    "spawn_items": _spawn_items,
    "spawn_entities": _spawn_entities,
    "play_sounds": _sounds,
    "particle_on_start": _particle,
    "health_amount": _heal,
}
