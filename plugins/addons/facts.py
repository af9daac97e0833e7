"""What filters and Molang ask about an actor, whether it is a player, a mob or anything else."""

from typing import cast

from wildrock.entity.actor import Actor
from wildrock.entity.appearance.looks import Looks
from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.combat.effects import EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.equipment import Slot
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal
from wildrock.plugins.interfaces import Player, Server
from wildrock.world.items import ItemStack
from wildrock.world.tables.states import Trait

DAY_TICKS = 24_000
ARMOUR = (Slot.HEAD, Slot.CHEST, Slot.LEGS, Slot.FEET)

_MOON_PHASES = 8
_MOVING = int(Signal.MOVING)
_PLAIN = Looks()


def looks_of(actor: Actor) -> Looks:
    return actor.looks if isinstance(actor, Entity) else _PLAIN


def shows(actor: Actor, flag: Flag) -> bool:
    return flag in looks_of(actor).flags


def target_of(actor: Actor) -> Actor | None:
    return actor.target if isinstance(actor, Mob) else None


def owner_of(actor: Actor) -> Actor | None:
    return actor.owner if isinstance(actor, Mob) else None


def is_baby(actor: Actor) -> bool:
    return isinstance(actor, Mob) and (actor.is_baby or shows(actor, Flag.BABY))


def is_tamed(actor: Actor) -> bool:
    return shows(actor, Flag.TAMED)


def is_moving(actor: Actor) -> bool:
    return actor._senses(_MOVING)


def is_sneaking(actor: Actor) -> bool:
    return actor.is_sneaking if isinstance(actor, PlayerActor) else shows(actor, Flag.SNEAKING)


def is_sprinting(actor: Actor) -> bool:
    return actor._is_sprinting if isinstance(actor, PlayerActor) else shows(actor, Flag.SPRINTING)


def is_sleeping(actor: Actor) -> bool:
    return actor._is_sleeping if isinstance(actor, PlayerActor) else shows(actor, Flag.SLEEPING)


def is_visible(actor: Actor) -> bool:
    return not (actor.effect_level(EffectType.INVISIBILITY) or shows(actor, Flag.INVISIBLE))


def is_doing(actor: Actor, goal: type) -> bool:
    return isinstance(actor, Mob) and any(isinstance(g, goal) for g in actor.goals.running)


def is_avoiding_mobs(actor: Actor) -> bool:
    return shows(actor, Flag.AVOIDING_MOBS)


def is_wet(actor: Actor) -> bool:
    host = actor.host
    return actor.in_water or (host.is_raining and host.rains_at(actor.position))


def is_underwater(actor: Actor) -> bool:
    return actor.in_water and bool(actor.host.get_block(actor.eye_position).traits & Trait.WATER)


def worn(actor: Actor, slot: Slot) -> ItemStack | None:
    if isinstance(actor, Mob):
        return actor.equipment[slot]
    if not isinstance(actor, PlayerActor) or slot is Slot.BODY:
        return None
    inventory = cast(Player, actor).inventory
    if slot in ARMOUR:
        return inventory.armour[ARMOUR.index(slot)]
    return actor.held if slot is Slot.HAND else inventory.offhand


def carried(actor: Actor) -> list[ItemStack | None]:
    """The slots of its inventory. A mob's holds its saddle and its body armour."""
    if isinstance(actor, PlayerActor):
        return list(cast(Player, actor).inventory)
    saddle = ItemStack("minecraft:saddle") if shows(actor, Flag.SADDLED) else None
    return [saddle, worn(actor, Slot.BODY)]


def experience_level(actor: Actor) -> int:
    return cast(Player, actor).level if isinstance(actor, PlayerActor) else 0


def time_of_day(actor: Actor) -> int:
    """In ticks since sunrise."""
    return cast(Server, actor.host).time % DAY_TICKS


def day(actor: Actor) -> int:
    return cast(Server, actor.host).time // DAY_TICKS


def moon_phase(actor: Actor) -> int:
    """0 is full and 4 is new."""
    return day(actor) % _MOON_PHASES


def moon_brightness(actor: Actor) -> float:
    return abs(1 - 2 * moon_phase(actor) / _MOON_PHASES)
