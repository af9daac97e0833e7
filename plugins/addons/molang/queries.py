"""The `query.` functions that the server can answer. They only read."""

import math
from collections.abc import Callable

from wildrock.entity.appearance.metadata import Flag
from wildrock.entity.equipment import Slot
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.traits import Category
from wildrock.plugins.addons import facts
from wildrock.plugins.addons.molang.frame import Frame, number
from wildrock.plugins.addons.molang.maths import min_angle
from wildrock.plugins.addons.molang.syntax import Value
from wildrock.plugins.addons.slots import SLOTS
from wildrock.plugins.addons.values import TICKS_PER_SECOND
from wildrock.world.items import full_name

Query = Callable[..., Value]
"""It takes the frame, and then the arguments."""

_SHOWN_BY = {
    "is_angry": Flag.ANGRY, "is_charged": Flag.CHARGED, "is_charging": Flag.CHARGING,
    "is_chested": Flag.CHESTED, "is_eating": Flag.EATING, "is_ignited": Flag.IGNITED,
    "is_illager_captain": Flag.CAPTAIN, "is_in_love": Flag.IN_LOVE,
    "is_interested": Flag.INTERESTED, "is_powered": Flag.POWERED, "is_saddled": Flag.SADDLED,
    "is_shaking": Flag.SHAKING, "is_sheared": Flag.SHEARED, "is_sitting": Flag.SITTING,
    "is_stackable": Flag.STACKABLE, "is_stunned": Flag.STUNNED,
    "is_transforming": Flag.TRANSFORMING, "is_leashed": Flag.LEASHED,
    "timer_flag_1": Flag.TIMER_FLAG_1, "timer_flag_2": Flag.TIMER_FLAG_2,
    "timer_flag_3": Flag.TIMER_FLAG_3,
}  # fmt: skip
_SLOTS = SLOTS | {"main_hand": Slot.HAND, "off_hand": Slot.OFFHAND}


def _of_actor(fact: Callable[..., Value]) -> Query:
    return lambda frame: fact(frame.me)


def _shows(flag: Flag) -> Query:
    return lambda frame: facts.shows(frame.me, flag)


def _last_hit_by_player(frame: Frame) -> bool:
    attacker = (frame.damage and frame.damage.attacker) or frame.me.attacker
    return attacker is not None and attacker.category is Category.PLAYER


def _axis(values: tuple[float, ...], axis: Value) -> float:
    index = int(number(axis))
    return values[index] if 0 <= index < len(values) else 0.0


def _item_names(frame: Frame, slot: Value) -> set[str]:
    where = _SLOTS.get(str(slot), Slot.OFFHAND if slot == 1 else Slot.HAND if slot == 0 else None)
    stack = where and facts.worn(frame.me, where)
    return {stack.name} if stack else set()


def _is_item_name_any(frame: Frame, slot: Value, *names: Value) -> bool:
    return any(full_name(str(name)) in _item_names(frame, slot) for name in names)


def _has_item_tags(test: Callable[..., bool]) -> Query:
    def query(frame: Frame, slot: Value, *tags: Value) -> bool:
        names, items = _item_names(frame, slot), frame.me.host._item_table
        return test(names & items.tagged(str(tag)) for tag in tags)

    return query


def _speed(frame: Frame) -> float:
    x, _, z = frame.me.velocity
    return math.hypot(x, z) * TICKS_PER_SECOND


QUERIES: dict[str, Query] = {
    **{name: _shows(flag) for name, flag in _SHOWN_BY.items()},
    "is_baby": _of_actor(facts.is_baby),
    "is_tamed": _of_actor(facts.is_tamed),
    "is_moving": _of_actor(facts.is_moving),
    "is_sneaking": _of_actor(facts.is_sneaking),
    "is_sprinting": _of_actor(facts.is_sprinting),
    "is_sleeping": _of_actor(facts.is_sleeping),
    "is_avoiding_mobs": _of_actor(facts.is_avoiding_mobs),
    "is_in_water_or_rain": _of_actor(facts.is_wet),
    "is_in_contact_with_water": _of_actor(facts.is_wet),
    "head_is_in_water": _of_actor(facts.is_underwater),
    "is_invisible": lambda frame: not facts.is_visible(frame.me),
    "is_alive": lambda frame: frame.me.alive,
    "is_in_water": lambda frame: frame.me.in_water,
    "is_in_lava": lambda frame: frame.me.in_lava,
    "is_on_fire": lambda frame: frame.me.on_fire,
    "is_onfire": lambda frame: frame.me.on_fire,
    "is_on_ground": lambda frame: frame.me.on_ground,
    "is_riding": lambda frame: frame.me.vehicle is not None,
    "has_rider": lambda frame: bool(frame.me.riders),
    "has_player_rider": lambda frame: any(isinstance(r, PlayerActor) for r in frame.me.riders),
    "has_target": lambda frame: facts.target_of(frame.me) is not None,
    "has_owner": lambda frame: isinstance(frame.me, Mob) and frame.me.owner_id is not None,
    "has_any_family": lambda frame, *names: not frame.me.families.isdisjoint(names),
    "is_name_any": lambda frame, *names: frame.me.name in names,
    "health": lambda frame: frame.me.health if frame.me.alive else 0.0,
    "max_health": lambda frame: frame.me.max_health,
    "variant": lambda frame: facts.looks_of(frame.me).variant or 0,
    "mark_variant": lambda frame: facts.looks_of(frame.me).mark_variant or 0,
    "skin_id": lambda frame: facts.looks_of(frame.me).skin_id or 0,
    "model_scale": lambda frame: facts.looks_of(frame.me).scale,
    "property": lambda frame, name: facts.looks_of(frame.me).properties.get(name, 0.0),
    "has_property": lambda frame, name: name in facts.looks_of(frame.me).properties,
    "last_hit_by_player": _last_hit_by_player,
    "player_level": _of_actor(facts.experience_level),
    "equipment_count": lambda frame: sum(bool(facts.worn(frame.me, s)) for s in facts.ARMOUR),
    "is_item_equipped": lambda frame, hand=0: bool(_item_names(frame, hand)),
    "is_item_name_any": _is_item_name_any,
    "equipped_item_any_tag": _has_item_tags(any),
    "equipped_item_all_tags": _has_item_tags(all),
    "position": lambda frame, axis: _axis(frame.me.position, axis),
    "position_delta": lambda frame, axis: _axis(frame.me.velocity, axis),
    "ground_speed": _speed,
    "vertical_speed": lambda frame: frame.me.velocity.y * TICKS_PER_SECOND,
    "body_y_rotation": lambda frame: min_angle(frame.me.yaw),
    "life_time": lambda frame: frame.me.age / TICKS_PER_SECOND,
    "delta_time": lambda frame: 1 / TICKS_PER_SECOND,
    "time_of_day": lambda frame: (facts.time_of_day(frame.me) / facts.DAY_TICKS + 0.25) % 1,
    "day": _of_actor(facts.day),
    "moon_phase": _of_actor(facts.moon_phase),
    "moon_brightness": _of_actor(facts.moon_brightness),
    "any": lambda frame, value, *others: value in others,
    "all": lambda frame, value, *others: all(value == other for other in others),
    "in_range": lambda frame, value, least, most: number(least) <= number(value) <= number(most),
    "approx_eq": lambda frame, value, *others: all(
        math.isclose(number(value), number(other), abs_tol=1e-7) for other in others
    ),
}
