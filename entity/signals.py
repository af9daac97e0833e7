"""How goals and behaviours say when they next need to run."""

import math
from enum import IntFlag
from typing import NamedTuple

from wildrock.entity.kernels import body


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


class Sleep(NamedTuple):
    """A promise that nothing needs doing until `ticks` have passed or a signal holds.

    Sleep only saves work. The sleeper may be woken early, and is whenever it is hurt or its
    target changes, so it should count time with `now` and not by counting calls.
    """

    ticks: float = math.inf
    until: Signal = Signal.NONE
