"""Randomness that depends only on a seed and a place, so that chunks agree in any order."""

import math
from typing import NamedTuple

import numpy as np

from wildrock.world.grid import int64
from wildrock.world.jit import kernel

_X = np.uint64(0x9E3779B97F4A7C15)
_Y = np.uint64(0xC2B2AE3D27D4EB4F)
_Z = np.uint64(0xD6E8FEB86659FD93)
_MIX = np.uint64(0xBF58476D1CE4E5B9)
_HALF = np.uint64(32)
_GAIN = 2.0
"""Brings the values to about -1 to 1."""


class Field(NamedTuple):
    """Smooth noise. Each further octave has half the wavelength and half the weight."""

    salt: int
    wavelength: int
    octaves: int


@kernel
def scramble(seed: int, x: int, y: int, z: int) -> int:
    """32 random bits."""
    mixed = np.uint64(seed) * _MIX + np.uint64(x) * _X + np.uint64(y) * _Y + np.uint64(z) * _Z
    mixed = (mixed ^ mixed >> _HALF) * _MIX
    mixed = (mixed ^ mixed >> _HALF) * _Z
    return int64(mixed >> _HALF)


@kernel
def noise(seed: int, field: Field, x: float, y: float, z: float) -> float:
    """Gradient noise, mostly within 0.5 of 0. It costs half as much where y is 0."""
    total, weights, weight, scale = 0.0, 0.0, 1.0, 1.0 / field.wavelength
    for octave in range(field.octaves):
        salt = field.salt * 16 + octave
        # Shifted, or every octave would be zero at the origin.
        at_x, at_y, at_z = x * scale + salt * 0.377, y * scale, z * scale + salt * 0.719
        low_x, low_y, low_z = math.floor(at_x), math.floor(at_y), math.floor(at_z)
        in_x, in_y, in_z = at_x - low_x, at_y - low_y, at_z - low_z
        ease_x, ease_y, ease_z = (
            in_x * in_x * (3 - 2 * in_x),
            in_y * in_y * (3 - 2 * in_y),
            in_z * in_z * (3 - 2 * in_z),
        )
        for up in range(2 if in_y else 1):
            level = weight * (ease_y if up else 1 - ease_y)
            for corner in range(4):
                east, south = corner & 1, corner >> 1
                bits = scramble(seed + salt, low_x + east, low_y + up, low_z + south)
                slope = (
                    ((bits & 255) - 127.5) * (in_x - east)
                    + ((bits >> 8 & 255) - 127.5) * (in_y - up)
                    + ((bits >> 16 & 255) - 127.5) * (in_z - south)
                )
                share = (ease_x if east else 1 - ease_x) * (ease_z if south else 1 - ease_z)
                total += level * share * slope
        weights, weight, scale = weights + weight, weight / 2, scale * 2
    return total / weights * _GAIN / 127.5


@kernel
def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low` and 1 from `high` on, with a smooth step between."""
    share = min(max((value - low) / (high - low), 0.0), 1.0)
    return share * share * (3 - 2 * share)
