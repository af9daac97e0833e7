"""Which way round a block goes, from where the player clicked and how they stood."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wildrock.server.blocks import doors
from wildrock.server.blocks.directions import (
    CARDINAL,
    CLOCKWISE,
    EAST_FIRST,
    axis_of,
    heading,
    left_of,
    opposite,
    right_of,
    word_for,
)
from wildrock.server.blocks.liquids import has_source_water
from wildrock.server.blocks.support import rule_for
from wildrock.world import BlockPos, BlockState, Face
from wildrock.world.tables.states import PropertyValue

if TYPE_CHECKING:
    from wildrock.server.hooks import Click

Properties = dict[str, PropertyValue]

_SIGN_STEPS = 16
_WITHIN_ARMS_LENGTH = 2.0
_LICHEN_BITS = (Face.DOWN, Face.UP, *CLOCKWISE)
_AS_PLACED: Properties = {"persistent_bit": True, "upper_block_bit": False}
_NEVER_UNDER_A_CEILING = ("torch", "sign", "banner", "_skull", "_head")
_ONLY_ON_WALLS = ("ladder", "cocoa", "tripwire_hook", ":vine")


def poses(click: Click, pos: BlockPos, block: BlockState) -> Iterator[BlockState]:
    """The block as the click asks for it, then as it would hang from each other side."""
    blocks = click.player.game.tables.blocks
    # Clicking grass or snow is clicking the ground under it.
    asked = Face.UP if pos == click.pos else click.face
    others = [
        f for f in (Face.UP, *CLOCKWISE, Face.DOWN) if f is not asked and rule_for(block.name)
    ]
    for face in (asked, *others):
        if _attaches_to(block, face):
            on_a_wall = face in CLOCKWISE and "ground_sign_direction" in block.properties
            kind = blocks.state(block.name.replace("standing_", "wall_")) if on_a_wall else block
            wanted = _AS_PLACED | _by_property(click, face) | _by_kind(click, pos, kind, face)
            yield blocks.changed(kind, {k: v for k, v in wanted.items() if k in kind.properties})


def is_upper_half(click: Click, face: Face) -> bool:
    return face is Face.DOWN or (face is not Face.UP and click.point.y > 0.5)


def _attaches_to(block: BlockState, face: Face) -> bool:
    if block.name.endswith(_ONLY_ON_WALLS):
        return face in CLOCKWISE
    if block.name.endswith("hanging_sign"):
        return face is not Face.UP
    return face is not Face.DOWN or not block.name.endswith(_NEVER_UNDER_A_CEILING)


def _by_property(click: Click, face: Face) -> Properties:
    """What each property means for most blocks that have it. Fronts turn to the player."""
    ahead, on_a_wall = heading(click.player.yaw), face in CLOCKWISE
    front, upper, wall = opposite(ahead), is_upper_half(click, face), opposite(face)
    along = "east_west" if axis_of(ahead) == "x" else "north_south"
    return {
        CARDINAL: word_for(front),
        "attachment": "side" if on_a_wall else "standing" if face is Face.UP else "hanging",
        "direction": CLOCKWISE.index(front),
        "facing_direction": int(face),
        "ground_sign_direction": round(click.player.yaw / 360 * _SIGN_STEPS + 8) % _SIGN_STEPS,
        "hanging": face is Face.DOWN,
        "lever_direction": word_for(face) if on_a_wall else f"{word_for(face)}_{along}",
        "minecraft:block_face": word_for(face),
        "minecraft:vertical_half": "top" if upper else "bottom",
        "multi_face_direction_bits": 1 << _LICHEN_BITS.index(wall),
        "orientation": f"{word_for(front)}_up",
        "pillar_axis": axis_of(face),
        "rail_direction": int(axis_of(ahead) == "x"),
        "torch_facing_direction": word_for(wall) if on_a_wall else "top",
        "upside_down_bit": upper,
        "vine_direction_bits": 1 << CLOCKWISE.index(wall) if on_a_wall else 0,
        "weirdo_direction": EAST_FIRST.index(ahead),
    }


def _by_kind(click: Click, pos: BlockPos, block: BlockState, face: Face) -> Properties:
    """The blocks that read a property in their own way."""
    ahead, name = heading(click.player.yaw), block.name.removeprefix("minecraft:")
    match name.rpartition("_")[2]:
        case "door":
            hinge = doors.hinges_on_the_right(click.player.game.world, pos, ahead)
            return {CARDINAL: word_for(right_of(ahead)), "door_hinge_bit": hinge}
        case "trapdoor":
            return {"direction": EAST_FIRST.index(opposite(ahead))}
        case "gate" | "bed":
            return {CARDINAL: word_for(ahead), "direction": CLOCKWISE.index(ahead)}
        case "anvil":
            return {CARDINAL: word_for(left_of(ahead))}
        case "terracotta":
            return {"facing_direction": int(opposite(ahead))}
        case "sign" if name.endswith("hanging_sign"):
            across = face in CLOCKWISE and axis_of(face) == axis_of(ahead)
            return {"facing_direction": int(right_of(face) if across else opposite(ahead))}
        case "hook" | "grindstone" | "bell" if face in CLOCKWISE:
            return {"direction": CLOCKWISE.index(face)}
        case "cocoa":
            return {"direction": CLOCKWISE.index(opposite(face))}
        case "hopper":
            return {"facing_direction": int(opposite(face) if face in CLOCKWISE else Face.DOWN)}
        case "rod" if name == "end_rod":
            return {"facing_direction": int(_mirrored(face))}
        case "piston":
            return {"facing_direction": int(_mirrored(_towards_player(click, pos)))}
        case "observer":
            return {"minecraft:facing_direction": word_for(opposite(_towards_player(click, pos)))}
        case "barrel" | "dispenser" | "dropper":
            return {"facing_direction": int(_towards_player(click, pos))}
        case "stem" | "propagule" | "sand" | "gravel":
            # Their properties say nothing of how they were placed.
            return {k: v for k, v in block.properties.items() if k != "pillar_axis"}
        case "pickle":
            return {"dead_bit": not has_source_water(click.player.game.world, pos)}
    return {}


def _towards_player(click: Click, pos: BlockPos) -> Face:
    """Up or down only for a player who stands right above or below."""
    x, y, z = click.player.eye_position - pos.bottom_centre
    if max(abs(x), abs(z)) < _WITHIN_ARMS_LENGTH and not 0 <= y <= _WITHIN_ARMS_LENGTH:
        return Face.UP if y > 0 else Face.DOWN
    return opposite(heading(click.player.yaw))


def _mirrored(face: Face) -> Face:
    return opposite(face) if face in CLOCKWISE else face
