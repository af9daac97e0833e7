"""The standard player model, and a plain picture for it: stand-ins for an unusable skin."""

import json
from functools import cache
from typing import Any, NamedTuple

from wildrock.protocol.packets import SkinImage

_Triple = tuple[float, float, float]
_TEXTURE_SIZE = 64
_HAT_INFLATION = 0.5
_CLOTHES_INFLATION = 0.25
_CLAY = bytes((0x9A, 0x8C, 0x7A, 0xFF))
_CLEAR = bytes(4)


class _Part(NamedTuple):
    """A box of the body, and the slightly larger one that is worn over it."""

    name: str
    parent: str
    pivot: _Triple
    origin: _Triple
    size: tuple[int, int, int]
    uv: tuple[int, int]
    cover: str
    cover_uv: tuple[int, int]


def _parts(slim: bool) -> list[_Part]:
    width, y = (3, 11.5) if slim else (4, 12.0)
    arm, leg, shoulder = (width, 12, 4), (4, 12, 4), y + 10
    # fmt: off
    return [
        _Part("body", "waist", (0, 24, 0), (-4, 12, -2), (8, 12, 4), (16, 16), "jacket", (16, 32)),
        _Part("head", "body", (0, 24, 0), (-4, 24, -4), (8, 8, 8), (0, 0), "hat", (32, 0)),
        _Part("rightArm", "body", (-5, shoulder, 0), (-4 - width, y, -2), arm, (40, 16),
              "rightSleeve", (40, 32)),
        _Part("leftArm", "body", (5, shoulder, 0), (4, y, -2), arm, (32, 48),
              "leftSleeve", (48, 48)),
        _Part("rightLeg", "root", (-1.9, 12, 0), (-3.9, 0, -2), leg, (0, 16),
              "rightPants", (0, 32)),
        _Part("leftLeg", "root", (1.9, 12, 0), (-0.1, 0, -2), leg, (16, 48),
              "leftPants", (0, 48)),
    ]
    # fmt: on


def _bone(name: str, parent: str, pivot: _Triple, *cubes: dict[str, Any]) -> dict[str, Any]:
    bone = {"name": name, "parent": parent, "pivot": pivot}
    return bone | {"cubes": cubes} if cubes else bone


def _model_name(slim: bool) -> str:
    return "geometry.humanoid.customSlim" if slim else "geometry.humanoid.custom"


def resource_patch(slim: bool) -> str:
    return json.dumps({"geometry": {"default": _model_name(slim)}})


@cache
def geometry(slim: bool) -> str:
    bones = [{"name": "root", "pivot": (0, 0, 0)}, _bone("waist", "root", (0, 12, 0))]
    for part in _parts(slim):
        box = {"origin": part.origin, "size": part.size, "uv": part.uv}
        inflation = _HAT_INFLATION if part.cover == "hat" else _CLOTHES_INFLATION
        cover = box | {"uv": part.cover_uv, "inflate": inflation}
        bones.append(_bone(part.name, part.parent, part.pivot, box))
        bones.append(_bone(part.cover, part.name, part.pivot, cover))
    bones += [
        _bone("cape", "body", (0, 24, 3)),
        _bone("rightItem", "rightArm", (-6, 15, 1)),
        _bone("leftItem", "leftArm", (6, 15, 1)),
    ]
    description = {
        "identifier": _model_name(slim),
        "texture_width": _TEXTURE_SIZE,
        "texture_height": _TEXTURE_SIZE,
    }
    model = {"description": description, "bones": bones}
    return json.dumps({"format_version": "1.12.0", "minecraft:geometry": [model]})


@cache
def plain_image() -> SkinImage:
    """A figure of one colour that wears nothing over it."""
    rows = [[_CLEAR] * _TEXTURE_SIZE for _ in range(_TEXTURE_SIZE)]
    for part in _parts(slim=False):
        (left, top), (width, height, depth) = part.uv, part.size
        unfolded = 2 * (width + depth)
        for row in rows[top : top + depth + height]:
            row[left : left + unfolded] = [_CLAY] * unfolded
    return SkinImage(_TEXTURE_SIZE, _TEXTURE_SIZE, b"".join(map(b"".join, rows)))
