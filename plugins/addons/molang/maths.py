"""The `math.` functions. Angles are in degrees."""

import math
from collections.abc import Callable
from random import Random

_Curve = Callable[[float], float]
_BACK = 1.70158
_BOUNCES = ((1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375), (math.inf, 2.625, 0.984375))
"""Where each arc ends and where it turns, out of 2.75, and its height there."""


def min_angle(angle: float) -> float:
    return (angle + 180) % 360 - 180


def _lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def _bounce(share: float) -> float:
    along = (1 - share) * 2.75
    turn, height = next((turn, height) for end, turn, height in _BOUNCES if along < end)
    return 1 - (along - turn) ** 2 - height


def _elastic(share: float) -> float:
    if share in (0, 1):
        return share
    return -math.pow(2, 10 * share - 10) * math.sin((10 * share - 10.75) * math.tau / 3)


_EASING_IN: dict[str, _Curve] = {
    "quad": lambda share: share**2,
    "cubic": lambda share: share**3,
    "quart": lambda share: share**4,
    "quint": lambda share: share**5,
    "sine": lambda share: 1 - math.cos(share * math.pi / 2),
    "expo": lambda share: share and math.pow(2, 10 * share - 10),
    "circ": lambda share: 1 - math.sqrt(1 - share**2),
    "back": lambda share: share**2 * ((_BACK + 1) * share - _BACK),
    "elastic": _elastic,
    "bounce": _bounce,
}


def _easings(name: str, curve: _Curve) -> dict[str, Callable[..., float]]:
    def both(share: float) -> float:
        return curve(2 * share) / 2 if share < 0.5 else 1 - curve(2 - 2 * share) / 2

    return {
        f"ease_in_{name}": lambda start, end, share: _lerp(start, end, curve(share)),
        f"ease_out_{name}": lambda start, end, share: _lerp(start, end, 1 - curve(1 - share)),
        f"ease_in_out_{name}": lambda start, end, share: _lerp(start, end, both(share)),
    }


PURE: dict[str, Callable[..., float]] = {
    "pi": lambda: math.pi,
    "abs": lambda value: abs(value),
    "sign": lambda value: -1.0 if value < 0 else 1.0,
    "copy_sign": lambda value, sign: math.copysign(value, sign),
    "ceil": lambda value: math.ceil(value),
    "floor": lambda value: math.floor(value),
    "trunc": lambda value: math.trunc(value),
    "round": lambda value: math.copysign(math.floor(abs(value) + 0.5), value),
    "min": lambda first, second: min(first, second),
    "max": lambda first, second: max(first, second),
    "clamp": lambda value, least, most: max(least, min(most, value)),
    "mod": lambda value, divisor: math.fmod(value, divisor),
    "pow": lambda base, exponent: math.pow(base, exponent),
    "sqrt": lambda value: math.sqrt(value),
    "exp": lambda value: math.exp(value),
    "ln": lambda value: math.log(value),
    "sin": lambda angle: math.sin(math.radians(angle)),
    "cos": lambda angle: math.cos(math.radians(angle)),
    "asin": lambda value: math.degrees(math.asin(value)),
    "acos": lambda value: math.degrees(math.acos(value)),
    "atan": lambda value: math.degrees(math.atan(value)),
    "atan2": lambda y, x: math.degrees(math.atan2(y, x)),
    "min_angle": min_angle,
    "lerp": _lerp,
    "inverse_lerp": lambda start, end, value: (value - start) / (end - start),
    "lerprotate": lambda start, end, share: start + min_angle(end - start) * share,
    "hermite_blend": lambda share: 3 * share**2 - 2 * share**3,
    **{key: f for name, curve in _EASING_IN.items() for key, f in _easings(name, curve).items()},
}


def _whole(dice: Random, low: float, high: float) -> float:
    return dice.randint(*sorted((int(low), int(high))))


RANDOM: dict[str, Callable[[Random, float, float], float]] = {
    "random": Random.uniform,
    "random_integer": _whole,
}
DICE = {"die_roll": RANDOM["random"], "die_roll_integer": _whole}
"""These take a count first, and add up so many rolls."""
