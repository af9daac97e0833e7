"""Turning, and the several ways in which block states spell a direction."""

from wildrock.world import BlockState, Face

CARDINAL = "minecraft:cardinal_direction"

CLOCKWISE = (Face.SOUTH, Face.WEST, Face.NORTH, Face.EAST)
"""In the order of rising yaw, which is also how most `direction` properties count."""
EAST_FIRST = (Face.EAST, Face.WEST, Face.SOUTH, Face.NORTH)
"""How stairs and trapdoors count."""


def opposite(face: Face) -> Face:
    return Face(face ^ 1)


def right_of(face: Face) -> Face:
    return CLOCKWISE[(CLOCKWISE.index(face) + 1) % len(CLOCKWISE)]


def left_of(face: Face) -> Face:
    return opposite(right_of(face))


def axis_of(face: Face) -> str:
    return "yzx"[face >> 1]


def heading(yaw: float) -> Face:
    return CLOCKWISE[round(yaw / 90) % len(CLOCKWISE)]


def word_for(face: Face) -> str:
    return face.name.lower()


def face_called(word: object) -> Face:
    return Face[str(word).upper()]


def direction_of(state: BlockState) -> Face:
    """The level direction of a block that has one, by either of its usual spellings."""
    if CARDINAL in state.properties:
        return face_called(state.properties[CARDINAL])
    return CLOCKWISE[int(state.properties["direction"])]
