"""Points, boxes and directions. Y is up; a yaw of 0 faces south (+z) and 90 west (-x)."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import NamedTuple, overload

MIN_Y = -64
MAX_Y = 319

Point = tuple[float, float, float]
"""Any three coordinates. Functions that accept one also accept a Vec3 or a BlockPos."""


class Vec3(NamedTuple):
    """A position in blocks, or a velocity in blocks per tick."""

    x: float
    y: float
    z: float

    def __add__(self, other: Point) -> Vec3:  # type: ignore[override]
        return Vec3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __radd__(self, other: Point) -> Vec3:
        return self + other

    def __sub__(self, other: Point) -> Vec3:
        return Vec3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return self * factor

    @classmethod
    def from_angles(cls, yaw: float, pitch: float) -> Vec3:
        """The unit vector that looks along these angles. A positive pitch looks down."""
        yaw, pitch = math.radians(yaw), math.radians(pitch)
        level = math.cos(pitch)
        return cls(-math.sin(yaw) * level, -math.sin(pitch), math.cos(yaw) * level)

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    @property
    def yaw(self) -> float:
        """The yaw, in degrees, of something that looks along this vector."""
        return math.degrees(math.atan2(-self.x, self.z))

    @property
    def pitch(self) -> float:
        """The pitch, in degrees, of something that looks along this vector."""
        return -math.degrees(math.atan2(self.y, math.hypot(self.x, self.z)))

    @property
    def block(self) -> BlockPos:
        """The block that holds this point."""
        return BlockPos(math.floor(self.x), math.floor(self.y), math.floor(self.z))

    @property
    def chunk(self) -> ChunkPos:
        return ChunkPos(math.floor(self.x) >> 4, math.floor(self.z) >> 4)

    def distance_to(self, other: Point) -> float:
        return math.dist(self, other)

    def normalized(self) -> Vec3:
        """This direction at length 1. The zero vector stays zero."""
        length = self.length
        return self * (1 / length) if length else self


class Face(IntEnum):
    """A side of a block, numbered as the game does."""

    DOWN = 0
    UP = 1
    NORTH = 2
    SOUTH = 3
    WEST = 4
    EAST = 5


_FACE_STEPS = ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))


class BlockPos(NamedTuple):
    """A block's place. Adding whole numbers gives another, and any others a Vec3."""

    x: int
    y: int
    z: int

    @overload  # type: ignore[override]
    def __add__(self, other: tuple[int, int, int]) -> BlockPos: ...
    @overload
    def __add__(self, other: Point) -> BlockPos | Vec3: ...
    def __add__(self, other: Point) -> BlockPos | Vec3:
        match other:
            case (int(x), int(y), int(z)):
                return self.offset(x, y, z)
        return Vec3(*self) + other

    def __radd__(self, other: Point) -> BlockPos | Vec3:
        return self + other

    @overload
    def __sub__(self, other: tuple[int, int, int]) -> BlockPos: ...
    @overload
    def __sub__(self, other: Point) -> BlockPos | Vec3: ...
    def __sub__(self, other: Point) -> BlockPos | Vec3:
        x, y, z = other
        step = (-x, -y, -z)
        return self + step

    @property
    def chunk(self) -> ChunkPos:
        return ChunkPos(self.x >> 4, self.z >> 4)

    @property
    def centre(self) -> Vec3:
        return Vec3(self.x + 0.5, self.y + 0.5, self.z + 0.5)

    @property
    def bottom_centre(self) -> Vec3:
        """Where the feet are of something that stands in this block."""
        return Vec3(self.x + 0.5, self.y, self.z + 0.5)

    def offset(self, x: int, y: int, z: int) -> BlockPos:
        return BlockPos(self.x + x, self.y + y, self.z + z)

    def beside(self, face: Face) -> BlockPos:
        return self.offset(*_FACE_STEPS[face])


class ChunkPos(NamedTuple):
    """A column of 16 x 16 blocks."""

    x: int
    z: int


class Box(NamedTuple):
    """An axis-aligned box."""

    min_x: float
    min_y: float
    min_z: float
    max_x: float
    max_y: float
    max_z: float

    @classmethod
    def standing_at(cls, feet: Point, width: float, height: float) -> Box:
        x, y, z = feet
        half = width / 2
        return cls(x - half, y, z - half, x + half, y + height, z + half)

    def moved(self, by: Point) -> Box:
        x, y, z = by
        return Box(
            self.min_x + x, self.min_y + y, self.min_z + z,
            self.max_x + x, self.max_y + y, self.max_z + z,
        )  # fmt: skip

    def grown(self, x: float, y: float, z: float) -> Box:
        """This box, larger by these amounts on both sides of each axis."""
        return Box(
            self.min_x - x, self.min_y - y, self.min_z - z,
            self.max_x + x, self.max_y + y, self.max_z + z,
        )  # fmt: skip

    def intersects(self, other: Box) -> bool:
        """Whether the boxes overlap. Touching is not overlapping."""
        return (
            self.min_x < other.max_x
            and other.min_x < self.max_x
            and self.min_z < other.max_z
            and other.min_z < self.max_z
            and self.min_y < other.max_y
            and other.min_y < self.max_y
        )

    def distance_to(self, point: Point) -> float:
        """How far the point is from the nearest part of the box."""
        x, y, z = point
        return math.hypot(
            max(self.min_x - x, 0.0, x - self.max_x),
            max(self.min_y - y, 0.0, y - self.max_y),
            max(self.min_z - z, 0.0, z - self.max_z),
        )
