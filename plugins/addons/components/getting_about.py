"""Navigation, gaits, doors and homes."""

import math
from dataclasses import dataclass
from typing import Any

from wildrock.entity import Component, Flag, Gait, Looks, Mob
from wildrock.entity.goals import BreakDoor, OpenDoor
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.pack_type import TALLEST
from wildrock.plugins.addons.parts import Part
from wildrock.plugins.addons.translators import Translators

TABLE = Translators()

_JUMP_POWER = 0.42
_SWITCHES = ("avoid_water", "avoid_sun", "can_open_doors", "can_break_doors")
_NEVER = (
    "avoid_portals", "can_breach", "can_open_iron_doors", "can_path_over_lava", "can_walk_in_lava",
)  # fmt: skip


def _navigation(f: Fields, gait: Gait, *flags: Flag) -> Part:
    # Only what is switched on is set, since a door annotation or a hopping gait may say more.
    settings: dict[str, Any] = {f"navigation.{key}": True for key in _SWITCHES if f.flag(key)}
    settings["navigation.can_pass_doors"] = f.flag("can_pass_doors", True)
    if gait is not Gait.WALK:
        settings["navigation.gait"] = gait
    if f.name == "minecraft:navigation.fly":
        settings["navigation.perches"] = True
    for key in _NEVER:
        f.only(key, False)
    for key in ("avoid_damage_blocks", "can_jump", "using_door_annotation"):
        f.only(key, True)
    f.only("blocks_to_avoid", [])
    f.only("can_path_from_air", gait is Gait.FLY)
    # One that swims crosses water whether or not it may keep to the surface.
    f.only("can_path_over_water", gait is not Gait.SWIM, Flag.CAN_SWIM not in flags)
    f.only("can_float", gait is not Gait.SWIM)
    f.only("can_sink", gait not in (Gait.SWIM, Gait.FLY))
    f.only("can_walk", gait is not Gait.SWIM)
    f.only("can_swim", Flag.CAN_SWIM in flags)
    f.only("is_amphibious", False, gait is Gait.WALK)  # With no goal to float, it walks the bed.
    return Part(settings=settings, looks=Looks(flags=set(flags)))


@TABLE("navigation.walk")
def _walk(f: Fields) -> Part:
    return _navigation(f, Gait.WALK, Flag.CAN_WALK)


@TABLE("navigation.climb")
def _climb(f: Fields) -> Part:
    return _navigation(f, Gait.CLIMB, Flag.CAN_WALK)


@TABLE("navigation.fly", "navigation.float", "navigation.hover")
def _fly(f: Fields) -> Part:
    return _navigation(f, Gait.FLY, Flag.CAN_FLY)


@TABLE("navigation.swim")
def _swim(f: Fields) -> Part:
    return _navigation(f, Gait.SWIM, Flag.CAN_SWIM)


@TABLE("navigation.generic")
def _generic(f: Fields) -> Part:
    """One that both walks and swims is a walker, until a goal takes it swimming."""
    if not f.flag("can_swim"):
        return _walk(f)
    if f.flag("can_walk", True):
        return _navigation(f, Gait.WALK, Flag.CAN_WALK, Flag.CAN_SWIM)
    return _swim(f)


@TABLE(
    "movement.basic", "movement.generic", "movement.amphibious", "movement.fly", "movement.hover",
    "movement.sway",
)  # fmt: skip
def _turning(f: Fields) -> Part:
    f.only("sway_amplitude", 0)
    return Part(settings={"navigation.max_turn": f.number("max_turn", 30, least=0)})


@TABLE("movement.jump", "movement.skip")
def _hopping(f: Fields) -> Part:
    return Part(settings={**_turning(f).settings, "navigation.gait": Gait.HOP})


@TABLE("jump.static")
def _jump(f: Fields) -> None:
    f.only("jump_power", _JUMP_POWER)


@TABLE("variable_max_auto_step")
def _auto_step(f: Fields) -> Part:
    height = f.number("base_value", 0.5625, 0, TALLEST)
    f.only("controlled_value", height)
    return Part(settings={"size.step_height": height})


@TABLE("foot_size")
def _foot_size(f: Fields) -> Part:
    return Part(settings={"size.step_height": f.number("value", 0.5, 0, TALLEST)})


@TABLE("annotation.open_door")
def _open_door(f: Fields) -> Part:
    return Part(settings={"navigation.can_open_doors": True}, goals=[(0, OpenDoor())])


@TABLE("annotation.break_door")
def _break_door(f: Fields) -> Part:
    f.only("min_difficulty", "hard")
    goal = BreakDoor(break_time=max(1, f.ticks("break_time", 12)))
    return Part(settings={"navigation.can_break_doors": True}, goals=[(0, goal)])


@dataclass(kw_only=True)
class Home(Component):
    """Remember where it first was, and stroll no farther than a radius from there."""

    radius: int
    """0 is no limit."""

    def start(self, mob: Mob) -> None:
        mob.home, mob.home_radius = mob.home or mob.position, self.radius or math.inf

    def stop(self, mob: Mob) -> None:
        if mob.alive and mob.get(Home) is None:
            mob.home_radius = math.inf


@TABLE("home")
def _home(f: Fields) -> Component:
    radius = f.whole("restriction_radius", 0, least=0)
    restricts = f.choice(
        "restriction_type", {"none": False, "random_movement": True}, "random_movement"
    )
    return Home(radius=radius if restricts else 0)
