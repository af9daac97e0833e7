"""Positions and angles: absolute, relative to the sender (`~`), or along their gaze (`^`)."""

import math
import re
from typing import NamedTuple

from wildrock.entity.actor import WORLD_LIMIT
from wildrock.protocol.packets import ParameterType
from wildrock.server.commands.context import Context
from wildrock.server.commands.errors import CommandError
from wildrock.server.commands.parameters.kind import Kind
from wildrock.server.commands.reader import DECIMAL, Reader
from wildrock.world import BlockPos, Vec3

FARTHEST = WORLD_LIMIT - 10_000
"""Whatever is put there needs room to walk, look and fall before the limit itself."""

_COORDINATE = re.compile(rf"([~^]|(?=[-+.0-9]))({DECIMAL})?(?=[\s~^,\]]|$)")
_STRAIGHT_DOWN = 90
_DECIMALS = 9
"""Sines are rounded to this, or a step along an axis could end just short of its block."""


class Coordinate(NamedTuple):
    prefix: str
    number: float
    is_whole: bool

    def counted_from(self, origin: float) -> float:
        return origin + self.number if self.prefix else self.number


Triple = tuple[Coordinate, Coordinate, Coordinate]


def read_coordinate(reader: Reader, expected: str, prefixes: tuple[str, ...]) -> Coordinate:
    prefix, digits = reader.match(_COORDINATE, expected).groups("0")
    if prefix not in prefixes:
        raise reader.mismatch(expected)
    if abs(float(digits)) > FARTHEST:
        raise reader.mismatch(f"{expected} from {-FARTHEST} to {FARTHEST}")
    return Coordinate(prefix, float(digits), "." not in digits)


def format_position(position: Vec3 | BlockPos) -> str:
    return " ".join(f"{n:.2f}" if isinstance(n, float) else str(n) for n in position)


class _PointKind(Kind[Triple]):
    label = "x y z"

    def parse(self, reader: Reader, context: Context) -> Triple:
        x = read_coordinate(reader, "a position", ("", "~", "^"))
        mark, prefixes = ("^", ("^",)) if x.prefix == "^" else ("number or ~", ("", "~"))
        y, z = (read_coordinate(reader, f"a {mark} for {axis}", prefixes) for axis in "yz")
        return x, y, z


class PositionKind(_PointKind):
    wire_type = ParameterType.POSITION

    def resolve(self, parsed: Triple, context: Context) -> Vec3:
        """A whole x or z means the middle of that block."""
        x, _, z = (0.5 if c.is_whole and not c.prefix else 0.0 for c in parsed)
        return _inside_the_world(_locate(parsed, context) + (x, 0.0, z))


class BlockPositionKind(_PointKind):
    wire_type = ParameterType.BLOCK_POSITION

    def resolve(self, parsed: Triple, context: Context) -> BlockPos:
        return _inside_the_world(_locate(parsed, context)).block


class YawKind(Kind[Coordinate]):
    label = "value"
    wire_type = ParameterType.VALUE

    def parse(self, reader: Reader, context: Context) -> Coordinate:
        return read_coordinate(reader, "an angle", ("", "~"))

    def resolve(self, parsed: Coordinate, context: Context) -> float:
        return math.remainder(parsed.counted_from(context.yaw), 360)


class PitchKind(Kind[Coordinate]):
    label = "value"
    wire_type = ParameterType.VALUE

    def parse(self, reader: Reader, context: Context) -> Coordinate:
        angle = read_coordinate(reader, "an angle", ("", "~"))
        if not angle.prefix and abs(angle.number) > _STRAIGHT_DOWN:
            raise reader.mismatch(f"an angle from {-_STRAIGHT_DOWN} to {_STRAIGHT_DOWN}")
        return angle

    def resolve(self, parsed: Coordinate, context: Context) -> float:
        return max(-_STRAIGHT_DOWN, min(parsed.counted_from(context.pitch), _STRAIGHT_DOWN))


def _locate(triple: Triple, context: Context) -> Vec3:
    if triple[0].prefix != "^":
        return Vec3(*map(Coordinate.counted_from, triple, context.position))
    left, up, ahead = (coordinate.number for coordinate in triple)
    yaw, pitch = context.yaw, context.pitch
    step = (
        Vec3.from_angles(yaw - 90, 0) * left
        + Vec3.from_angles(yaw, pitch - 90) * up
        + Vec3.from_angles(yaw, pitch) * ahead
    )
    return context.position + Vec3(*(round(length, _DECIMALS) for length in step))


def _inside_the_world(point: Vec3) -> Vec3:
    if max(map(abs, point)) > FARTHEST:
        raise CommandError(f"{format_position(point)} is outside the world.")
    return point
