"""How goals and behaviours say when they next need to run."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

from wildrock.entity.kernels import body
from wildrock.world.items import full_name

_RAISED = 1 << body.FIRST_RAISED_BIT
_WIDEST_WATCH = 256


class Signal(IntFlag):
    """A condition that the engine watches, at no cost in Python. Combine them with `|`."""

    NONE = 0
    IN_WATER = body.IN_WATER
    IN_LAVA = body.IN_LAVA
    ON_FIRE = body.ON_FIRE
    HURT = body.HURT
    """It has an `attacker`: something hurt it in the last 100 ticks."""
    PLAYER_NEAR = body.PLAYER_NEAR
    """A player is within its follow range."""
    HAS_TARGET = body.HAS_TARGET
    TARGET_VISIBLE = body.TARGET_VISIBLE
    TARGET_IN_REACH = body.TARGET_IN_REACH
    """It sees its target and is close enough to strike."""
    TARGET_LOST = body.TARGET_LOST
    """Its target is gone, can no longer be attacked, is too far, or has long been unseen."""
    PATH_ENDED = body.PATH_ENDED
    """Its navigator has arrived, given up, or has nowhere to go."""
    MOVING = body.MOVING
    """It moved in the last tick."""
    IMPACT = body.IMPACT
    """A projectile has just run into something."""
    DAYTIME = body.DAYTIME
    NIGHT = body.NIGHT
    RAINING = body.RAINING
    """It rains in the world, if not on this mob."""
    IN_SUNLIGHT = body.IN_SUNLIGHT
    """The sun shines on its head. This is checked once a second."""
    ON_GROUND = body.ON_GROUND
    OUT_OF_LIQUID = body.OUT_OF_LIQUID
    DOOR_AHEAD = body.DOOR_AHEAD
    """It can open or break doors, and a shut one bars its next step."""
    OUTSIDE_HOME = body.OUTSIDE_HOME
    HAS_RIDER = body.HAS_RIDER
    RIDING = body.RIDING
    OWNER_FIGHTING = body.OWNER_FIGHTING
    """The player who owns it has hurt or been hurt by somebody in the last 100 ticks."""

    # An animal that herds or flocks looks at its neighbours every 10 ticks.
    STRAYED = body.STRAYED
    """It is too far from the middle of them."""
    HERD_LEAVING = body.HERD_LEAVING
    """A quorum of them are on their way, or ready to go."""

    # A Watch says what each of these looks for, and how far.
    TARGET_NEAR = body.TARGET_NEAR
    LURE_NEAR = body.LURE_NEAR
    """A player holds one of some items."""
    OWNER_FAR = body.OWNER_FAR
    """The player who owns it is in the world, beyond the radius."""
    PREY_NEAR = body.PREY_NEAR
    """An actor of some families is there, within its follow range, and may be attacked."""
    THREAT_NEAR = body.THREAT_NEAR
    FRIEND_NEAR = body.FRIEND_NEAR

    # These hold when `senses.set_signal` says so.
    IN_LOVE = _RAISED << 0
    ORDERED_TO_SIT = _RAISED << 1
    TRADING = _RAISED << 2
    HUNGRY = _RAISED << 3
    """From when its satiety falls below its profile's `hungry_below` until it has had its fill."""
    IN_PAIN = _RAISED << 20
    """A Pain component remembers recent damage, with or without an attacker."""
    CARRYING = _RAISED << 21
    """Its Pocket holds something."""
    ALARMED = _RAISED << 10
    """It has something to flee from."""
    CALLED = _RAISED << 11
    """Its young are lost or in danger."""
    CUSTOM_1 = _RAISED << 22
    CUSTOM_2 = _RAISED << 23
    CUSTOM_3 = _RAISED << 24
    CUSTOM_4 = _RAISED << 25
    CUSTOM_5 = _RAISED << 26
    CUSTOM_6 = _RAISED << 27
    CUSTOM_7 = _RAISED << 28
    CUSTOM_8 = _RAISED << 29


@dataclass(frozen=True, slots=True)
class Watch:
    """What raises OWNER_FAR, or one of the signals that end in _NEAR.

    A mob's watches for one signal are merged, and families are looked for only every 8 ticks, so
    the goal that wakes must still find what it wants.
    """

    signal: Signal
    radius: float
    names: Collection[str] = ()
    """Items for LURE_NEAR, nothing for TARGET_NEAR and OWNER_FAR, and families for the others."""

    def __post_init__(self) -> None:
        if self.signal not in body.WATCHED:
            known = ", ".join(str(Signal(signal).name) for signal in body.WATCHED)
            raise ValueError(f"a Watch is for one of {known}, not {self.signal!r}")
        if not 0 <= self.radius <= _WIDEST_WATCH:
            raise ValueError(f"a Watch's radius is 0 to {_WIDEST_WATCH}, not {self.radius}")
        names = (self.names,) if isinstance(self.names, str) else self.names
        spelled = map(full_name, names) if self.signal is Signal.LURE_NEAR else names
        object.__setattr__(self, "names", tuple(spelled))


class Sleep(NamedTuple):
    """A promise that nothing needs doing until `ticks` have passed or a signal holds.

    Sleep only saves work. The sleeper may be woken early, and is whenever it is hurt or its
    target changes, so it should count time with `now` and not by counting calls.
    """

    ticks: float = math.inf
    until: Signal = Signal.NONE
